"""Text from pixels: one interface for readers, a module for each, and languages and spelling.

It may import `reading` and `db`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
