"""Takes files in, and takes their pages through the pipeline as queued jobs.

It joins `forms`, `layout`, `parts` and `fields`, and may import all that lies below them.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
