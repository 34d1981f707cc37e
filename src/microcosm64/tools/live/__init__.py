"""What a performer plays with: sound in, MIDI, OSC, the beat, and a recording of it all."""
