"""The database: its server, connections, schema, backups, and the rows that queries return.

It imports nothing of docdb above `children`. `rows` and `queries` are light. The other modules
load psycopg, so light callers write `from docdb import db` and `db.connection.connect(...)`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
