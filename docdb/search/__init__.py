"""Searching the stored text, for the command line and the dashboard alike. It imports `db`.

`terms` parses what was typed, `matching` turns it into SQL, and `snippets` marks what was found.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
