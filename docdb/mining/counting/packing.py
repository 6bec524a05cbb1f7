"""Packs the literals that hold in each embedding into layered bit strings.

Layer k of a string has a bit for the k-th embedding of each reference object, so the `|` of the
layers says which objects match. Most objects have one embedding and a few have dozens. To spare
the padding, objects are parted into segments, of 2^depth layers each.
"""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from docdb.mining.counting.embeddings import Embeddings
from docdb.mining.facts.chunks import Chunk
from docdb.mining.language.literals import LINK, Literal, ends_of, kind_of, property_of, variable_of
from docdb.mining.tuning import TUNING

_VARBIT_OID = 1562


@dataclass(frozen=True)
class Layout:
    """Where each embedding's bit lies in a row that holds all segments end to end."""

    slots: np.ndarray
    segments: list[tuple[int, slice]]  # a depth, and its bytes
    owners: list[np.ndarray]  # for each segment, whom its columns stand for

    @property
    def row_bytes(self) -> int:
        return self.segments[-1][1].stop


def lay_out(owners: np.ndarray) -> Layout:
    """`owners` says for each embedding what it counts towards: its reference, or its document."""
    order = np.argsort(owners, kind="stable")
    firsts = np.flatnonzero(np.diff(owners[order], prepend=-1))
    sizes = np.diff(firsts, append=len(owners))
    depths = _merged(np.ceil(np.log2(sizes)).astype(np.int64))
    columns, widths = np.empty_like(sizes), np.empty_like(sizes)
    segments, columns_of, start = [], [], 0
    for depth in np.unique(depths).tolist():
        members = np.flatnonzero(depths == depth)
        layer_bytes = (len(members) + 7) // 8  # PostgreSQL cuts bit strings fast only at bytes
        columns[members] = 8 * start + np.arange(len(members))
        widths[members] = 8 * layer_bytes
        columns_of.append(owners[order[firsts[members]]])
        segments.append((depth, slice(start, start := start + (layer_bytes << depth))))
    layers = np.arange(len(owners)) - np.repeat(firsts, sizes)
    slots = np.empty_like(order)
    slots[order] = np.repeat(columns, sizes) + layers * np.repeat(widths, sizes)
    return Layout(slots, segments, columns_of)


def tally(chunk: Chunk, objects: np.ndarray, property_count: int) -> np.ndarray:
    """In how many embeddings each property holds of one variable: no support can be higher."""
    uses = np.bincount(objects)
    distinct = np.flatnonzero(uses)
    properties, sizes = chunk.properties_of(distinct)
    return np.bincount(properties, np.repeat(uses[distinct], sizes), property_count)


class Packer:
    """Gives each of some literals a bit string, in their order."""

    def __init__(self, literals: Sequence[Literal], variables: int, property_count: int) -> None:
        self._count = len(literals)
        self._links = {}
        self._rows = np.full((variables, property_count), self._count)  # a spare row takes the rest
        for row, each in enumerate(literals):
            if kind_of(each) == LINK:
                self._links[row] = each
            else:
                self._rows[variable_of(each), property_of(each)] = row

    def pack(
        self, chunk: Chunk, embeddings: Embeddings, layout: Layout
    ) -> Iterator[tuple[int, bytes]]:
        """Each segment's depth, and its strings as a varbit[] in PostgreSQL's binary form."""
        width = layout.row_bytes
        matrix = np.zeros((self._count + 1, width), np.uint8)
        places, bits = layout.slots >> 3, (128 >> (layout.slots & 7)).astype(np.uint8)
        # No bit is set twice in a row that is kept, so adding is or-ing, which NumPy does faster.
        for row, link in self._links.items():
            holds = embeddings.hold(link)
            np.add.at(matrix[row], places[holds], bits[holds])
        for starts, objects in zip(self._rows * width, embeddings.objects, strict=True):
            for first in range(0, len(objects), TUNING.packing_step):
                step = slice(first, first + TUNING.packing_step)
                properties, sizes = chunk.properties_of(objects[step])
                cells = starts[properties] + np.repeat(places[step], sizes)
                np.add.at(matrix.reshape(-1), cells, np.repeat(bits[step], sizes))
        for depth, columns in layout.segments:
            yield depth, _varbit_array(matrix[:-1, columns])


def link_tallies(embeddings: Embeddings, links: Sequence[Literal]) -> np.ndarray:
    """Like `tally`, for links."""
    totals = np.zeros(len(links))
    anywhere = {pair: int(np.bitwise_or.reduce(each)) for pair, each in embeddings.masks.items()}
    for place, link in enumerate(links):
        earlier, variable, bit = ends_of(link)
        if anywhere[earlier, variable] >> bit & 1:
            totals[place] = np.count_nonzero(embeddings.hold(link))
    return totals


def _merged(depths: np.ndarray) -> np.ndarray:
    """Puts objects into the next deeper segment where their padding costs less than their own."""
    counts = np.bincount(depths).tolist()
    merged = list(range(len(counts)))
    deeper = merged[-1]
    for depth in reversed(range(deeper)):
        if counts[depth] * ((1 << deeper) - (1 << depth)) > TUNING.padding_bits:
            deeper = depth
        merged[depth] = deeper
    return np.array(merged)[depths]


def _varbit_array(matrix: np.ndarray) -> bytes:
    count, size = matrix.shape
    elements = np.empty((count, 8 + size), np.uint8)
    elements[:, :8] = np.frombuffer(struct.pack(">ii", 4 + size, 8 * size), np.uint8)
    elements[:, 8:] = matrix
    return struct.pack(">iiiii", 1, 0, _VARBIT_OID, count, 1) + elements.tobytes()
