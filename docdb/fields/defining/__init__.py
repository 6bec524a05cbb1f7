"""Adds, changes and removes fields, and keeps their typed views. It may import all of `fields`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
