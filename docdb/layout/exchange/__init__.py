"""Documents in others' formats: labels as COCO, and text as Markdown, JSON and searchable PDF.

It may import all of `layout`. Light callers write `from docdb.layout import exchange`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
