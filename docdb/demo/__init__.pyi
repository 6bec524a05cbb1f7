from .showcase import QUERIES as QUERIES
from .showcase import commands_to_try as commands_to_try
from .showcase import findings as findings
from .showcase import fresh_demo as fresh_demo
