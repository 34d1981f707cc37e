"""Scene 2, from orbit to the reef."""
