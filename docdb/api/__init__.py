"""The verbs. The command line and the dashboard call the same ones as users' programs."""

from docdb.api.browsing.overview import BrowsingVerbs
from docdb.api.discovery import DiscoveryVerbs
from docdb.api.documents import DocumentVerbs
from docdb.api.fields import FieldVerbs
from docdb.api.findings import FindingVerbs
from docdb.api.labels import LabelVerbs
from docdb.api.parts import PartVerbs
from docdb.api.rules import RuleVerbs
from docdb.api.search import SearchVerbs
from docdb.api.server import ServerVerbs
from docdb.api.structure import StructureVerbs
from docdb.api.tables import TableVerbs
from docdb.api.team.tasks import TaskVerbs
from docdb.api.templates import TemplateVerbs
from docdb.api.values import ValueVerbs


class Database(
    TaskVerbs,
    DocumentVerbs,
    DiscoveryVerbs,
    TemplateVerbs,
    PartVerbs,
    FieldVerbs,
    ValueVerbs,
    LabelVerbs,
    TableVerbs,
    StructureVerbs,
    RuleVerbs,
    FindingVerbs,
    BrowsingVerbs,
    SearchVerbs,
    ServerVerbs,
):
    """A docdb database, as `docdb.connect()` returns it. Use it from one thread at a time."""
