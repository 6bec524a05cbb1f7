"""The demo's sample: an office's examples and incoming scans, and a journal's papers."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from docdb.sample.forms import Form
from docdb.sample.forms_invoices import invoice, letter
from docdb.sample.papers import make_paper
from docdb.sample.papers_style import JOURNAL
from docdb.sample.scanning import Scanner

FORMS = (Form(1), Form(1, edition=2025), Form(2, page_count=2), Form(3))  # the first two are twins
_UNREGISTERED = Form(4)
_SELLER = 1
INVOICES = invoice(_SELLER, 0).template
_PAPERS = 24
_KNOWN_TRACKS = 22  # the others are left to `predict`
_FAULTS = {7: ["no_abstract"], 15: ["no_references"]}  # by paper, for `check` to find


@dataclass
class Office:
    """Its files, and the template of each scan's pages; None is a page of no known form."""

    examples: Path
    scans: Path
    papers: Path
    properties: Path  # a spreadsheet about the papers
    truth: dict[tuple[str, int], str | None] = field(default_factory=dict)

    def scan(self, suffix: str, *filings: tuple[str | None, bytes]) -> None:
        """Feed filings, each with its template, through a worn scanner into one file."""
        number = len(self.truth) + 1
        scanner = replace(Scanner.worn(number, turned=number % 4 == 0), dpi=200)
        pages = [(template, page) for template, pdf in filings for page in scanner.scan(pdf)]
        file = scanner.save([page for _, page in pages], self.scans / f"scan-{number:03}{suffix}")
        self.truth |= {(file.name, n): template for n, (template, _) in enumerate(pages, start=1)}


def make_office(folder: Path) -> Office:
    """Write the sample into `folder`. It is the same each time."""
    office = Office(folder / "examples", folder / "scans", folder / "papers", folder / "papers.csv")
    seller = office.examples / INVOICES
    for each in (seller, office.scans, office.papers):
        each.mkdir(parents=True)

    for form in FORMS:
        (office.examples / f"{form.name}.pdf").write_bytes(form.blank(fillable=True))
    for seed in (0, 1):
        Scanner.worn(seed).scan_to(invoice(_SELLER, seed).pdf, seller / f"{seed}.pdf")

    for seed, form in enumerate(FORMS * 2):
        filing = form.fill(seed, handwriting=0.1)
        office.scan(".jpg" if form.page_count == 1 else ".pdf", (form.name, filing.pdf))
    office.scan(".pdf", *((form.name, form.fill(20).pdf) for form in FORMS[1:]), (None, letter(0)))
    for seed in range(2, 5):
        office.scan(".pdf", (INVOICES, invoice(_SELLER, seed).pdf))
        office.scan(".jpg", (None, _UNREGISTERED.fill(seed).pdf))

    lines = ["file,track,year"]
    for seed in range(_PAPERS):
        is_invited = seed % 2 == 0  # and so it ends with biographies, for `contrast` to find
        style = replace(JOURNAL, has_biographies=is_invited)
        paper = make_paper(seed, style, faults=_FAULTS.get(seed, ()))
        paper.save(office.papers)
        track = "" if seed >= _KNOWN_TRACKS else "invited" if is_invited else "submitted"
        lines.append(f"{paper.name},{track},{2023 + seed // 12}")
    office.properties.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return office
