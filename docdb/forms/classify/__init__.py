"""Identifies files by any method, and measures the methods. May import all but discovery."""
