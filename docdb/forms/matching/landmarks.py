"""Tells near twins apart by pairwise landmarks: the small print in which they differ."""

from dataclasses import dataclass, replace

import numpy as np

from docdb.forms.matching.correlation import Patches
from docdb.forms.matching.reference import Match, count_near
from docdb.forms.tuning import AUTO

_HALF_STEPS = (np.argwhere(np.ones((3, 3))) - 1) * AUTO.landmark_size // 2
_MOST_TO_REFINE = 700  # differing patches: twins with more are easy to tell apart


@dataclass(frozen=True)
class Landmarks:
    """Print that one form has and its twin has not."""

    own: Patches
    twin: Patches  # what the twin shows in those places
    likeness: np.ndarray  # the correlation of the two
    gap: np.ndarray  # by how much the form's own examples correlate better than that
    weight: np.ndarray  # how sure it is that this is print, and no entry
    is_firm: np.ndarray  # the twin has other words there: not bare paper, nor the same ones moved

    def __len__(self) -> int:
        return len(self.own)

    def __getitem__(self, chosen: np.ndarray) -> "Landmarks":
        return Landmarks(*(part[chosen] for part in vars(self).values()))

    def evidence(self, match: Match) -> np.ndarray:
        """For each landmark, up to its weight, how clearly the page shows it and not the twin's.

        A stamp or an entry that hides a landmark thus counts for neither form.
        """
        own, twin = match.look_for(self.own), match.look_for(self.twin)
        lead = (own - np.maximum(twin, self.likeness - 0.15)) / self.gap
        return self.weight * (2 * lead - 0.5).clip(0, 1) * (own > AUTO.landmark_match)


@dataclass(frozen=True)
class Duel:
    """The landmarks of two twins, both in the frame of the first."""

    first: Landmarks
    second: Landmarks

    def decide(self, match: Match) -> "Verdict":
        own, twins = self.first.evidence(match), self.second.evidence(match)
        deciding = self.first.own.boxes[own > self.first.weight / 2] / (2 * match.reference.zoom)
        firm = float(own @ self.first.is_firm), float(twins @ self.second.is_firm)
        return Verdict(float(own.sum()), float(twins.sum()), *firm, deciding)


@dataclass(frozen=True)
class Verdict:
    support: float  # for the first twin, in landmarks
    against: float
    firm_support: float
    firm_against: float
    boxes: np.ndarray  # of the first twin's landmarks that the page shows, in its frame

    @classmethod
    def tie(cls) -> "Verdict":
        return cls(0, 0, 0, 0, np.empty((0, 4)))

    @property
    def lead(self) -> float:
        return self.support - self.against

    @property
    def firm_lead(self) -> float:
        return self.firm_support - self.firm_against

    @property
    def certainty(self) -> float:
        """That it is the first twin, from 0 to 1. Evidence for both is worse than none.

        Two examples can share a stamp or a tick, so only firm landmarks leave no doubt, and
        weak ones cannot outweigh those.
        """
        lead = min(self.lead - self.against, AUTO.weak_landmarks + max(self.firm_lead, 0))
        weak_against = min(self.against - self.firm_against, AUTO.weak_landmarks)
        lead = max(lead, self.firm_lead - self.firm_against - weak_against)
        return float(np.clip(lead / AUTO.decisive_landmarks, 0, 1))


def find_duel(first: list[Match], second: list[Match]) -> Duel:
    """From the examples of two twins, all laid over the first one's reference."""
    ours, theirs = _differences(first, second), _differences(second, first)
    are_lone = min(len(first), len(second)) == 1 and not first[0].reference.is_confirmed
    height = len(first[0].detail)
    return Duel(_best(ours, theirs, height, are_lone), _best(theirs, ours, height, are_lone))


def _differences(own: list[Match], twin: list[Match]) -> Landmarks:
    """What all of one form's examples show and none of its twin's, the clearest first."""
    example, *witnesses = own
    patches, likeness, shared = _unlike(example, twin)
    kinship, weight = _kinship(patches, witnesses, shared)
    gap, theirs = kinship - likeness, twin[0].cut(patches.corners)
    ink = theirs.contrast / patches.contrast / _boldness(twin[0], example)
    # Print that a stamp or a tick covers in the twin's examples is the twin's too.
    is_covered = (ink > 1.15) & (ink * likeness > AUTO.mark_left)
    is_fit = (gap > AUTO.landmark_gap) & (kinship > AUTO.landmark_match) & ~is_covered
    is_firm = ink > 0.5
    worth = is_fit * weight * np.minimum(gap, 0.5) * kinship**4 * np.where(is_firm, 1, 0.5)
    chosen = _apart(patches.centres, worth, 3 * AUTO.landmarks)
    for other in twin:
        firm = chosen[is_firm[chosen]]
        elsewhere = other.look_for(patches[firm], AUTO.moved_reach)
        is_firm[firm] = kinship[firm] - elsewhere > 0.7 * AUTO.landmark_gap
    return Landmarks(patches, theirs, likeness, gap, weight, is_firm)[chosen]


def _kinship(
    patches: Patches, witnesses: list[Match], shared: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """How well the form's own pages show each patch, and how sure it is that this is print."""
    corners = patches.corners
    if not witnesses:
        # Of a lone example nothing is known, but a difference amid shared print is print too.
        is_amid = np.minimum(count_near(corners, shared, columns=3, rows=0.5) / 2, 1)
        return np.full(len(patches), 0.98), np.maximum(is_amid, AUTO.chance_weight)
    kinship = np.median([witness.look_for(patches) for witness in witnesses], axis=0)
    entries = corners[kinship < AUTO.mark_change]
    is_in_entry = count_near(corners, entries, columns=4, rows=0.5) > 3
    return kinship, np.where(is_in_entry, AUTO.chance_weight, 1)


def _best(own: Landmarks, twins: Landmarks, height: int, are_lone: bool) -> Landmarks:
    corners = own.own.corners
    # Other words make a landmark for both twins at one place. A scanner's faults do not.
    is_firm = own.is_firm & (count_near(corners, twins.own.corners, columns=1, rows=1) > 0)
    # Two examples share ticks by chance, but not whole words; a lone one's words may be entries.
    # At the head and the foot, where editions are named, there are few of either.
    is_word = count_near(corners, corners[is_firm], columns=2, rows=0.5) >= 3
    is_at_edge = np.minimum(corners[:, 1], height - corners[:, 1]) < 2 * AUTO.edge * height
    weight = own.weight * np.where(is_firm, 1, AUTO.weak_weight)
    weight *= np.where(is_at_edge | (is_word & (not are_lone)), 1, AUTO.chance_weight)
    weight *= AUTO.lone_weight if are_lone else 1
    best = np.argsort(-weight, kind="stable")[: AUTO.landmarks]
    return replace(own, weight=weight, is_firm=is_firm)[best]


def _unlike(example: Match, twin: list[Match]) -> tuple[Patches, np.ndarray, np.ndarray]:
    """The patches that the twin's examples lack, their best correlations, and where others are."""
    patches = example.small_print
    likeness = _likeness(patches, twin)
    shared = patches.corners[likeness > 0.85]
    # A changed letter may straddle the grid, so patches half a step around it are tried too.
    differs = likeness < 0.93
    steps = _HALF_STEPS if differs.sum() <= _MOST_TO_REFINE else _HALF_STEPS[4:5]
    nearby = example.cut(np.unique((patches.corners[differs, None] + steps).reshape(-1, 2), axis=0))
    nearby = nearby[nearby.contrast > patches.contrast.min(initial=np.inf)]
    likeness = _likeness(nearby, twin)
    differs = likeness < 1 - AUTO.landmark_gap
    return nearby[differs], likeness[differs], shared


def _boldness(match: Match, other: Match) -> float:
    """How much stronger one scan's print is than the other's."""
    contrasts = [np.median(each.small_print[::8].contrast) for each in (match, other)]
    return float(contrasts[0] / contrasts[1])


def _likeness(patches: Patches, examples: list[Match]) -> np.ndarray:
    """Each patch's best correlation with the examples; a high one is not improved on."""
    likeness = np.zeros(len(patches))
    for example in examples:
        low = likeness < 0.93
        likeness[low] = np.maximum(likeness[low], example.look_for(patches[low]))
    return likeness


def _apart(centres: np.ndarray, worth: np.ndarray, count: int) -> np.ndarray:
    """The indices of the worthiest patches that do not overlap."""
    order = np.argsort(-worth, kind="stable")[: min(6 * count, np.count_nonzero(worth))]
    x, y = (centres[order] / AUTO.landmark_size).T
    overlaps = (np.abs(x[:, None] - x) < 0.9) & (np.abs(y[:, None] - y) < 0.9)
    is_free = np.ones(len(order), bool)
    for index in range(len(order)):
        if is_free[index]:
            is_free[index + 1 :] &= ~overlaps[index, index + 1 :]
    return order[is_free][:count]
