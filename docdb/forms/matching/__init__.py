"""Lays pages over each other and compares their print. Takes arrays, and knows no database."""
