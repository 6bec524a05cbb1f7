"""Where each form in a document starts and ends. May import forms, reading and db."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
