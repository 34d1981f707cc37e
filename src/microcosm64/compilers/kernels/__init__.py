"""A kernel's plan goes in, and machine code comes out, by way of Numba and LLVM."""
