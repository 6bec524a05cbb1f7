"""The methods of identification, by name."""

from collections.abc import Callable
from functools import partial

from docdb.forms.identify import auto, second_evidence
from docdb.forms.identify.contenders import Knowledge
from docdb.forms.identify.identification import Identification
from docdb.forms.identify.identifier import knowledge_of
from docdb.forms.matching.sheet import Sheet
from docdb.forms.paper.cross import CrossMatching
from docdb.forms.paper.tuning import PaperTuning
from docdb.forms.paper.vote import Voting
from docdb.forms.templates.catalogue import Catalogue
from docdb.reading.words import Words

Method = Callable[[Sheet], Identification]

PAPER = PaperTuning()
_CLASSIFIERS = {"vote": Voting, "cross": CrossMatching}


def trained(method: str, catalogue: Catalogue, tuning: PaperTuning = PAPER) -> Method:
    """`auto` learns as templates are added; the paper's methods catch up here."""
    if not catalogue.has_templates:
        return lambda _: Identification("unknown")
    if method == "auto":
        return partial(_by_default, knowledge_of(catalogue))
    classifier = _CLASSIFIERS[method](catalogue, tuning)
    classifier.train()
    return classifier.identify


def _by_default(known: Knowledge, sheet: Sheet) -> Identification:
    return second_evidence.confirm(known, auto.identify(known, sheet), sheet, Words.of())
