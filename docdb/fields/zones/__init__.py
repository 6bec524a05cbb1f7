"""Reads what is entered in a zone of a page, from its pixels. It imports `spans` and `notation`."""
