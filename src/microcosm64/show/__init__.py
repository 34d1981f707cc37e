"""Shows, their scenes, and the player that puts them in a window."""
