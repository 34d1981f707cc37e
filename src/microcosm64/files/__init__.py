"""Which files are read, and how an output is written so that it destroys nothing."""
