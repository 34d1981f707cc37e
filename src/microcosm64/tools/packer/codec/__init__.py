"""The context-mixing compressor."""
