"""Tables: where they are on a page, their cells, and how those are stored and exported.

It imports the modules at the top of `layout`, and none of its other subpackages.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
