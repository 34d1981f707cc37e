"""The `microcosm` and `lumen` commands."""
