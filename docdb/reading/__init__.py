"""From a file to its pages as the file declares them, and the files in which users give settings.

It knows no database and reads no pixels as text. It may import `children`, `limits` and `errors`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
