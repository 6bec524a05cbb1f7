"""Seeded documents with no fixed length: invoices, till receipts, and letters that are no form."""

import io
from random import Random

from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from docdb.sample.forms_filling import Field, Filing
from docdb.sample.forms_printing import FONTS
from docdb.sample.forms_wording import LAST_NAMES, SUBJECTS, TOWNS, day, person, sentence

LINE = 14  # points


class _Bill:
    """Writes a bill line by line, in the manner of one seller."""

    def __init__(self, seller: Random, size: tuple[float, float], margin: float) -> None:
        self.fields: list[Field] = []
        self.values: dict[str, str | bool] = {}
        self._stream = io.BytesIO()
        self._canvas = Canvas(self._stream, pagesize=size, invariant=True)
        self._size, self._left, self._right = size, margin, size[0] - margin
        self._font, self._bold = seller.choice(FONTS)
        self._y = size[1] - margin

    def prose(self, text: str, size: float = 9, bold: bool = False) -> None:
        font = self._bold if bold else self._font
        self._canvas.setFont(font, size)
        for line in simpleSplit(text, font, size, self._right - self._left):
            self._y -= size * 1.35
            self._canvas.drawString(self._left, self._y, line)

    def rule(self) -> None:
        self._y -= 8
        self._canvas.line(self._left, self._y, self._right, self._y)

    def entry(self, label: str, value: str, kind: str | None = None) -> None:
        self._y -= LINE
        self._canvas.setFont(self._bold if kind else self._font, 9)
        self._canvas.drawString(self._left if kind is None else self._right - 170, self._y, label)
        self._canvas.setFont(self._font, 9)
        self._canvas.drawRightString(self._right, self._y, value)
        if kind:
            (width, height), name = self._size, label.lower().replace(" ", "_")
            left, right = (self._right - 80) / width, (self._right + 3) / width
            box = (left, 1 - (self._y + 10) / height, right, 1 - (self._y - 4) / height)
            self.fields.append(Field(name, kind, 1, box))
            self.values[name] = value

    def filing(self, template: str) -> Filing:
        self._canvas.save()
        return Filing(template, self._stream.getvalue(), tuple(self.fields), self.values)


def invoice(seller_seed: int, seed: int, till: bool = False) -> Filing:
    """One seller's invoice, whose total moves with its length; with `till`, a narrow receipt."""
    seller, sale = Random(f"seller {seller_seed}"), Random(f"sale {seller_seed} {seed}")
    prices = [round(sale.uniform(1, 90), 2) for _ in range(sale.randint(2, 14))]
    size = (226.0, 340.0 + LINE * len(prices)) if till else A4
    bill = _Bill(seller, size, 14 if till else seller.uniform(45, 80))
    name = f"{seller.choice(LAST_NAMES)} {seller.choice(SUBJECTS).title()}"
    bill.prose(f"{name} Ltd", 12 if till else 20, bold=True)
    bill.prose(f"{seller.randint(1, 99)} {seller.choice(TOWNS)} Road, {seller.choice(TOWNS)}")
    bill.prose(f"Tel {seller.randrange(10**9):09}  Tax ID {seller.randrange(10**7):07}")
    bill.prose(sentence(seller, 10 if till else 40))
    bill.rule()
    bill.entry("Invoice number", str(sale.randint(10000, 99999)), "text")
    bill.entry("Invoice date", day(sale), "date")
    bill.rule()
    for price in prices:
        bill.entry(" ".join(sale.sample(SUBJECTS, 2)).capitalize(), f"{price:.2f}")
    bill.rule()
    bill.entry("Total due", f"{sum(prices):.2f}", "number")
    bill.rule()
    bill.prose(sentence(seller, 14 if till else 50))
    return bill.filing(f"{name.lower().replace(' ', '_')}_{'receipt' if till else 'invoice'}")


def letter(seed: int) -> bytes:
    """A one-page letter, as a PDF: an attachment, or a page that nobody registered."""
    random = Random(f"letter {seed}")
    page = _Bill(random, A4, random.uniform(60, 90))
    page.prose(f"{random.choice(TOWNS)}, {day(random)}", 11)
    page.prose(f"Dear {person(random)},", 11)
    for _ in range(random.randint(3, 6)):
        page.prose(" ".join(sentence(random, 13) for _ in range(random.randint(2, 4))), 11)
    page.prose(person(random), 11, bold=True)
    return page.filing("").pdf
