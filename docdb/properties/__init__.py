"""Users' facts about documents, imported from spreadsheets.

It may import `fields.notation`, `joining`, `reading` and `db`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
