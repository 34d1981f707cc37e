"""What the acts share: the stage and its light, the hero, and the shapes that recur."""
