"""Identification and discovery."""
