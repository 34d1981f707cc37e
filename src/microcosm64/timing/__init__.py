"""Values that follow time. Nothing here reads a clock."""
