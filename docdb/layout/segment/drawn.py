"""Blocks whose boxes a person drew, and what is left of the page around them."""

from dataclasses import dataclass, replace

import numpy as np

from docdb.box import Box
from docdb.layout.blocks import KIND_MEASURES, Block, Measures
from docdb.layout.geometry import areas, as_array, best_covering, centres_in, shared_areas
from docdb.layout.lines import find_lines
from docdb.layout.pieces import Kind, Piece
from docdb.layout.segment.segmentation import segment
from docdb.reading.words import Words
from docdb.text.spelling import compounds_among


@dataclass(frozen=True)
class Drawing:
    """A page to draw on: its words, the blocks that were found there, and its size in points."""

    words: Words
    found: list[Block]
    size: tuple[float, float]

    def block(self, box: Box, text: str | None) -> Block:
        """The block for a drawn box, measured from what lies in it. A given text is kept."""
        lines = find_lines(self.words.where(self._inside([box])))
        kind = Kind.TEXT if lines or text else Kind.GRAPHIC
        piece = Piece.merged(kind, [Piece(kind, box.scaled(*self.size), lines)])
        block = Block.of(piece, *self.size, compounds_among(self.words.texts))
        if text and not lines:
            block = replace(block, measures=Measures(rows=1, letters=len(text), plain=1))
        (at,) = best_covering(as_array([box]), as_array(each.box for each in self.found))
        if at is not None:  # it is of the kind that segmentation took that place for
            kinds = {name: getattr(self.found[at].measures, name) for name in KIND_MEASURES}
            measures = block.measures._replace(**kinds)
            block = replace(block, block_type=self.found[at].block_type, measures=measures)
        return replace(block, box=box, text=block.text if text is None else text)

    def around(self, drawn: list[Box]) -> tuple[list[bool], list[Block]]:
        """Which found blocks stay as they are, and new blocks for the others' uncovered words."""
        boxes, is_taken = as_array(block.box for block in self.found), self._inside(drawn)
        is_covered = shared_areas(boxes, as_array(drawn)).sum(axis=1) > areas(boxes) / 2
        stays = [
            not (covered or (is_taken & self._inside([block.box])).any())
            for block, covered in zip(self.found, is_covered, strict=True)
        ]
        kept = [block.box for block, stay in zip(self.found, stays, strict=True) if stay]
        return stays, segment(self.words.where(~is_taken & ~self._inside(kept)), [], *self.size)

    def _inside(self, boxes: list[Box]) -> np.ndarray:
        inside = np.zeros(len(self.words), bool)
        for box in boxes:
            inside |= centres_in(self.words.boxes, box.scaled(*self.size))
        return inside
