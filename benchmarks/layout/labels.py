"""Page understanding, measured on what `ingest` stores.

Quality is taken on the held-out half of each real set (see `sets.py`). Figures, tables and
captions count as found at an IoU of 0.6. Titles and abstracts are right if 85% of their words
agree with the publisher's record. DocBank is scored by the area of its tokens and HRDoc by its
lines, as macro F1 over the labels that they share with docdb. HRDoc's images are too coarse for
OCR, so they are ingested over the text of their lines. Learning is measured on generated letters
and invoices. Speed is that of the whole command with no templates, start-up and storing included.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure, scratch_database
from benchmarks.layout import sets
from benchmarks.layout.learning import learning_figures
from benchmarks.layout.speed import digital_figures, scanned_figures
from docdb.api import Database
from docdb.sample.papers import make_paper

_MISRECORDED = {("bielza97a", "abstract")}  # the record holds another paper's


def figures(data: Path) -> Iterator[Figure]:
    with scratch_database() as db, tempfile.TemporaryDirectory() as folder:
        yield from digital_figures(db, data / "papers/juliacon")
        yield from scanned_figures(db, data / "formats")
        yield from _floats(db, data / "layout/icml", Path(folder))
        yield from _front_matter(db, data, Path(folder))
        yield _docbank(db, data / "layout/docbank")
        yield _hrdoc(db, data / "layout/hrdoc", Path(folder))
        yield from learning_figures(db)


def _floats(db: Database, icml: Path, scratch: Path) -> Iterator[Figure]:
    papers = sets.held_out(icml.glob("*.pdf"))
    scans = [sets.rasterise(paper, scratch / f"{paper.stem}.tif") for paper in papers]
    for name, files in (("", papers), (", at 200 dpi in black and white", scans)):
        db.ingest(files)
        right = wrong = 0
        for file in files:
            truth = list(sets.icml_floats(icml, file.stem))
            missed, excess = sets.unmatched_floats(truth, sets.blocks_of(db, file.name))
            right, wrong = right + len(truth) - len(missed), wrong + len(missed) + len(excess)
        yield Figure(
            f"ICML figures, tables and captions{name}: F1", 2 * right / (2 * right + wrong)
        )


def _front_matter(db: Database, data: Path, scratch: Path) -> Iterator[Figure]:
    papers = sets.held_out([*data.glob("papers/*/*.pdf"), *data.glob("layout/icml/*.pdf")])
    db.ingest(papers)
    real = [
        sets.says(sets.blocks_of(db, paper.name), label, truth)
        for paper in papers
        for record in set(paper.parent.glob(f"{paper.stem}.*")) - {paper}
        for label in ("title", "abstract")
        if (truth := sets.stated(record, label)) and (paper.stem, label) not in _MISRECORDED
    ]
    yield Figure("Titles and abstracts right, real papers", 100 * sum(real) / len(real), "%")
    samples = [make_paper(seed, sections=2) for seed in range(1000, 1060)]
    db.ingest([sample.save(scratch) for sample in samples])
    made = [
        sets.says(sets.blocks_of(db, sample.name), label, sample.text_of(label))
        for sample in samples
        for label in ("title", "abstract")
    ]
    yield Figure(
        "Titles and abstracts right, new generated styles", 100 * sum(made) / len(made), "%"
    )


def _docbank(db: Database, folder: Path) -> Figure:
    sources = {each: sets.docbank_source(each)[0] for each in sets.held_out(folder.glob("*.txt"))}
    db.ingest(list(sources.values()))
    pairs = [
        pair
        for labelled, source in sources.items()
        for pair in sets.docbank_pairs(
            sets.docbank_tokens(labelled), sets.blocks_of(db, source.name)
        )
    ]
    return Figure("DocBank: macro F1", sets.macro_f1(pairs))


def _hrdoc(db: Database, folder: Path, scratch: Path) -> Figure:
    chosen = sets.held_out(folder.glob("*.json"))
    sources = {each: sets.hrdoc_as_pdf(each, scratch / f"{each.stem}.pdf") for each in chosen}
    db.ingest(list(sources.values()), ocr=False)
    pairs = [
        pair
        for labelled, source in sources.items()
        for pair in sets.hrdoc_pairs(sets.hrdoc_lines(labelled), sets.blocks_of(db, source.name))
    ]
    return Figure("HRDoc: macro F1", sets.macro_f1(pairs))
