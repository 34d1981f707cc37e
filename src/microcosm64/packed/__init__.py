"""What takes the place of parts of the engine in a packed file. Only there does it run."""
