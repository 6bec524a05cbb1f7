"""Reads the stored templates. May import matching."""
