"""Parts of a world that any production can use."""
