"""Reads the values of stored documents, checks, corrects and exports them.

It joins `zones`, `rows` and `learning` to the database.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
