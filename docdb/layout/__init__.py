"""A page's words, blocks, tables and labels, and a document's outline.

It may import `text`, `reading` and `db`, and knows nothing of forms, fields or mining.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
