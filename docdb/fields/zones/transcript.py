"""What has been read in a zone, and the value that all those readings agree on, if they do."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from docdb.fields.field import Entry, Reason, Zone
from docdb.fields.notation.parsing import Unreadable, canonical, comparable, options
from docdb.fields.spans.beside import without_label
from docdb.fields.spans.votes import Vote, probability, tally
from docdb.fields.tuning import FIELDS, LEARNING, VOTES
from docdb.fields.zones.precedents import NO_PRECEDENTS, Precedents
from docdb.text.reader import CONFIDENCE, Reading

# What a reader makes of a damaged sign or a bit of rule, and then in every attempt alike.
_ODD = re.compile(
    r"\d[bgloqs]\b"  # a letter for a number's last digit
    r"|\b\d[A-Z][a-z]"  # a stroke before a word
    r"|[a-z]! [a-z]"  # for a word's last l
    r"|\bQ[a-tv-z]"
    r"|^[\u2018\u201c|,.:;]+[^\W\d][^\u2019\u201d]*$"  # a speck before the entry
)


@dataclass(frozen=True)
class ReadLine:
    """One line of lettering. Its box and the best reading's are in the pixels of the print."""

    box: np.ndarray
    votes: Sequence[Vote]
    best: Reading | None = None
    suspicion: float = 0.0  # odds against it from its looks, as of handwriting or under a stamp
    precedents: Precedents = NO_PRECEDENTS

    def with_votes(self, more: Iterable[Vote]) -> "ReadLine":
        return replace(self, votes=[*self.votes, *more])


# What needs no reading, such as a tick or a page's own text, is an entry at once.
Transcript = Entry | list[ReadLine]


def entry_of(zone: Zone, transcript: Transcript, language: str) -> Entry:
    if isinstance(transcript, Entry):
        return transcript
    kind = zone.kind if len(transcript) == 1 else "text"
    lines = [ranked(line, kind, zone) for line in transcript]
    if not all(lines):
        return Entry(reason=Reason.ILLEGIBLE)
    odds = min(line[0][0] for line in lines)
    text = "\n".join(line[0][1] for line in lines)
    if odds >= VOTES.enough:
        return parsed(zone, text, language, probability(odds))
    texts = [text]
    if len(lines) == 1:
        texts = [each for _, each in lines[0] if _is_worth_offering(each, transcript[0], zone)]
    values = (
        value
        for each in texts
        if (piece := _piece(zone, each))
        for value in options(piece, zone.kind, zone.notation)
    )
    is_legible = all(
        max(v[1] for v in e.votes) >= CONFIDENCE.legible and not e.suspicion for e in transcript
    )
    reason = Reason.DOUBTFUL if is_legible else Reason.ILLEGIBLE
    if is_legible and transcript[0].precedents.odds(_piece(zone, text) or "", zone):
        reason = Reason.UNUSUAL
    guesses = tuple(dict.fromkeys(values))[: LEARNING.guesses]
    return Entry(confidence=probability(odds), reason=reason, guesses=guesses)


def _is_worth_offering(text: str, line: ReadLine, zone: Zone) -> bool:
    """Joined handwriting gives another jumble at each attempt, which is no help in review."""
    own = [each for vote, each in line.votes if without_label(vote, zone.labels) == text]
    return len(own) > 1 or max(own) >= CONFIDENCE.legible


def ranked(line: ReadLine, kind: str, zone: Zone) -> list[tuple[float, str]]:
    """A line's readings by their odds.

    Those that are no value count only if all are none, and the same goes for unusual values.
    """

    def value(text: str) -> str | None:
        return comparable(_piece(zone, text) or "", kind)

    def looks(text: str) -> float:
        usual = line.precedents.odds(_piece(zone, text) or "", zone) if value(text) else 0
        return usual + VOTES.odd * bool(_ODD.search(text))

    votes = [(without_label(text, zone.labels), confidence) for text, confidence in line.votes]
    valid = [vote for vote in votes if value(vote[0])] or votes
    valid = [vote for vote in valid if not looks(vote[0])] or valid
    garbled = VOTES.dissenting / 2 * sum(c**2 for _, c in set(votes) - set(valid))
    if line.suspicion or len({text for text, _ in votes}) > 1:
        garbled -= FIELDS.repeated * max(0, len(votes) - FIELDS.attempts)
    # A speck of the rule under a line reads as a full stop in some attempts and not in others.
    found = tally(valid, lambda text: (value(text) or text).rstrip(".,"))
    return sorted(
        ((odds + garbled - line.suspicion + looks(text), text) for odds, text in found if text),
        reverse=True,
    )


def parsed(zone: Zone, text: str, language: str, confidence: float = 1.0) -> Entry:
    """The entry for a text that is known to stand in a zone."""
    text = without_label(text, zone.labels)
    if (piece := _piece(zone, text)) is None:
        return Entry(reason=Reason.NO_MATCH, text=text)
    try:
        return Entry(canonical(piece, zone.kind, zone.notation, language), confidence, text=text)
    except Unreadable as error:
        return Entry(reason=error.reason, text=text, guesses=options(piece, zone.kind, None))


def _piece(zone: Zone, text: str) -> str | None:
    """What the zone's pattern, or its first group, matches."""
    if not zone.pattern:
        return text
    found = re.search(zone.pattern, text)
    return (found[min(found.re.groups, 1)] or None) if found else None
