"""Form identification: which known form a page is, or that it is none.

Its subpackages import down this list only: discovery or classify, learning or paper, identify,
templates, matching. It may import text, reading and db, but neither layout nor fields.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
