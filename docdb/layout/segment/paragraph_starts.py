"""Where paragraphs and list items begin in a chain of lines that follow each other evenly."""

from dataclasses import dataclass

from docdb.layout import wording
from docdb.layout.lines import Line


@dataclass(frozen=True)
class StartSettings:
    """Lengths are in font sizes."""

    indent: float = 0.6  # the least that is meant
    alignment: float = 0.3  # by which centres or edges that are meant to be level may differ
    compared_lines: int = 3  # before and after a line, that show where its column ends
    short: float = 2.0  # of room after a line that did not reach the margin
    spare: float = 1.5  # of room beyond what the next word needs: the line was ended on purpose
    bold: float = 0.8  # share of a line's letters
    typed: float = 0.8  # the same for typewriter type, in which code indents as it likes
    wordy: float = 0.9  # the same for ordinary words, which a line of code has fewer of
    name_lines: int = 3  # the most that stand over an address
    caption_outdent: float = 1.6  # of a caption's second line, at most
    caption_hang: tuple[float, float] = (2.5, 7)  # of one that hangs from its lead, from and to
    caption_words: int = 7  # in a first line that is long enough to wrap


SETTINGS = StartSettings()


def paragraph_starts(chain: list[Line]) -> list[int]:
    """The indices of the lines that begin a paragraph, the first among them."""
    starts, rights = [0], [line.box.x1 for line in chain]
    for at in range(1, len(chain)):
        window = slice(max(0, at - SETTINGS.compared_lines), at + SETTINGS.compared_lines)
        room = (max(rights[window]) - rights[at - 1]) / chain[at].size
        if _parts_items(chain, starts[-1], at, room) or _opens(chain, at, chain[window], room):
            starts.append(at)
    return starts


def _parts_items(chain: list[Line], start: int, at: int, room: float) -> bool:
    """Whether a line begins a list item, or follows the end of the one that began at `start`."""
    first, previous, line = chain[start], chain[at - 1], chain[at]
    if line.has_bullet:
        return True
    marker, earlier = wording.LIST_MARKER.match(line.text), wording.LIST_MARKER.match(first.text)
    step = (line.box.x0 - first.box.x0) / line.size
    if marker:
        is_closed = (
            previous.text.endswith((".", ":", ";", "; and", "; or")) or room > SETTINGS.short
        )
        later = (wording.LIST_MARKER.match(each.text) for each in chain[at + 1 :])
        if earlier and wording.follows_in_list(earlier, marker):
            return is_closed or abs(step) < 1
        is_nested = bool(earlier or first.has_bullet) and marker["count"] in ("1", "a", "i")
        return is_closed and (is_nested or any(wording.follows_in_list(marker, m) for m in later))
    if first.has_bullet or (earlier and earlier["count"]):
        hangs = (previous.box.x0 - first.box.x0) / line.size > SETTINGS.indent
        is_new = not line.text[:1].islower() and (
            hangs or room > SETTINGS.spare + _first_word(line)
        )
        return is_new and step < SETTINGS.alignment and (hangs or first.has_bullet)
    return False


def _opens(chain: list[Line], at: int, near: list[Line], room: float) -> bool:
    """Whether a line begins a paragraph, by its wording, its indent or the room before it."""
    previous, line = chain[at - 1], chain[at]
    if _announces(line, previous, room > SETTINGS.short):
        return True
    step = (line.box.x0 - previous.box.x0) / line.size
    shift = abs(line.box.x_centre - previous.box.x_centre) / line.size
    is_centred = shift < SETTINGS.alignment < abs(step) / 2
    may_be_address = shift < SETTINGS.alignment or line.text[:1].isdigit()
    if at <= SETTINGS.name_lines and may_be_address and _turns_to_address(chain[: at + 1]):
        return True
    if at == 1 and wording.CAPTION.match(previous.text) and not is_centred:
        return not _continues_caption(previous, step)
    if is_centred or _is_code(line, near) or not any(each.is_prose for each in near):
        return False
    has_ended = bool(wording.SENTENCE_END.search(previous.text[-4:]))
    if room > _first_word(line) + SETTINGS.spare:
        return has_ended or (abs(step) > SETTINGS.indent and line.is_prose)
    after = chain[at + 1] if at + 1 < len(chain) else None
    return (
        has_ended
        and step > SETTINGS.indent
        and after is not None
        and after.box.x0 < line.box.x0 - SETTINGS.indent * line.size
        and line.box.x1 > previous.box.x1 - SETTINGS.short * line.size
    )


def _is_code(line: Line, near: list[Line]) -> bool:
    """Typewriter type, unless it is a typescript's running text."""
    return line.mono > SETTINGS.typed and 2 * sum(
        each.plain > SETTINGS.wordy for each in near
    ) <= len(near)


def _first_word(line: Line) -> float:
    """About how wide a line's first word is, with its space."""
    share = (len(line.text.partition(" ")[0]) + 1) / (len(line.text) + 1)
    return share * line.box.width / line.size


def _continues_caption(first: Line, step: float) -> bool:
    """Whether a line under a caption's first is more of it, and not a row of its table."""
    least, most = SETTINGS.caption_hang
    hangs = least < step < most and first.word_count >= SETTINGS.caption_words
    return hangs or -SETTINGS.caption_outdent < step < SETTINGS.alignment


def _turns_to_address(lines: list[Line]) -> bool:
    """Whether the last line is the first to give an institution or e-mail, under people's names."""
    *names, last = (line.text for line in lines)
    signs = (wording.INSTITUTION, wording.EMAIL, wording.POSTCODE)
    if not (wording.INSTITUTION.search(last) or (len(names) == 1 and "@" in last)):
        return False
    has_address = any(sign.search(text) for sign in signs for text in names)
    return wording.name_share(names[0]) == 1 and not has_address


def _announces(line: Line, previous: Line, is_previous_short: bool) -> bool:
    """Whether the wording says that something new begins."""
    if wording.HEADING_ALONE.fullmatch(previous.text) and line.text[:1].isupper():
        return True
    if line.text[:1].islower():
        return False
    if wording.CAPTION.match(line.text):
        return is_previous_short or not previous.is_prose
    if min(line.bold, previous.bold) > SETTINGS.bold and wording.SECTION_NUMBER.match(line.text):
        return line.text[0].isdigit() and not previous.text.endswith(("-", ","))
    return bool(wording.INDEX_TERMS.match(line.text) or wording.ABSTRACT.match(line.text))
