"""`doctor`: what works on this machine, and with `--test`, whether its driver draws correctly."""
