"""Finds the twins of a template page, and the landmarks that tell each pair apart."""

from collections.abc import Iterator
from dataclasses import dataclass

from docdb.forms.matching.landmarks import Duel, find_duel
from docdb.forms.matching.packing import pack
from docdb.forms.matching.page_model import PageModel, overlays
from docdb.forms.matching.reference import Framing, Match
from docdb.forms.matching.sheet import Sheet
from docdb.forms.templates.catalogue import Catalogue
from docdb.forms.tuning import AUTO


@dataclass
class _Side:
    """A template page with its first few examples."""

    template_page_id: int
    model: PageModel
    framings: list[Framing]
    _own: list[Match] | None = None

    def score(self, other: "_Side") -> float:
        fit = self.model.match(other.framings[0])
        return fit.best.score if fit else 0.0

    def duel(self, other: "_Side") -> Duel | None:
        primary = self.model.references[0]
        self._own = self._own or overlays(primary, self.framings)
        theirs = overlays(primary, other.framings)
        if not (self._own and theirs):
            return None
        return find_duel(self._own, theirs)


def pair_with_twins(
    catalogue: Catalogue, template_page_id: int, model: PageModel, framings: list[Framing]
) -> dict[int, Duel]:
    """Stores the page's duels in place of its old ones, and returns those in its own frame."""
    catalogue.run(
        "DELETE FROM {store}.twins WHERE template_page_id = %(id)s OR twin_page_id = %(id)s",
        {"id": template_page_id},
    )
    page, duels = _Side(template_page_id, model, framings[: 1 + AUTO.witnesses]), {}
    for twin in _twins(catalogue, page):
        for first, second in (twin, page), (page, twin):
            if duel := first.duel(second):
                catalogue.run(
                    "INSERT INTO {store}.twins VALUES (%s, %s, %b)",
                    [first.template_page_id, second.template_page_id, pack(duel)],
                )
        if duel:
            duels[twin.template_page_id] = duel
    return duels


def _twins(catalogue: Catalogue, page: _Side) -> Iterator[_Side]:
    probes = page.framings[0].features[: AUTO.probes + AUTO.further_probes]
    votes = catalogue.vote(probes, neighbours=2 * AUTO.twin_shortlist)
    least = AUTO.twin_votes * votes.pop(page.template_page_id, 0)
    for other_id, count in list(votes.items())[: AUTO.twin_shortlist]:
        known = catalogue.page(other_id) if count >= least else None
        fit = known.model.match(page.framings[0]) if known else None
        if not known or not fit or fit.best.score < AUTO.twin / 2:
            continue
        images = catalogue.images(other_id, 1 + AUTO.witnesses)
        other = _Side(
            other_id, known.model, [Framing.of(Sheet(image).frame()) for _, image in images]
        )
        if max(fit.best.score, page.score(other)) >= AUTO.twin:
            yield other
