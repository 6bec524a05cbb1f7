"""Tasks: long verbs that are queued as jobs, so that they outlive a restart and can be cancelled.

It may import `ingest` and `jobs`. The API hands it the function that calls a verb.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
