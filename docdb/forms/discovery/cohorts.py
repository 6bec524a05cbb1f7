"""Tells apart the forms of one family, by the print that some of its pages have and others lack.

One page, the pivot, lends its tiles, and each page of the family says which of them it shows.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from docdb.forms.discovery.nearness import Nearness
from docdb.forms.discovery.sketches import Sketches
from docdb.forms.discovery.tuning import DISCOVERY

Copies = Callable[[Iterable[int]], float]  # how many copies of a form some pages amount to

_SEEDS = 40  # tiles from whose pages a cohort is grown


@dataclass(frozen=True)
class _Sightings:
    """A row for each page, and a column for each tile of the pivot, which is the first page."""

    pages: np.ndarray
    shown: np.ndarray
    in_place: np.ndarray  # shown, and not further up or down the page

    @classmethod
    def of(cls, pivot: int, pages: list[int], nearness: Nearness) -> "_Sightings":
        """Pages that are not akin to the pivot are left out."""
        rows = [(pivot, *np.ones((2, nearness.tile_count(pivot)), bool))]
        for page, match in nearness.matches(pivot, pages):
            rows.append((page, match.found, match.found & ~match.has_slipped))
        return cls(*map(np.array, zip(*rows, strict=True)))

    def where(self, rows: np.ndarray) -> "_Sightings":
        return _Sightings(self.pages[rows], self.shown[rows], self.in_place[rows])

    def by_typicality(self) -> list[int]:
        """The pages, first those that show most of what the others show."""
        if len(self.pages) == 1:
            return self.pages.tolist()
        merit = self.shown @ self.shown[1:].mean(axis=0) ** 2
        merit[0] = np.quantile(merit[1:], 0.75)  # it shows all of its own tiles
        return self.pages[np.argsort(-merit, kind="stable")].tolist()


def forms_in(family: list[int], sketches: Sketches, copies: Copies) -> Iterator[list[int]]:
    """The pages of each form, the most typical first."""
    left, nearness = family, Nearness(sketches, family)
    while len(left) > 1:
        pivot = _Sightings.of(left[0], nearness.sample(left[0], left), nearness).by_typicality()[0]
        form = _own_form(_Sightings.of(pivot, left, nearness), copies)
        form = _without_strangers(form, nearness, copies)
        form = _without_outliers(form)
        taken = set(form.pages.tolist())
        left = [page for page in left if page not in taken]
        for edition in _editions(form, nearness, copies):
            if copies(edition) >= DISCOVERY.least_copies:
                yield edition


def _own_form(kin: _Sightings, copies: Copies) -> _Sightings:
    """Without the pages that lack much of what the pivot and those like it have in common."""
    while cohorts := [
        (own * inside.sum(), inside)
        for own, inside in _cohorts(kin.shown)
        if own >= DISCOVERY.own_form and copies(kin.pages[inside]) >= DISCOVERY.least_cohort
    ]:
        kin = kin.where(max(cohorts, key=lambda each: each[0])[1])
    return kin


def _without_strangers(form: _Sightings, nearness: Nearness, copies: Copies) -> _Sightings:
    """A form that has nearly all of the pivot's print, and much more, shows only from its side."""
    pages = form.by_typicality()
    stranger = pages[int(DISCOVERY.untypical * len(pages))]
    if copies(pages) < 2 * DISCOVERY.least_cohort or stranger == form.pages[0]:
        return form
    kin = _Sightings.of(stranger, pages, nearness)
    theirs = _own_form(kin, copies).pages
    if len(theirs) == len(kin.pages) or form.pages[0] in theirs:
        return form
    return form.where(~np.isin(form.pages, theirs))


def _without_outliers(form: _Sightings) -> _Sightings:
    """One or two pages of another form make no cohort, but lack much of what the rest all show."""
    is_usual = form.shown[1:].sum(axis=0) >= DISCOVERY.usual * (len(form.pages) - 1)
    counts = form.shown[:, is_usual].sum(axis=1)
    return form.where(counts >= DISCOVERY.least_usual * np.median(counts))


def _editions(form: _Sightings, nearness: Nearness, copies: Copies) -> list[list[int]]:
    """The form as it is, or in two if each half has a little print that the other lacks.

    Regular senders differ as little, so a form is never cut in more than two for that.
    """
    pages = form.by_typicality()
    for shown in form.shown, form.in_place:
        halves = [
            (own, inside)
            for own, inside in _cohorts(shown)
            if min(copies(form.pages[side]) for side in (inside, ~inside))
            >= DISCOVERY.least_edition
        ]
        own, inside = max(halves, key=lambda each: each[0], default=(0, None))
        if inside is None or own < DISCOVERY.own_edition:
            continue
        theirs = set(form.pages[~inside].tolist())
        other = _Sightings.of(next(filter(theirs.__contains__, pages)), pages, nearness)
        is_theirs = np.isin(other.pages, list(theirs))
        if _own_share(other.in_place, is_theirs) >= DISCOVERY.own_edition:
            return [form.where(inside).by_typicality(), other.where(is_theirs).by_typicality()]
    return [pages]


def _cohorts(shown: np.ndarray) -> Iterator[tuple[float, np.ndarray]]:
    """Sets of pages, the pivot among them, each with the share of its print that is its own."""
    support = shown.sum(axis=0)
    telling = np.flatnonzero((support > 1) & (support < len(shown)))
    for seed in telling[np.argsort(support[telling])][:: 1 + len(telling) // _SEEDS]:
        inside = shown[:, seed]
        for _ in range(2):
            if (own := _own_print(shown, inside)[0]).any():
                inside = shown[:, own].mean(axis=1) >= DISCOVERY.member
        if share := _own_share(shown, inside):
            yield share, inside


def _own_share(shown: np.ndarray, inside: np.ndarray) -> float:
    own, printed = _own_print(shown, inside)
    return float(own.sum() / max(printed.sum(), 1))


def _own_print(shown: np.ndarray, inside: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The tiles that a set has to itself, and all that are usual in it."""
    if inside.all() or inside.sum() < 2:
        return np.zeros(0, bool), np.zeros(0, bool)
    printed = shown[1:][inside[1:]].mean(axis=0) >= DISCOVERY.usual
    return printed & (shown[~inside].mean(axis=0) <= DISCOVERY.foreign), printed
