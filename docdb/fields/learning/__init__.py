"""Learns from a few known values where a field stands on any sender's documents, and reads it.

Every span of the right kind is a candidate. A linear model ranks the candidates by their features,
starting from the weights of a role such as "total". The best is given if both its place and its
reading are very likely right. It knows neither pixels nor the database, and imports `spans`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
