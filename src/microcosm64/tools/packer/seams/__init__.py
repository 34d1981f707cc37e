"""What takes the place of parts of the engine in a packed file. None of it runs while making one."""
