"""Small invoices in the layouts of several senders, with their truth."""

import io
import random
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate, Table

from docdb.fields.spans.phrases import PhrasedPage
from docdb.reading.files import open_file
from docdb.reading.pdf.content import PdfContent
from docdb.reading.pose import Pose

# Its name, its captions for the number, the date and the total, and its table's heads.
SENDERS = [
    ("Hale Equipment Ltd", "Invoice no.", "Invoice date", "Total", "Description|Qty|Price|Amount"),
    ("Norrby Paper Co", "Invoice #", "Date", "Amount due", "Item|Quantity|Unit price|Total"),
    ("Quill Brothers LLC", "Bill No:", "Issued:", "Grand total", "Service|Hours|Rate|Amount"),
    ("Ostrava Tools Inc", "Invoice number", "Dated", "Total due", "Product|Units|Each|Line total"),
]
STREETS = ["Mill Road, Leeds", "Harbour Lane, Cork", "Station Street, Perth", "Elm Avenue, Tulsa"]
GOODS = ["Copper wire", "Cash box", "Total care plan", "Toner", "Shipping crate", "Oak shelf 80 cm"]


@dataclass(frozen=True)
class Bill:
    pdf: bytes
    seller: str
    number: str
    date: date
    customer: str
    items: list[tuple[str, int, Decimal, Decimal]]
    tax: Decimal
    total: Decimal

    @property
    def pages(self):
        return pages_of(self.pdf)


def pages_of(pdf):
    with open_file(io.BytesIO(pdf)) as pages:
        return [PhrasedPage(PdfContent(e).words(Pose()), e.width, e.height) for e in pages]


def written(*lines):
    """A page with a line for each list of (x, text)."""
    canvas = Canvas(io.BytesIO())
    for number, line in enumerate(lines):
        for x, text in line:
            canvas.drawString(x, 780 - 16 * number, text)
    return canvas.getpdfdata()


def bill(sender, seed, count=3, a_page=12, error=0, total_caption=None):
    """`error` is added to the printed total. Later pages repeat the head and carry a sum."""
    draw = random.Random(f"{sender} {seed}")
    seller, number_caption, date_caption, own_caption, heads = SENDERS[sender]
    day = date(2024, 1, 1) + timedelta(draw.randrange(300))
    number, customer = f"A-{draw.randrange(10**4, 10**5)}", draw.choice(["Ada Lund", "Hugo Berg"])
    prices = [(draw.randint(1, 9), Decimal(draw.randrange(100, 90000)) / 100) for _ in range(count)]
    items = [(draw.choice(GOODS), many, price, many * price) for many, price in prices]
    net = sum(item[3] for item in items)
    tax = (net / 5).quantize(Decimal("0.01"))
    canvas, x = Canvas(io.BytesIO()), 330 + 20 * sender

    def row(y, first, *figures):
        canvas.drawString(60, y, first)
        for right, figure in zip((360, 440, 530)[-len(figures) :], figures, strict=True):
            canvas.drawRightString(
                right, y, figure if isinstance(figure, str) else f"{figure:,.2f}"
            )

    canvas.setFont("Helvetica-Bold", 16)
    canvas.drawString(60, 790, seller)
    canvas.setFont("Helvetica", 10)
    canvas.drawString(60, 774, f"{sender + 3} {STREETS[sender]}")
    facts = [(number_caption, number), (date_caption, f"{day:%d/%m/%Y}")]
    facts += [("Due date", f"{day + timedelta(30):%d/%m/%Y}"), ("Customer", customer)]
    for at, (caption, value) in enumerate(facts):
        canvas.drawString(x, 740 - 15 * at, caption)
        canvas.drawString(x + 90, 740 - 15 * at, value)
    y = 0
    for start in range(0, count, a_page):
        if start:
            row(y - 16, "Carried forward", carried := sum(item[3] for item in items[:start]))
            canvas.showPage()
            canvas.setFont("Helvetica", 10)
        row(y := 640, *heads.split("|"))
        if start:
            row(y := y - 16, "Brought forward", carried)
        for text, many, *amounts in items[start : start + a_page]:
            row(y := y - 16, text, str(many), *amounts)
    sums = ("Subtotal", net), ("VAT 20%", tax), (total_caption or own_caption, net + tax + error)
    for caption, amount in sums:
        canvas.drawString(360, y := y - 20, caption)
        row(y, "", amount)
    return Bill(canvas.getpdfdata(), seller, number, day, customer, items, tax, net + tax + error)


def ruled_bill(items):
    """Descriptions of several lines, with their amounts in the middle of their cells."""
    rows = [["Description", "Qty", "Amount"], *([text, "1", amount] for text, amount in items)]
    table = Table(
        rows,
        [250, 60, 90],
        style=[("GRID", (0, 0), (-1, -1), 0.5, "black"), ("VALIGN", (0, 0), (-1, -1), "MIDDLE")],
    )
    SimpleDocTemplate(stream := io.BytesIO()).build([table])
    return stream.getvalue()
