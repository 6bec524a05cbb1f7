"""A document as Markdown: CommonMark, with the pipe tables of GitHub's dialect."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np

from docdb.box import Box
from docdb.db.connection import Connection
from docdb.layout import wording
from docdb.layout.exchange.structure import Structure
from docdb.layout.geometry import centres_in
from docdb.layout.lines import find_lines
from docdb.layout.outline.sections import FURNITURE, HEADINGS
from docdb.layout.pieces import in_rows
from docdb.layout.storing import load_words
from docdb.layout.table import Table
from docdb.layout.tables.storing import load_tables
from docdb.reading.words import Words
from docdb.text.spelling import joined


@dataclass(frozen=True)
class MarkdownSettings:
    """Lengths are shares of the page's width."""

    indent: float = 0.01  # the least by which an inner list stands in
    column: float = 0.2  # items further apart stand in different columns


SETTINGS = MarkdownSettings()
_MARKUP = re.compile(r"[\\`*~|]|<(?=\S)|&(?=#?\w+;)|\](?=[(:\[])|(?<![^\W_])_|_(?![^\W_])|#$")
_BLOCK_MARKUP = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#>+=-]))")  # what precedes its sign
_ODD_BULLET = re.compile(r"^[^\w\s(\[\"'\u201c\u2018$] ?|^[el-z\x80-\uffff] (?=[A-Z])")
_FLOATS = ("figure", "table")  # whose place is marked, though they have no text
_BACKTICKS = re.compile("`+")


@dataclass
class _Passage:
    """A block, with those that go on with it in other columns or on other pages."""

    label: str
    blocks: list[dict[str, Any]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return joined(block["text"] for block in self.blocks)


def as_markdown(conn: Connection, document: Structure) -> str:
    """In reading order, without running heads and page numbers."""
    tables = load_tables(conn, document["document_id"])
    sections = {section["section_id"]: section for section in document["sections"]}
    pages = {page["page_id"]: page for page in document["pages"]}
    words_on = cache(lambda page_id: load_words(conn, page_id))
    written = []
    for label, run in groupby(_passages(document["blocks"]), lambda passage: passage.label):
        passages = list(run)
        if label == "title":
            written.append(f"# {escaped(' '.join(passage.text for passage in passages))}")
        elif label in ("list_item", "toc_entry"):
            written.append("\n".join(_list_items(passages)))
        elif label == "code":
            written.append(_fenced([each.blocks[0] for each in passages], pages, words_on))
        else:
            written += [_written(passage, sections, tables) for passage in passages]
    return "".join(f"{each}\n\n" for each in written if each).removesuffix("\n")


def escaped(text: str) -> str:
    """Text on one line, in which nothing is taken for markup: for a heading or a cell."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def as_paragraph(text: str) -> str:
    """The same where its start could open a list, a heading or a quotation."""
    return _BLOCK_MARKUP.sub(r"\1\\", escaped(text))


def _passages(blocks: list[dict[str, Any]]) -> list[_Passage]:
    passages, by_block = [], dict[int, _Passage]()
    for block in blocks:
        if block["label"] in FURNITURE or not (block["text"] or block["label"] in _FLOATS):
            continue
        passage = by_block.get(block["continues_block_id"] or block["table_id"])
        if passage is None:
            passages.append(passage := _Passage(block["label"]))
        passage.blocks.append(block)
        by_block[block["block_id"]] = passage
    return passages


def _written(passage: _Passage, sections: dict[int, Any], tables: dict[int, Table]) -> str:
    first = passage.blocks[0]
    if section := sections.get(first["block_id"]):
        return f"{'#' * min(6, section['level'] + 1)} {escaped(section['title'])}"
    if passage.label in HEADINGS and first["section_id"]:
        return ""  # the second block of a heading
    if first["table_id"]:
        return _pipe_table([tables[block["block_id"]] for block in passage.blocks])
    is_unread = passage.label == "figure" or not passage.text
    return f"<!-- {passage.label} -->" if is_unread else as_paragraph(passage.text)


def _pipe_table(whole: list[Table]) -> str:
    """Markdown has one header row and no spans."""
    names = whole[0].column_names()
    body = [row for table in whole for row in table.grid()[table.header_rows :]]
    rows = [map(escaped, names), ["---"] * len(names), *(map(escaped, row) for row in body)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _list_items(passages: list[_Passage]) -> Iterator[str]:
    """An item that stands further right than the one before opens an inner list.

    So does a contents entry whose number has more parts.
    """
    edges: list[float] = []  # of the lists that are open
    depth = -1
    for passage in passages:
        left = passage.blocks[0]["x0"]
        if edges and abs(left - edges[-1]) > SETTINGS.column:  # it goes on at the same depth
            edges = [edge + left - edges[-1] for edge in edges]
        edges = [*(edge for edge in edges if edge < left - SETTINGS.indent), left]
        inner = wording.numbering(passage.text)[1] - 1 if passage.label == "toc_entry" else 0
        depth = min(max(len(edges) - 1, inner), depth + 1)
        yield "    " * depth + _list_item(passage)


def _list_item(passage: _Passage) -> str:
    text, marker = passage.text, wording.LIST_MARKER.match(passage.text)
    if passage.label == "toc_entry":
        return f"- {as_paragraph(wording.LEADERS.sub(' ', text))}"
    if marker and marker["bullet"]:
        return f"- {as_paragraph(text[marker.end() :])}"
    if marker and marker["count"].isdigit():
        return f"{marker['count']}. {as_paragraph(text[marker.end() :])}"
    return f"- {as_paragraph(text if marker else _ODD_BULLET.sub('', text))}"


def _fenced(
    blocks: list[dict[str, Any]], pages: dict[int, Any], words_on: Callable[[int], Words]
) -> str:
    """Blocks of code, with the rows and the indents that their words have on the page."""
    rows: list[str] = []
    for page_id, own in groupby(blocks, lambda block: block["page_id"]):
        size, on_page = (pages[page_id]["width"], pages[page_id]["height"]), list(own)
        for block in on_page:
            box = Box(*(block[edge] for edge in Box._fields)).scaled(*size)
            lefts = (each["x0"] for each in on_page if block["x0"] - each["x0"] < SETTINGS.column)
            words = words_on(page_id).where(centres_in(words_on(page_id).boxes, box))
            rows += [*(_code_rows(words, min(lefts) * size[0]) or [block["text"]]), ""]
    code = "\n".join(rows)
    fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(code))])
    return f"{fence}\n{code}{fence}"


def _code_rows(words: Words, left: float) -> list[str]:
    if not (lines := [line for line in find_lines(words) if line.text]):
        return []
    pitch = max(1.0, float(np.median([line.box.width / len(line.text) for line in lines])))
    rows = []
    for row in in_rows(lines):
        text = ""
        for line in row:
            text = (text and f"{text} ").ljust(round((line.box.x0 - left) / pitch)) + line.text
        rows.append(text)
    return rows
