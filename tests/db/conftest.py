import pytest
from psycopg.conninfo import make_conninfo

from docdb.db.connection import log_in


@pytest.fixture
def blank(server, make_database):
    """A superuser in a database with nothing in it."""
    with log_in(server.address) as admin:
        admin.execute("CREATE DATABASE blank TEMPLATE template0 OWNER tester")
        with log_in(make_conninfo(server.address, dbname="blank")) as conn:
            yield conn
        admin.execute("DROP DATABASE blank WITH (FORCE)")
