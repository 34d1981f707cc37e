"""The context-mixing compressor. Start with `model`, which puts the other modules together.

It is all integers, so that every machine agrees. The decoder's machine code is part of each packed
file, so it is written for size too. In a kernel, `+ 0` widens an unsigned value to a plain int, and
a shift or a mask stands where `**` would become a call, or `%` of a signed value a division.
"""
