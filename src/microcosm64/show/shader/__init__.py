"""Scenes that are one `mainImage` shader, as on Shadertoy and in lumen."""
