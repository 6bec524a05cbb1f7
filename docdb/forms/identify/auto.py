"""The default method: votes shortlist, alignment verifies, and landmarks tell twins apart."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from docdb.forms.identify.identification import Identification, Region, Status
from docdb.forms.matching.editions import changed_print
from docdb.forms.matching.geometry import map_boxes
from docdb.forms.matching.landmarks import Verdict
from docdb.forms.matching.page_model import Fit
from docdb.forms.matching.probes import pack_probes
from docdb.forms.matching.reference import Framing, framings_of
from docdb.forms.matching.sheet import Sheet
from docdb.forms.templates.catalogue import Catalogue, TemplatePage, Twin
from docdb.forms.tuning import AUTO


@dataclass(frozen=True)
class _Contender:
    """A template page that the page can be aligned with."""

    page: TemplatePage
    fit: Fit

    @property
    def score(self) -> float:
        return self.fit.best.score

    @cached_property
    def verdicts(self) -> dict[Twin, Verdict]:
        """Of its duels, the closest first. Only a page that fits is worth them."""
        match, twins = self.fit.primary, self.page.twins if self.score >= AUTO.accept else []
        verdicts = {twin: twin.duel.decide(match) if match else Verdict.tie() for twin in twins}
        return dict(sorted(verdicts.items(), key=lambda pair: pair[1].lead))

    @cached_property
    def changed(self) -> np.ndarray:
        """Boxes on the page where it has other print than this."""
        if self.fit.primary is None or self.score < AUTO.accept:
            return np.empty((0, 4))
        changed = changed_print(self.page.model.marks, self.fit.primary)
        return map_boxes(self.fit.primary.overlay.to_page, changed)

    @property
    def is_clear(self) -> bool:
        """Whether it fits so well that any other that does too is its twin."""
        return self.fit.best.share >= AUTO.certain and not len(self.changed)

    @property
    def standing(self) -> tuple[float, float]:
        """How it did in its worst duel."""
        return min(((each.certainty, each.lead) for each in self.verdicts.values()), default=(1, 0))


class _Attempt:
    """The page one way up, and the template pages that have been tried on it."""

    def __init__(self, catalogue: Catalogue, turn: int, framing: Framing) -> None:
        self.catalogue, self.turn, self.framing = catalogue, turn, framing
        # The most votes a probe that any page got, if they make a guess, and which page.
        self.best_guess: tuple[float, int | None] = AUTO.best_guess, None
        self._tried: dict[int, _Contender | None] = {}

    @property
    def contenders(self) -> list[_Contender]:
        """The best first."""
        return sorted(filter(None, self._tried.values()), key=lambda each: -each.score)

    @property
    def score(self) -> float:
        return max((each.score for each in self.contenders), default=-1)

    @property
    def has_answer(self) -> bool:
        return any(each.score >= AUTO.certain and not len(each.changed) for each in self.contenders)

    def contender(self, template_page_id: int) -> _Contender | None:
        if template_page_id not in self._tried:
            page = self.catalogue.page(template_page_id)
            fit = page.model.match(self.framing) if page else None
            self._tried[template_page_id] = _Contender(page, fit) if page and fit else None
        return self._tried[template_page_id]

    def try_best_voted(self, chosen: slice) -> None:
        probes = self.framing.features[chosen]
        votes = self.catalogue.vote(probes)
        most = max(votes.values(), default=0)
        if most > self.best_guess[0] * len(probes):
            self.best_guess = most / len(probes), next(iter(votes))
        chance = AUTO.least_votes * len(probes)
        # The last round is the last chance, so its winner is tried however few votes it has.
        least = max(min(chance, most) if chosen.start else chance, AUTO.vote_share * most)
        for page in [page for page in votes if votes[page] >= least][: AUTO.shortlist]:
            if (contender := self.contender(page)) and contender.is_clear:
                return


def identify(catalogue: Catalogue, sheet: Sheet) -> Identification:
    if sheet.is_blank:
        return Identification("blank")
    attempts = _search(catalogue, sheet)
    best = max(attempts, key=lambda attempt: attempt.score)
    _, best_guess = max(
        (attempt.best_guess for attempt in attempts), key=lambda best_guess: best_guess[0]
    )
    found = _decide(best) if best.contenders else Identification("unknown", best_guess)
    return replace(
        found, probes=pack_probes([each.framing for each in attempts if each.turn < 180])
    )


def _search(catalogue: Catalogue, sheet: Sheet) -> list[_Attempt]:
    """Tries each way up, the likeliest first, until a template fits.

    A few probes find most forms. More follow, for pages whose strongest points are entries.
    """
    attempts = []
    for turn, framing in framings_of(sheet):
        attempts.append(_Attempt(catalogue, turn, framing))
        attempts[-1].try_best_voted(slice(AUTO.probes))
        if attempts[-1].score >= AUTO.right_way_up:
            break
    is_turn_known = attempts[-1].score >= AUTO.right_way_up
    for attempt in attempts[-1:] if is_turn_known else attempts[:2]:
        if not any(each.has_answer for each in attempts):
            attempt.try_best_voted(slice(AUTO.probes, AUTO.probes + AUTO.further_probes))
    return attempts


def _decide(attempt: _Attempt) -> Identification:
    leader = _tournament(attempt)
    rivals = _rivals(leader, attempt.contenders)
    certainty, regions = min(rivals.values(), default=1.0), _regions(leader)
    status: Status = "accepted" if certainty >= AUTO.least_certainty else "ambiguous"
    twins = [rival for rival in rivals if rivals[rival] < 1]
    if leader.score < AUTO.accept:
        status, certainty, twins = "unknown", 1, []
    elif len(leader.changed):
        status, certainty, twins = "unknown", 0, [leader.page.template_page_id, *twins]
    return Identification(
        status,
        leader.page.template_page_id,
        min(leader.score, 1) * (1 + certainty) / 2,
        min(rivals, key=rivals.__getitem__, default=None),
        attempt.turn,
        tuple(twins),
        {
            each.page.template_page_id: matrix
            for each in [leader, *map(attempt.contender, twins)]
            if each and (matrix := each.fit.alignment) is not None
        },
        regions,
    )


def _tournament(attempt: _Attempt) -> _Contender:
    """The best fit, or whichever twin does better in its own duels."""
    leader = attempt.contenders[0]
    met = {leader.page.template_page_id}
    while unbeaten := [
        twin.template_page_id
        for twin, verdict in leader.verdicts.items()
        if verdict.certainty < 1 and twin.template_page_id not in met
    ]:
        met.add(unbeaten[0])
        other = attempt.contender(unbeaten[0])
        if other and other.score >= AUTO.accept and other.standing > leader.standing:
            leader = other
    return leader


def _rivals(leader: _Contender, contenders: list[_Contender]) -> dict[int, float]:
    """The other templates' pages that fit at all, and how surely each is ruled out, from 0 to 1."""
    template_id = leader.page.template_id
    rivals = {
        twin.template_page_id: min(verdict.certainty, _most_certainty(leader.page, verdict))
        for twin, verdict in leader.verdicts.items()
        if twin.template_id != template_id
    }
    for other in contenders:
        if other.page.template_id != template_id:
            margin = (leader.score - other.score) / AUTO.decisive_margin
            fits = other.score >= AUTO.accept and not len(other.changed)
            certainty = float(np.clip(margin, 0, 1)) if fits else 1.0
            rivals.setdefault(other.page.template_page_id, certainty)
    return rivals


def _most_certainty(page: TemplatePage, verdict: Verdict) -> float:
    """Editions often share later pages, whose few landmarks are then the examples' entries."""
    is_ample = verdict.firm_lead >= 1.5 * AUTO.decisive_landmarks
    is_exact = page.page_number == 1 or page.model.is_from_blank
    return 1 if is_exact or is_ample else AUTO.later_certainty


def _regions(leader: _Contender) -> dict[Region, np.ndarray]:
    best, primary = leader.fit.best, leader.fit.primary
    tiles = map_boxes(best.overlay.to_page, best.boxes)
    regions = {Region.FOUND: tiles[best.found], Region.MISSING: tiles[~best.found]}
    if primary and leader.verdicts:
        landmarks = np.vstack([verdict.boxes for verdict in leader.verdicts.values()])
        regions[Region.LANDMARK] = map_boxes(primary.overlay.to_page, np.unique(landmarks, axis=0))
    return regions | {Region.CHANGED: leader.changed}
