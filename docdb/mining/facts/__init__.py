"""The facts of some documents: written in one transaction, and read back for packing."""
