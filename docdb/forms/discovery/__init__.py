"""Finds the forms among pages that no template knows. May import all but classify."""
