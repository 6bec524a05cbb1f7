"""What needs doing, and procrastinate's queue through which it is done.

It knows no kind of work, and imports only `db` and `children`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
