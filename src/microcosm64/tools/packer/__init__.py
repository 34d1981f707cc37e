"""The packer: a production, with as much of the engine as it uses, as one small file."""
