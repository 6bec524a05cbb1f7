"""Fits the shipped label model to generated documents: `python -m docdb.sample.label_model`."""

import io
import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

from docdb.layout import wording
from docdb.layout.analysis import analyse_page
from docdb.layout.blocks import Block
from docdb.layout.geometry import as_array, best_covering
from docdb.layout.labelling.cues import BEARINGS
from docdb.layout.labelling.default_model import MODEL_FILE, PRIOR, cue_rows, softmax
from docdb.layout.outline.document import Document
from docdb.layout.outline.outline import Outline
from docdb.reading.files import open_file
from docdb.sample.letters import make_invoice, make_letter
from docdb.sample.papers import FAULTS, make_paper
from docdb.sample.reports import make_report
from docdb.sample.typesetting import LabelledPdf


@dataclass(frozen=True)
class Recipe:
    papers: int = 240  # each in a style of its own; more change nothing on real papers
    reports: int = 60  # with manuals and minutes
    others: int = 40  # letters, and as many invoices: they teach what is no article
    expected_weight: float = 8.0  # log odds that a cue has where no example speaks
    pull: float = 0.5  # towards that weight, in blocks
    damping: float = 0.9  # power of a pattern's count: generated blocks repeat each other
    size_noise: float = 0.035  # relative error of font sizes that are measured on a scan


RECIPE = Recipe()
# What the default hierarchy makes of letters and invoices; all else in them is a paragraph.
_KNOWN_AS = {
    "subject": "title",
    "document_kind": "title",
    "items": "table",
    "footer": "running_head",
    "logo": "undefined",
    "undefined": "undefined",
}

Example = tuple[Document, np.ndarray]


def analysed(sample: LabelledPdf) -> Example:
    """A generated document as docdb segments it, and the true label of each block."""
    with open_file(io.BytesIO(sample.pdf)) as pages:
        found = [analyse_page(page, use_ocr=False).blocks for page in pages]
    labels = []
    for number, blocks in enumerate(found, 1):
        truth = [block for block in sample.blocks if block.page_number == number]
        covering = best_covering(as_array(b.box for b in blocks), as_array(t.box for t in truth))
        for block, at in zip(blocks, covering, strict=True):
            has_none = block.measures.is_line or wording.ADDRESSES_ALONE.fullmatch(block.text)
            labels.append("undefined" if at is None or has_none else truth[at].label)
    numbers = np.repeat(np.arange(len(found)) + 1, [len(blocks) for blocks in found])
    return Document([b for blocks in found for b in blocks], numbers, len(found)), np.array(labels)


def examples(recipe: Recipe = RECIPE) -> Iterator[Example]:
    for seed in range(recipe.papers):
        faults = [FAULTS[seed // 8 % len(FAULTS)]] if seed % 8 == 0 else []
        yield analysed(make_paper(seed, sections=3, faults=faults))
    yield from (analysed(make_report(seed)) for seed in range(recipe.reports))
    for seed in range(recipe.others):
        for document, labels in (analysed(make_letter(seed)), analysed(make_invoice(seed))):
            yield document, np.array([_KNOWN_AS.get(label, "paragraph") for label in labels])


def fitted(originals: list[Example], recipe: Recipe = RECIPE) -> dict[str, dict[str, float]]:
    """Multinomial logistic regression, in which each weight keeps the sign that its cue has."""
    random = np.random.default_rng(0)
    varied = [each for example in originals for each in _variations(example, random, recipe)]
    found = [cue_rows(Outline(document)) for document, _ in varied]
    names, labels = found[0][0], list(BEARINGS)
    rows, pattern_of = np.unique(
        np.vstack([rows for _, rows in found]), axis=0, return_inverse=True
    )
    counts = np.zeros((len(rows), len(labels)))
    for pattern, label in zip(
        pattern_of, np.concatenate([each for _, each in varied]), strict=True
    ):
        counts[pattern, labels.index(label)] += 1
    signs = np.zeros((len(names), len(labels)))
    for column, cues in enumerate(BEARINGS.values()):
        for cue in cues.split():
            signs[names.index(cue.lstrip("-")), column] = -1 if cue[0] == "-" else 1
    signs[names.index(PRIOR), 1:] = -1
    weights = _most_likely(rows, counts**recipe.damping, signs, recipe)
    return {
        label: {
            name: round(weight, 2) for name, weight in zip(names, column, strict=True) if weight
        }
        for label, column in zip(labels, weights.T.tolist(), strict=True)
    }


def _most_likely(
    rows: np.ndarray, counts: np.ndarray, signs: np.ndarray, recipe: Recipe
) -> np.ndarray:
    """The weights that best explain how often each pattern of cues had each label."""
    is_free = signs != 0

    def weights_of(sizes: np.ndarray) -> np.ndarray:
        weights = signs.copy()
        weights[is_free] *= sizes
        return weights

    def loss(sizes: np.ndarray) -> tuple[float, np.ndarray]:
        probabilities, drift = softmax(rows @ weights_of(sizes)), sizes - recipe.expected_weight
        slope = rows.T @ (probabilities * counts.sum(axis=1, keepdims=True) - counts) * signs
        misfit = -(counts * np.log(probabilities)).sum()
        return misfit + recipe.pull * drift @ drift / 2, slope[is_free] + recipe.pull * drift

    start = np.full(is_free.sum(), recipe.expected_weight)
    return weights_of(minimize(loss, start, jac=True, bounds=[(0, None)] * len(start)).x)


def _variations(example: Example, random: np.random.Generator, recipe: Recipe) -> Iterator[Example]:
    """A document as it is, as a scan shows it, and one of its pages alone."""
    document, labels = example
    yield example
    noise = random.normal(1, recipe.size_noise, len(document))
    yield replace(document, blocks=list(map(_as_scanned, document.blocks, noise))), labels
    if document.page_count > 1:
        page = document.page_slices[random.integers(len(document.page_slices))]
        yield Document(document.blocks[page], np.ones_like(document.pages[page]), 1), labels[page]


def _as_scanned(block: Block, noise: float) -> Block:
    measures = block.measures
    return replace(block, measures=measures._replace(size=measures.size * noise, italic=0, mono=0))


if __name__ == "__main__":
    MODEL_FILE.write_text(json.dumps(fitted(list(examples())), indent=2) + "\n", encoding="ascii")
