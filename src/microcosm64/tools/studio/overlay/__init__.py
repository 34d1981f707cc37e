"""The controls over the picture, in Dear ImGui."""
