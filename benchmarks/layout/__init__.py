"""Blocks, labels and the outline."""
