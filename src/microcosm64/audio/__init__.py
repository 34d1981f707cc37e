"""Songs, the synth that renders them, and the playback whose clock the picture follows."""
