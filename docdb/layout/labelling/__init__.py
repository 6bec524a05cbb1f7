"""Gives blocks their labels: by the default model, by what corrections taught, and by people.

It may import all of `layout` but `exchange`. Its modules load NumPy, so light callers write
`from docdb.layout import labelling` and `labelling.train(...)`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
