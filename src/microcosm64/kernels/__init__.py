"""Hot loops: plain numeric Python over flat buffers, which runs as machine code."""
