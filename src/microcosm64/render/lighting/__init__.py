"""The parts of a `World`: lights, shadows, surroundings, reflections, bounce and fog."""
