"""A file goes in, and plain data comes out. None of this is in a packed file."""
