"""Fonts: their outlines, and the shaping of text."""
