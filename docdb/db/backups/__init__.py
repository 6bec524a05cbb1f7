"""Backups, as archives in pg_dump's custom format. It imports the rest of `db`.

`archives` writes and reads them. `restoring` has `replacing` make room, and `loading` fill it;
`additions` brings back what users had put into docdb's own schemas.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
