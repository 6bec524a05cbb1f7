"""The verbs. The command line and the dashboard call the same ones as users' programs."""

from docdb.api.browsing import BrowsingVerbs
from docdb.api.documents import DocumentVerbs
from docdb.api.fields import FieldVerbs
from docdb.api.labels import LabelVerbs
from docdb.api.rules import RuleVerbs
from docdb.api.server import ServerVerbs
from docdb.api.templates import TemplateVerbs


class Database(
    DocumentVerbs, TemplateVerbs, FieldVerbs, LabelVerbs, RuleVerbs, BrowsingVerbs, ServerVerbs
):
    """A docdb database, as `docdb.connect()` returns it. Use it from one thread at a time."""
