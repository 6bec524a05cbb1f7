"""Reads a page with Tesseract's trained networks, all lines at once and without its program."""
