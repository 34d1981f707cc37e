"""Scene 1, a big bang of toys, and the end card in the same world."""
