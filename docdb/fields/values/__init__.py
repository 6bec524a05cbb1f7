"""Reads the values of stored documents, checks, corrects and exports them.

It joins `zones`, `rows` and `learning` to the database.
"""
