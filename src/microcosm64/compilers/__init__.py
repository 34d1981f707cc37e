"""Text goes in, and text or machine code comes out. None of this is in a packed file."""
