"""The values that documents hold: in a template's zones, or wherever examples show them to be.

From the bottom up: `notation`, `spans`, `zones` | `rows` | `learning` | `storing`, `values`,
`defining`. It may import `parts`, `forms`, `layout` and all that lies below those.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
