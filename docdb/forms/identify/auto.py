"""The default method: votes shortlist, alignment verifies, and landmarks tell twins apart."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from docdb.forms.identify.contenders import Contender, Knowledge
from docdb.forms.identify.identification import Doubt, Identification, Region, Status
from docdb.forms.matching.geometry import map_boxes
from docdb.forms.matching.landmarks import Verdict
from docdb.forms.matching.probes import pack_probes
from docdb.forms.matching.reference import Framing, framings_of
from docdb.forms.matching.sheet import Sheet
from docdb.forms.templates.catalogue import TemplatePage
from docdb.forms.tuning import AUTO


class _Attempt:
    """The page one way up, and the template pages that have been tried on it."""

    def __init__(self, known: Knowledge, turn: int, framing: Framing) -> None:
        self.known, self.turn, self.framing = known, turn, framing
        self.votes: Counter[int] = Counter()
        # The most votes a probe that any page got, if they make a guess, and which page.
        self.best_guess: tuple[float, int | None] = AUTO.best_guess, None
        self._tried: dict[int, Contender | None] = {}

    @property
    def contenders(self) -> list[Contender]:
        """The best first."""
        return sorted(filter(None, self._tried.values()), key=lambda each: -each.score)

    @property
    def score(self) -> float:
        return max((each.score for each in self.contenders), default=-1)

    @property
    def has_answer(self) -> bool:
        return any(
            each.score >= AUTO.certain and each.fits and not len(each.changed)
            for each in self.contenders
        )

    def contender(self, template_page_id: int) -> Contender | None:
        if template_page_id not in self._tried:
            page = self.known.catalogue.page(template_page_id)
            fit = page.model.match(self.framing) if page else None
            found = Contender(self.known, page, self.framing, fit) if page and fit else None
            self._tried[template_page_id] = found
        return self._tried[template_page_id]

    def try_best_voted(self, chosen: slice) -> None:
        probes = self.framing.features[chosen]
        votes = self.known.catalogue.vote(probes)
        self.votes.update(votes)
        most = max(votes.values(), default=0)
        if most > self.best_guess[0] * len(probes):
            self.best_guess = most / len(probes), next(iter(votes))
        chance = AUTO.least_votes * len(probes)
        # The last round is the last chance, so its winner is tried however few votes it has.
        least = max(min(chance, most) if chosen.start else chance, AUTO.vote_share * most)
        for page in [page for page in votes if votes[page] >= least][: AUTO.shortlist]:
            if (contender := self.contender(page)) and contender.is_clear:
                return


def identify(known: Knowledge, sheet: Sheet) -> Identification:
    """What the pixels say, with the doubts that words could remove."""
    if sheet.is_blank:
        return Identification("blank")
    attempts = _search(known, sheet)
    best = max(attempts, key=lambda attempt: attempt.score)
    if any(each.fits for each in best.contenders):
        found = _answer(_tournament(best), best)
    elif best.contenders:
        found = replace(_rejection(best.contenders[0], best), doubts=tuple(_doubts(best)))
    else:
        _, best_guess = max((attempt.best_guess for attempt in attempts), key=lambda pair: pair[0])
        found = Identification("unknown", best_guess, doubts=tuple(_doubts(best)))
    probes = pack_probes([each.framing for each in attempts if each.turn < 180])
    return replace(found, probes=probes)


def _search(known: Knowledge, sheet: Sheet) -> list[_Attempt]:
    """Tries each way up, the likeliest first, until a template fits.

    A few probes find most forms. More follow, for pages whose strongest points are entries.
    """
    attempts = []
    for turn, framing in framings_of(sheet):
        attempts.append(_Attempt(known, turn, framing))
        attempts[-1].try_best_voted(slice(AUTO.probes))
        if attempts[-1].score >= AUTO.right_way_up:
            break
    is_turn_known = attempts[-1].score >= AUTO.right_way_up
    for attempt in attempts[-1:] if is_turn_known else attempts[:2]:
        if not any(each.has_answer for each in attempts):
            attempt.try_best_voted(slice(AUTO.probes, AUTO.probes + AUTO.further_probes))
    return attempts


def _tournament(attempt: _Attempt) -> Contender:
    """The best fit, or whichever twin does better in its own duels."""
    fitting = (each for each in attempt.contenders if each.fits)
    leader = max(fitting, key=lambda each: (not each.is_ruled_out, each.score))
    met = {leader.page.template_page_id}
    while unbeaten := [
        twin.template_page_id
        for twin, verdict in leader.verdicts.items()
        if (verdict.certainty < 1 or leader.is_ruled_out) and twin.template_page_id not in met
    ]:
        met.add(unbeaten[0])
        other = attempt.contender(unbeaten[0])
        if other and other.fits and other.standing > leader.standing:
            leader = other
    return leader


def _answer(leader: Contender, attempt: _Attempt) -> Identification:
    """Given that the page is the leader's form, in some edition."""
    rivals, own = _rivals(leader, attempt), leader.page.template_page_id
    certainty = min(rivals.values(), default=1.0)
    status: Status = "accepted" if certainty >= AUTO.least_certainty else "ambiguous"
    twins = [rival for rival in rivals if rivals[rival] < 1]
    if len(leader.other_print):
        status, certainty, twins = "unknown", 0, [own, *twins]
    return Identification(
        status,
        own,
        min(leader.score, 1) * (1 + certainty) / 2,
        min(rivals, key=rivals.__getitem__, default=None),
        attempt.turn,
        tuple(twins),
        _alignments([leader, *map(attempt.contender, twins)]),
        _regions(leader)
        | {Region.LANDMARK: _landmarks(leader), Region.CHANGED: leader.other_print},
        sighting=leader.sighting(status == "accepted"),
    )


def _rejection(best: Contender, attempt: _Attempt) -> Identification:
    others = (each for each in attempt.contenders if each.page.template_id != best.page.template_id)
    return Identification(
        "unknown",
        best.page.template_page_id,
        min(best.score, AUTO.accept),
        next((each.page.template_page_id for each in others), None),
        attempt.turn,
        alignments=_alignments([best]),
        regions=_regions(best),
        sighting=best.sighting(is_accepted=False),
    )


def _doubts(attempt: _Attempt) -> Iterator[Doubt]:
    """The near fits, and the best-voted tills: a receipt in other spacing may not align at all."""
    near = {each.page.template_page_id: each for each in attempt.contenders if each.is_near}
    for contender in near.values():
        yield Doubt(_answer(contender, attempt), contender.least_words)
    for page_id, _ in attempt.votes.most_common(AUTO.unaligned):
        page = None if page_id in near else attempt.known.catalogue.page(page_id)
        if page and page.model.references[0].is_till:
            answer = Identification("accepted", page_id, rotation=attempt.turn)
            yield Doubt(answer, AUTO.words_alone, is_worth_reading=False)


def _rivals(leader: Contender, attempt: _Attempt) -> dict[int, float]:
    """The other templates' pages that fit at all, and how surely each is ruled out, from 0 to 1."""
    template_id, rivals = leader.page.template_id, {}
    for twin, verdict in leader.verdicts.items():
        if twin.template_id != template_id:
            certainty = min(verdict.certainty, _most_certainty(leader.page, verdict))
            other = attempt.contender(twin.template_page_id) if verdict.certainty < 1 else None
            rivals[twin.template_page_id] = 1.0 if other and other.is_ruled_out else certainty
    for other in attempt.contenders:
        if other.page.template_id != template_id and other.page.template_page_id not in rivals:
            margin = (leader.score - other.score) / AUTO.decisive_margin
            is_open = margin < 1 and other.fits and not len(other.other_print)
            rivals[other.page.template_page_id] = max(margin, 0) if is_open else 1.0
    return rivals


def _most_certainty(page: TemplatePage, verdict: Verdict) -> float:
    """Editions often share later pages, whose few landmarks are then the examples' entries."""
    is_ample = verdict.firm_lead >= 1.5 * AUTO.decisive_landmarks
    is_exact = page.page_number == 1 or page.model.is_from_blank
    return 1 if is_exact or is_ample else AUTO.later_certainty


def _alignments(contenders: list[Contender | None]) -> dict[int, np.ndarray]:
    return {
        each.page.template_page_id: matrix
        for each in contenders
        if each and (matrix := each.fit.alignment) is not None
    }


def _regions(contender: Contender) -> dict[Region, np.ndarray]:
    best = contender.fit.best
    tiles = map_boxes(best.overlay.to_page, best.boxes)
    return {Region.FOUND: tiles[best.found], Region.MISSING: tiles[~best.found]}


def _landmarks(leader: Contender) -> np.ndarray:
    if not (leader.fit.primary and leader.verdicts):
        return np.empty((0, 4))
    boxes = np.vstack([verdict.boxes for verdict in leader.verdicts.values()])
    return map_boxes(leader.fit.primary.overlay.to_page, np.unique(boxes, axis=0))
