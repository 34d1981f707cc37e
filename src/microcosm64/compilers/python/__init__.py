"""The Python optimiser: many modules as one short program that does the same."""
