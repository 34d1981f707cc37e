"""Shows as films, picture sequences and stills."""
