"""The methods of identification, by name."""

from collections.abc import Callable
from functools import partial

from docdb.forms.identify import auto
from docdb.forms.identify.identification import Identification
from docdb.forms.matching.sheet import Sheet
from docdb.forms.paper.cross import CrossMatching
from docdb.forms.paper.tuning import PaperTuning
from docdb.forms.paper.vote import Voting
from docdb.forms.templates.catalogue import Catalogue

Method = Callable[[Sheet], Identification]

PAPER = PaperTuning()
_CLASSIFIERS = {"vote": Voting, "cross": CrossMatching}


def trained(method: str, catalogue: Catalogue, tuning: PaperTuning = PAPER) -> Method:
    """`auto` learns as templates are added; the paper's methods catch up here."""
    if not catalogue.has_templates:
        return lambda _: Identification("unknown")
    if method == "auto":
        return partial(auto.identify, catalogue)
    classifier = _CLASSIFIERS[method](catalogue, tuning)
    classifier.train()
    return classifier.identify
