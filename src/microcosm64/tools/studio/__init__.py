"""Playing a show while it is being made."""
