"""The default method: votes shortlist, alignment verifies, and landmarks tell twins apart."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from docdb.forms.catalogue import Catalogue, TemplatePage, Twin
from docdb.forms.editions import changed_print
from docdb.forms.features import Features
from docdb.forms.geometry import map_boxes
from docdb.forms.identification import Identification, Region, Status
from docdb.forms.landmarks import Verdict
from docdb.forms.model import Fit
from docdb.forms.probes import pack_probes
from docdb.forms.reference import View, views_of
from docdb.forms.sheet import Sheet
from docdb.forms.tuning import AUTO


@dataclass(frozen=True)
class _Contender:
    page: TemplatePage
    fit: Fit

    @property
    def score(self) -> float:
        return self.fit.best.score


def identify(catalogue: Catalogue, sheet: Sheet) -> Identification:
    """Tries each way up, the likeliest first, until a template fits."""
    if sheet.is_blank:
        return Identification("blank")
    seen: dict[int, View] = {}
    fits: dict[int, dict[int, _Contender | None]] = defaultdict(dict)  # by turn and template page
    best_score, best_turn = -1.0, None
    for turn, probes in _rounds(sheet, seen):
        score = _verify(catalogue, seen[turn], probes, fits[turn])
        if score > best_score:
            best_score, best_turn = score, turn
        if best_score >= AUTO.right_way_up:
            break
    stored = pack_probes([view for turn, view in seen.items() if turn < 180])
    if best_turn is None:
        return Identification("unknown", probes=stored)
    contenders = sorted(filter(None, fits[best_turn].values()), key=lambda each: -each.score)
    found = _decide(catalogue, seen[best_turn], contenders)
    return replace(found, rotation=best_turn, probes=stored)


def _rounds(sheet: Sheet, seen: dict[int, View]) -> Iterator[tuple[int, Features]]:
    """A few probes find most forms. More follow, for pages whose strongest points are entries."""
    for turn, view in views_of(sheet):
        seen[turn] = view
        yield turn, view.features[: AUTO.probes]
    for turn in sheet.turns[0], sheet.turns[0] + 180:
        yield turn, seen[turn].features[AUTO.probes : AUTO.probes + AUTO.further_probes]


def _verify(
    catalogue: Catalogue, view: View, probes: Features, fits: dict[int, _Contender | None]
) -> float:
    """Adds the best-voted template pages to `fits`. Returns their best score; -1 if none aligns."""
    votes = catalogue.vote(probes)
    least = max(AUTO.least_votes * len(probes), AUTO.vote_share * max(votes.values(), default=0))
    for page in [page for page in votes if votes[page] >= least][: AUTO.shortlist]:
        if page not in fits:
            fits[page] = contender = _contender(catalogue, page, view)
            if contender and contender.fit.best.share >= AUTO.certain:
                break  # any other that fits as well is its twin
    return max((each.score for each in fits.values() if each), default=-1)


def _contender(catalogue: Catalogue, template_page_id: int, view: View) -> _Contender | None:
    page = catalogue.page(template_page_id)
    fit = page.model.match(view) if page else None
    return _Contender(page, fit) if page and fit else None


def _decide(catalogue: Catalogue, view: View, contenders: list[_Contender]) -> Identification:
    leader, verdicts = contenders[0], []
    if leader.score >= AUTO.accept:
        leader, verdicts = _tournament(catalogue, view, leader)
    rivals = _rivals(leader, verdicts, contenders)
    runner_up = min(rivals, key=rivals.__getitem__, default=None)
    certainty = min(rivals.values(), default=1.0)
    regions = _regions(leader, verdicts)
    status: Status = "accepted"
    if leader.score < AUTO.accept:
        status, certainty = "unknown", 1
    elif len(regions.get(Region.CHANGED, ())):
        status, certainty = "unknown", 0
    elif certainty < AUTO.least_certainty:
        status = "ambiguous"
    twins = [rival for rival in rivals if rivals[rival] < 1 and status != "unknown"]
    aligned = [leader, *filter(None, (_contender(catalogue, twin, view) for twin in twins))]
    return Identification(
        status,
        leader.page.template_page_id,
        min(leader.score, 1) * (1 + certainty) / 2,
        runner_up,
        twins=tuple(twins),
        alignments={
            each.page.template_page_id: matrix
            for each in aligned
            if (matrix := each.fit.alignment) is not None
        },
        regions=regions,
    )


def _tournament(
    catalogue: Catalogue, view: View, leader: _Contender
) -> tuple[_Contender, list[tuple[Twin, Verdict]]]:
    """Passes the lead to any twin that wins its duel. Returns the last leader, and its duels."""
    tried = {leader.page.template_page_id}
    while True:
        match = leader.fit.primary
        verdicts = [
            (twin, twin.duel.decide(match) if match else Verdict.tie())
            for twin in leader.page.twins
        ]
        _, winner = min(
            ((v.lead, t.template_page_id) for t, v in verdicts if v.lead < 0),
            key=lambda pair: (pair[1] in tried, pair[0]),
            default=(0, leader.page.template_page_id),
        )
        successor = None if winner in tried else _contender(catalogue, winner, view)
        if successor is None or successor.score < AUTO.accept:
            return leader, verdicts
        tried.add(winner)
        leader = successor


def _rivals(
    leader: _Contender, verdicts: list[tuple[Twin, Verdict]], contenders: list[_Contender]
) -> dict[int, float]:
    """The other templates' pages that fit at all, and how surely each is ruled out, from 0 to 1."""
    template_id = leader.page.template_id
    duels = sorted(verdicts, key=lambda pair: pair[1].lead)
    rivals = {t.template_page_id: v.certainty for t, v in duels if t.template_id != template_id}
    for other in contenders:
        if other.page.template_id != template_id:
            margin = (leader.score - other.score) / AUTO.decisive_margin
            certainty = float(np.clip(margin, 0, 1)) if other.score >= AUTO.accept else 1.0
            rivals.setdefault(other.page.template_page_id, certainty)
    return rivals


def _regions(leader: _Contender, verdicts: list[tuple[Twin, Verdict]]) -> dict[Region, np.ndarray]:
    best, primary = leader.fit.best, leader.fit.primary
    tiles = map_boxes(best.overlay.to_page, best.boxes)
    regions = {Region.FOUND: tiles[best.found], Region.MISSING: tiles[~best.found]}
    if primary and leader.score >= AUTO.accept:
        to_page = primary.overlay.to_page
        landmarks = np.vstack([np.empty((0, 4)), *(verdict.boxes for _, verdict in verdicts)])
        regions[Region.LANDMARK] = map_boxes(to_page, np.unique(landmarks, axis=0))
        regions[Region.CHANGED] = map_boxes(
            to_page, changed_print(leader.page.model.marks, primary)
        )
    return regions
