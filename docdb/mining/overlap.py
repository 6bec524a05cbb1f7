"""Compares sets of documents, each written as an integer with a bit for each document."""


def overlap(one: int, other: int) -> float:
    """Jaccard's index: the share of the documents in either set that are in both."""
    return (one & other).bit_count() / ((one | other).bit_count() or 1)
