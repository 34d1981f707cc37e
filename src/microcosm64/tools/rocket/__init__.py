"""GNU Rocket: its files, and its editor's protocol."""
