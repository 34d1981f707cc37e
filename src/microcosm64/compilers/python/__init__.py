"""Many modules of Python as one short program that does the same."""
