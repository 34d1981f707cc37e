"""The reference show: 144 bars at 124 beats a minute."""
