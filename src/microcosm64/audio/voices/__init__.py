"""The synthesisers behind the ready-made instruments: one module to each."""
