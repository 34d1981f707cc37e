"""Scene 3, jungle and beach."""
