"""What all the acts share: one way to shape and light things, and the blob."""
