"""Finds a field that lies beside printed words, its label. Lengths are in points."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from difflib import SequenceMatcher

from docdb.box import Box
from docdb.fields.field import Zone
from docdb.fields.notation.parsing import comparable, options
from docdb.fields.spans.finding import dates_in, is_money, numbers_in
from docdb.fields.spans.phrases import Phrase, PhrasedPage, Span
from docdb.fields.spans.vocabulary import TOTALS, amount_named, concepts_of, is_caption, keys_of
from docdb.fields.tuning import BESIDE

_ROOM = {"checkbox": BESIDE.tick_room, "signature": BESIDE.signature_room}
_LOST_MARK = re.compile(r"\D*\d+([.,]\d{3})* \d\d\D*")
_FILLER = re.compile(r"[\W_]*|\(?[A-Z]{2,3}\)?:?")  # leaders, colons and the codes of currencies
_NEXT_CAPTION = re.compile(r"\d{1,2}[a-z]?[.,] +[A-Z].*|\([a-z]\) .*|.*[:#]|.*\b(No|Nr)\.")


@dataclass(frozen=True)
class Spot:
    """A place where the field may be: the words that stand there, or else the room for them."""

    page: int
    label: Span
    box: Box
    value: Span | None = None
    rivals: tuple[Span, ...] = ()  # other values with as good a claim
    is_alone: bool = True  # no other word belongs to the label
    is_exact: bool = True  # the label is spelt right


def best_spot(
    zone: Zone, pages: Sequence[PhrasedPage], is_of_the_form: Sequence[bool]
) -> Spot | None:
    """Beside a label that has a value, stands alone and is spelt right, in that order of merit.

    Between equals, earlier labels go first, and the form before its attachments.
    """
    ranked = [
        (
            (_has_value(zone, spot), spot.is_alone, spot.is_exact, -rank, is_of_the_form[number]),
            spot,
        )
        for rank, label in enumerate(zone.labels)
        for number, page in enumerate(pages)
        for found, is_exact in _occurrences(label, page)
        if (spot := _spot(zone, number, label, found, is_exact))
    ]
    best = max((merit for merit, _ in ranked), default=None)
    equals = [spot for merit, spot in ranked if merit == best]
    if not equals or best is None or not best[0]:
        return next(iter(equals), None)
    # The last of several amounts is the final one, unless an earlier one is larger.
    spot = equals[-1] if zone.kind == "number" else equals[0]
    others = [each.value for each in equals if each.value and each is not spot]
    if zone.kind == "number":
        others = [each for each in others if _size(each) > _size(spot.value) + BESIDE.rounding]
    elif spot.is_alone:
        others = [
            each
            for each in others
            if each.phrase.page is spot.label.phrase.page and zone.kind == "date"
        ]
    if zone.kind == "text" and _may_be_a_caption(spot, [each for _, each in ranked]):
        return replace(spot, rivals=(spot.value,) if spot.value else ())
    return replace(spot, rivals=_differing(zone, spot.value, [*spot.rivals, *others]))


def _may_be_a_caption(spot: Spot, spots: list[Spot]) -> bool:
    """Whether "Product 1/2" is another caption, since "Product" also stands alone and empty."""
    is_open = spot.label.after and not spot.label.text.endswith((":", "#"))
    return bool(is_open) and any(
        each.value is None
        and each.is_exact
        and each.label.text == each.label.phrase.text == spot.label.text
        for each in spots
    )


def without_label(text: str, labels: Sequence[str]) -> str:
    """A value without the end of its label, to which it may be joined."""
    if not labels:
        return text
    tails = "|".join(re.escape(label.split()[-1].rstrip(":#.")) for label in labels)
    return re.sub(rf"^(?:(?:{tails})\.?[:#]+|[:#]+|\.{{2,}})\s*", "", text, flags=re.IGNORECASE)


def _occurrences(label: str, page: PhrasedPage) -> Iterator[tuple[Span, bool]]:
    """Each run of words that spells a label, and whether it does so exactly."""
    sought = _letters(label)
    for phrase in page.phrases:
        words = [
            phrase.span(*found.span()) for found in re.finditer(r"[^\s:#]+[:#]*|[:#]+", phrase.text)
        ]
        for start, first in enumerate(words):
            if _may_start(_letters(first.text), sought) and (
                count := _label_length(words[start:], sought)
            ):
                end = words[start + count - 1].end
                end += len(re.match(r"( ?[#:]+)*", phrase.text[end:])[0])  # type: ignore[index]
                found = phrase.span(first.start, end)
                # "Invoice #" is not the heading "Invoice".
                yield found, _letters(found.text, kept="#").startswith(_letters(label, kept="#"))


def _spot(zone: Zone, page: int, words: str, label: Span, is_exact: bool) -> Spot | None:
    """None if the label is part of a sentence or of another caption, as in "Tax total"."""
    before, after = keys_of(label.before), keys_of(re.split(r"\d", label.after)[0])
    if zone.kind == "number" and _means_another(
        keys_of(words), before + keys_of(label.text) + keys_of(label.after)
    ):
        return None
    is_closed = label.text.endswith((":", "#")) or (zone.kind != "number" and zone.side == "right")
    if zone.kind == "text" and not label.text.endswith((":", "#")):
        is_prose = len(label.phrase.texts) - len(words.split()) > BESIDE.prose
        if is_prose or (is_caption(after) and not any(map(str.isdigit, label.after))):
            return None
    others = {"left": after}.get(zone.side or "", before if is_closed else before + after)
    spot = Spot(
        page,
        label,
        _room(zone, label),
        is_alone=not any(len(key) > 2 for key in others),
        is_exact=is_exact,
    )
    if zone.kind in _ROOM:
        return spot
    values = {"right": _on_the_right, "left": _on_the_left}.get(zone.side or "", _in_the_column)(
        zone, label
    )
    if zone.pattern:
        values = [each for each in values if re.search(zone.pattern, each.text)] or values[:1]
    if not values:
        following = label.phrase.right
        if zone.side == "right":
            edge = following.box.x0 - 1 if following else label.phrase.page.width
            is_figure = zone.kind != "text"  # which may stand anywhere up to the margin
            x1 = max(spot.box.x0 + 1, edge if is_figure else min(edge, spot.box.x1))
            return replace(
                spot, box=spot.box._replace(x1=x1), rivals=_in_its_cell(zone, label, edge)
            )
        return spot
    size = values[0].phrase.size
    return replace(
        spot,
        box=values[0].box.grown(0.2 * size, 0.15 * size),
        value=values[0],
        rivals=tuple(values[1:]),
    )


def _means_another(sought: tuple[str, ...], caption: tuple[str, ...]) -> bool:
    wanted, found = (amount_named(concepts_of(keys)) for keys in (sought, caption))
    return (
        wanted is not None
        and found not in (wanted, None)
        and not (wanted in TOTALS and found in TOTALS)
    )


def _on_the_right(zone: Zone, label: Span) -> list[Span]:
    """The values up to the next caption, the likeliest first."""
    rest = label.phrase.span(label.end + len(label.after) - len(label.after.lstrip()))
    pieces, phrase = [rest] if rest.text else [], label.phrase.right
    while phrase:
        pieces.append(phrase.span())
        phrase = phrase.right
    pieces = [
        each
        for each in pieces
        if not _FILLER.fullmatch(each.text) or (zone.kind == "text" and each.text.isalpha())
    ]
    if zone.under:
        pieces = [each for piece in pieces for each in _values_in(zone, piece)]
        return _under_head(zone.under, pieces)
    if zone.kind == "text":
        return [_without_caption(each) for each in pieces[:1] if not _is_foreign(each, label)]
    values: list[Span] = []
    for piece in pieces:
        found = _values_in(zone, piece)
        start = found[0].start if found else piece.end
        is_worded = any(len(key) > 2 for key in keys_of(piece.phrase.text[piece.start : start]))
        if is_worded and piece is not rest:
            is_remark = not (values or found or piece.phrase.right or _is_foreign(piece, label))
            return [piece] if is_remark else _amounts_first(zone, values)
        is_garbled = not is_worded and any(map(str.isdigit, piece.text)) and "%" not in piece.text
        values += found or ([piece] if is_garbled else [])
    return _amounts_first(zone, values)


def _in_its_cell(zone: Zone, label: Span, edge: float) -> tuple[Span, ...]:
    """What stands under a label that heads a cell of a form, and so may be its value."""
    phrase = _next_to(label.phrase, label.box._replace(x1=edge), "below")
    if phrase is None or _is_next_caption(phrase.span()):
        return ()
    is_indented = phrase.box.x0 > label.box.x0 + label.phrase.size
    is_numbered = re.match(r"\d{1,2}[a-z]?[.,] ", label.phrase.text)
    if not (is_numbered or (is_indented and not phrase.left)):
        return ()
    return tuple(_values_in(zone, phrase.span())[:1])


def _on_the_left(zone: Zone, label: Span) -> list[Span]:
    own, left = label.phrase.span(0, max(label.start - 1, 0)), label.phrase.left
    piece = own if own.text else left and left.span()
    return (
        (_values_in(zone, piece)[-1:] or [piece]) if piece and not piece.text.endswith(":") else []
    )


def _in_the_column(zone: Zone, label: Span) -> list[Span]:
    """The value on the next line. Of a column of figures, their sum if it follows, or else all."""
    values: list[Span] = []
    phrase = _next_to(label.phrase, label.box, zone.side)
    if phrase and zone.kind == "text":
        return [] if _is_next_caption(phrase.span()) else [_without_caption(phrase.span())]
    while phrase and len(values) < BESIDE.longest_column:
        found = _values_in(zone, phrase.span())
        if not found:
            return values or ([] if _NEXT_CAPTION.fullmatch(phrase.text) else [phrase.span()])
        values.append(min(found, key=lambda each: each.box.x_gap(label.box)))
        if zone.kind != "number":
            break
        if (
            len(values) > 1
            and _size(values[-1]) == sum(map(_size, values[:-1]))
            and (len(values) > 2 or _is_a_total(phrase))
        ):
            return values[-1:]
        phrase = _next_to(phrase, values[-1].box, zone.side)
    return values


def _next_to(phrase: Phrase, box: Box, side: str | None) -> Phrase | None:
    """The phrase on the next line above or below that overlaps a box most, if there is one."""
    lines = phrase.page.lines
    for line in lines[phrase.line + 1 :] if side == "below" else reversed(lines[: phrase.line]):
        if (
            min(abs(each.box.y_centre - box.y_centre) for each in line)
            > BESIDE.next_line * box.height
        ):
            return None
        nearest = min(line, key=lambda each: each.box.x_gap(box))
        if nearest.box.x_gap(box) < 0:
            return nearest
    return None


def _is_a_total(phrase: Phrase) -> bool:
    return any("total" in concepts_of(each.keys) for each in phrase.page.lines[phrase.line])


def _under_head(head: str, values: list[Span]) -> list[Span]:
    """The value that stands under the nearest such head above its line."""
    if not values:
        return []
    phrase = values[0].phrase
    heads = [
        found for found, _ in _occurrences(head, phrase.page) if found.phrase.line < phrase.line
    ]
    for found in reversed(heads):
        nearest = min(values, key=lambda each: each.box.x_gap(found.box))
        if nearest.box.x_gap(found.box) < BESIDE.beside_head * phrase.size:
            return [nearest]
    return []


def _values_in(zone: Zone, piece: Span) -> list[Span]:
    """A faint decimal mark leaves "341 46", whose first word alone would be a wrong value."""
    if zone.kind == "text" or (
        zone.pattern
        and not comparable(piece.text, zone.kind)
        and re.search(zone.pattern, piece.text)
    ):
        return [piece]
    if zone.kind == "number" and _LOST_MARK.fullmatch(piece.text):
        return [piece]
    if not any(map(str.isalpha, piece.text)) and comparable(piece.text, zone.kind):
        return [piece]
    found = (
        dates_in(piece.phrase, zone.notation) if zone.kind == "date" else numbers_in(piece.phrase)
    )
    return [each for each in found if each.start >= piece.start and each.end <= piece.end]


def _amounts_first(zone: Zone, values: list[Span]) -> list[Span]:
    """A count beside a total is no rival of its amount. Of a range of dates, the first counts."""
    if zone.kind == "date":
        return values[:1]
    return [each for each in values if is_money(each.text)] or values


def _is_foreign(piece: Span, label: Span) -> bool:
    """Whether words on a label's right are the next caption, or a heading on the same level."""
    phrase, size = piece.phrase, label.phrase.size
    if _is_next_caption(_without_caption(piece)):
        return True
    if phrase is label.phrase:
        return False
    # The labels above and below show where values start.
    level = (each for each in (label.phrase.above, label.phrase.below) if each and each.right)
    starts = [
        each.right.box.x0 for each in level if each.right and abs(each.box.x0 - label.box.x0) < size
    ]
    is_further = phrase.right and any(
        label.box.x1 < x < piece.box.x0 - BESIDE.next_column * size for x in starts
    )
    is_far = piece.box.x0 - label.box.x1 > BESIDE.far * size
    return bool(is_further) or is_far or phrase.size > BESIDE.heading * size


def _is_next_caption(piece: Span) -> bool:
    is_worded = is_caption(keys_of(piece.text)) and not any(map(str.isdigit, piece.text))
    return bool(_NEXT_CAPTION.fullmatch(piece.text) or (is_worded and piece.phrase.right))


def _without_caption(piece: Span) -> Span:
    """Without the next caption, where that has run into the value."""
    words = [each for each in piece.phrase.word_spans() if each.end > piece.start]
    end = len(words)
    while (
        end
        and is_caption(keys_of(words[end - 1].text))
        and not re.search(r"\d", words[end - 1].text)
    ):
        end -= 1
    has_one = piece.text.endswith((":", "#")) or (len(words) - end > 1 and piece.phrase.right)
    return piece.phrase.span(piece.start, words[end - 1].end) if end and has_one else piece


def _has_value(zone: Zone, spot: Spot) -> bool:
    if zone.kind in _ROOM or spot.value is None:
        return zone.kind in _ROOM
    text = spot.value.text
    return bool(re.search(zone.pattern, text) if zone.pattern else comparable(text, zone.kind))


def _differing(zone: Zone, value: Span | None, others: list[Span]) -> tuple[Span, ...]:
    distinct = {comparable(each.text, zone.kind): each for each in others}
    own = value and comparable(value.text, zone.kind)
    return tuple(each for key, each in distinct.items() if key not in (own, None))


def _size(span: Span | None) -> Decimal:
    values = options(span.text, "number", None) if span else ()
    return max((abs(Decimal(each)) for each in values), default=Decimal())


def _room(zone: Zone, label: Span) -> Box:
    size = label.phrase.size
    width, height = (size * each for each in _ROOM.get(zone.kind, BESIDE.text_room))
    x0, y0, x1, y1 = label.box
    # A signature stands on its label's line; all else is level with the label.
    top = y1 + size / 2 - height if zone.kind == "signature" else (y0 + y1 - height) / 2
    left, top = {
        "right": (x1 + 1, top),
        "left": (x0 - 1 - width, top),
        "below": (x0 - size / 2, y1 + 1),
        "above": (x0 - size / 2, y0 - 1 - height),
    }[zone.side or "right"]
    return Box(left, top, left + width, top + height)


def _label_length(words: list[Span], sought: str) -> int:
    """How many of these words spell the label; 0 if they do not."""
    spelt, likest = "", (BESIDE.likeness, 0)
    for count, word in enumerate(words, 1):
        spelt += _letters(word.text)
        if len(spelt) > len(sought) + 1:
            break
        if len(spelt) < len(sought) - 1:
            continue
        # "Line 11" is not "Line 12" misread.
        if re.sub(r"\D", "", spelt).endswith(re.sub(r"\D", "", sought)) and _letters(word.text):
            likest = max(likest, (SequenceMatcher(None, spelt, sought).ratio(), count))
    return likest[1]


def _may_start(key: str, sought: str) -> bool:
    """A quick test: of their first four letters, at most one differs."""
    start = sought[: min(4, len(key))]
    return bool(key) and sum(map(str.__eq__, key, start)) >= 0.7 * len(start)


def _letters(text: str, kept: str = "") -> str:
    return "".join(each for each in text.casefold() if each.isalnum() or each in kept)
