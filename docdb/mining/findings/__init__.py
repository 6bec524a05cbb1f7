"""Compares whole documents: what tells groups apart, which group a document is in, which is odd.

All three work on `features`: the patterns of the mining language, folded to one bit a document.
"""
