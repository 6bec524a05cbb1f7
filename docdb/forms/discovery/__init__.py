"""Finds the forms among pages that no template knows."""
