"""A document's title: the most prominent words above its text, or a letter's subject."""

from dataclasses import dataclass

import numpy as np

from docdb.layout import wording
from docdb.layout.outline.document import NONE, Document, of_neighbours
from docdb.layout.outline.outline import Outline
from docdb.layout.wording import name_share


@dataclass(frozen=True)
class TitleSettings:
    """Sizes are against the body's, and places are shares of the page's height.

    What speaks for or against a title is in the unit of the size's logarithm: 0.1 makes up for a
    tenth in size.
    """

    lowest: float = 0.7
    lowest_over_text: float = 0.4  # on a page that is no cover
    longest: int = 320  # letters
    smallest: float = 0.9
    large: float = 1.15  # the smallest type that marks a title without other help
    very_large: float = 1.35  # authors, addresses and lines of a sentence are never set so large
    largest: float = 2.2  # a journal's name can be larger still, and that counts for little
    beyond_largest: float = 0.02
    least_words: float = 0.25  # share of its letters in ordinary words
    prose_capitals: float = 0.6  # share of capitalised words, above which long text is names
    listed_names: tuple[float, int] = (0.85, 110)  # that share and the length of a list of authors
    name_words: int = 5  # of one author, at most
    bold: float = 0.12
    capitals: float = 0.08
    missing_word: float = 0.25  # for each of three
    masthead: float = 0.5
    address: float = 0.25
    names: float = 0.15
    author: float = 0.3
    in_margin: tuple[float, float] = (0.08, 0.3)  # above which place, and what that counts
    lower: float = 0.3  # for the page's whole height
    kind_of_document: float = 0.3  # such as "Minutes" or "Invoice"
    centring: float = 0.03  # share of the page's width, by which a centred block may be off
    subtitle_gap: float = 1.5  # lines
    size_change: float = 0.1  # between the blocks of one title
    row_gaps: tuple[float, float] = (0.7, 1.2)  # between them in rows: in usual, in very large type


SETTINGS = TitleSettings()


def possible_titles(outline: Outline, on_page: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The blocks of a page that stand above its text, its named headings and `ends`."""
    document, headings = outline.document, outline.headings
    is_long = document.is_prose & (document.measure("letters") > SETTINGS.longest)
    is_long &= on_page & (document.sizes < SETTINGS.large)
    is_text = document.having(lambda text: name_share(text) <= SETTINGS.prose_capitals, is_long)
    starts = on_page & (is_text | headings.named | ends) & ~outline.margins.sidebar
    able = on_page & (document.top < document.top[starts].min(initial=SETTINGS.lowest))
    able &= document.is_text & (document.sizes > SETTINGS.smallest) & ~outline.lists.entries
    is_very_large = document.sizes > SETTINGS.very_large
    able &= (document.measure("plain") > SETTINGS.least_words) | is_very_large
    able &= document.measure("letters") > 3
    in_sentence = document.having(lambda text: text[:3].islower(), able & ~is_very_large)
    return able & ~in_sentence & ~document.having(lambda text: text[0].isdigit(), headings.sure)


def article_title(document: Document, able: np.ndarray) -> np.ndarray:
    """The most prominent of some blocks that is no masthead or byline, with its further lines."""
    least_share, least_length = SETTINGS.listed_names
    is_list = document.having(
        lambda text: name_share(text) > least_share and len(text) > least_length, able
    )
    institution = document.having(
        wording.INSTITUTION.search, document.pages == document.pages[able][0]
    )
    is_address = institution | document.having(_has_email_or_date, able)
    is_address &= is_list | (document.sizes < SETTINGS.very_large)
    is_author = document.having(
        wording.may_be_names, able & (document.word_counts <= SETTINGS.name_words)
    )
    # In a block of several rows, names may come before the institution, as they do under a title.
    opens_address = document.having(lambda text: not wording.may_be_names(text), institution)
    opens_address |= institution & (document.measure("rows") == 1)
    is_author &= of_neighbours(opens_address, document.below)
    margin, in_margin = SETTINGS.in_margin
    against = (
        SETTINGS.missing_word * (3 - document.word_counts).clip(0)
        + SETTINGS.masthead * document.having(wording.MASTHEAD.search, able)
        + SETTINGS.address * is_address
        + SETTINGS.names * is_list
        + SETTINGS.author * is_author
        + in_margin * (document.bottom < margin)
    )
    return _best(document, able, _prominence(document) - against)


def plain_title(outline: Outline) -> np.ndarray:
    """That of a document without a byline, such as a report, minutes, a form or a letter."""
    document, headings = outline.document, outline.headings
    on_page = document.pages == document.pages[document.is_text.argmax()]
    if (tagged := document.is_text & (document.measure("tagged_title") > 0) & on_page).any():
        return tagged
    if (subject := _subject(document, on_page)) is not None:
        return subject
    is_section = headings.sure & ((headings.depth > 0) | document.having(wording.DIVISION.match))
    is_section |= document.having(wording.CONTENTS.fullmatch, on_page)
    # A chapter's number over its name opens the document as a title does.
    ends = is_section & ~document.having(wording.DIVISION.fullmatch, is_section)
    able = possible_titles(outline, on_page, ends | outline.lists.entries)
    able &= ~is_section & ~outline.margins.furniture & ~outline.lists.bulleted
    able = document.having(lambda text: text[-1] != ":", able & (document.measure("plain") > 0))
    able &= document.is_short | document.is_larger
    able &= ~document.having(wording.POSTCODE.search, able & ~document.is_larger)
    is_kind = document.having(wording.KIND_OF_DOCUMENT.search, able)
    is_marked = (document.sizes > SETTINGS.large) | (document.stands_out & is_kind)
    if outline.is_article:  # then it is a page out of one, unless its first words are very large
        is_marked = document.sizes > SETTINGS.very_large
    elif not _is_excerpt(outline, on_page):
        is_marked |= document.stands_out & (document.top <= document.top[able].min(initial=1))
    if (on_page & document.is_prose).any():
        able &= document.top < SETTINGS.lowest_over_text
    if not (able & is_marked).any():
        return document.marking([])
    is_address = document.having(_has_email_or_date, able) | document.having(
        wording.COMPANY.search, able
    )
    score = (
        _prominence(document) + SETTINGS.kind_of_document * is_kind - SETTINGS.address * is_address
    )
    title = _best(document, able, np.where(is_marked, score, -np.inf))
    is_usual = _recurs(outline, title) and not (title & is_kind).any()
    return document.marking([]) if is_usual else title


def subtitle(outline: Outline, title: np.ndarray) -> np.ndarray:
    """What stands centred close under a centred title, and is no numbered or named heading."""
    document = outline.document
    is_centred = np.abs(document.middle - 0.5) < SETTINGS.centring
    is_close = document.gaps(document.above) < SETTINGS.subtitle_gap
    is_under = of_neighbours(title & is_centred, document.above) & is_centred & is_close
    return is_under & document.stands_out & ~outline.headings.sure


def _subject(document: Document, on_page: np.ndarray) -> np.ndarray | None:
    """The subject line of a letter or memo, if it has one. None for another kind of document."""
    subjects = np.flatnonzero(document.having(wording.SUBJECT.match, on_page & document.is_short))
    greetings = np.flatnonzero(document.having(wording.SALUTATION.match, on_page))
    if not len(greetings):
        return None
    beside = [side[greetings[0]] for side in (document.above, document.below)]
    stressed = [at for at in beside if at != NONE and document.stands_out[at]]
    return document.marking([*subjects, *stressed][:1])


def _is_excerpt(outline: Outline, on_page: np.ndarray) -> bool:
    """Whether the first page's number says that pages went before it."""
    numbers = on_page & outline.margins.at_edge & outline.margins.is_number
    return bool(
        outline.document.having(lambda text: text.isdigit() and int(text) > 2, numbers).any()
    )


def _recurs(outline: Outline, title: np.ndarray) -> bool:
    """Whether headings further on are set just like it, so that it is the first of them."""
    document, at = outline.document, int(title.argmax())
    later = document.stands_out & ~title & ~outline.margins.furniture
    later &= of_neighbours(document.is_prose, document.below) | outline.headings.sure
    is_flush = np.abs(document.boxes[:, 0] - document.boxes[at, 0]) < document.line_height
    is_centred = np.abs(document.middle - document.middle[at]) < document.line_height
    is_other = np.array(document.texts) != document.texts[at]
    alike = later & is_other & (document.styles == document.styles[at]) & (is_flush | is_centred)
    is_cover = not (document.is_prose & (document.pages == document.pages[at])).any()
    return bool(alike.any()) and not is_cover


def _has_email_or_date(text: str) -> bool:
    return bool(wording.EMAIL.search(text) or wording.starts_with_date(text))


def _prominence(document: Document) -> np.ndarray:
    return (
        np.log(document.sizes.clip(0.5, SETTINGS.largest))
        + SETTINGS.beyond_largest * document.sizes
        + SETTINGS.bold * document.measure("bold")
        + SETTINGS.capitals * document.in_capitals
        - SETTINGS.lower * document.top
    )


def _best(document: Document, able: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The block with the highest score, and those above and below that continue it."""
    found = [int(np.where(able, scores, -np.inf).argmax())]
    for neighbours in (document.below, document.above):
        at = found[0]
        while (near := neighbours[at]) != NONE and able[near] and _is_one_title(document, at, near):
            found.append(at := near)
    return document.marking(found)


def _is_one_title(document: Document, one: int, other: int) -> bool:
    upper, lower = (document.blocks[at] for at in sorted([one, other]))
    rows_between = upper.box.y_gap(lower.box) * upper.measures.rows / (upper.box.height or 1)
    return bool(
        document.set_like([one], SETTINGS.size_change)[other]
        and document.in_capitals[one] == document.in_capitals[other]
        and rows_between < SETTINGS.row_gaps[int(document.sizes[one] > SETTINGS.very_large)]
    )
