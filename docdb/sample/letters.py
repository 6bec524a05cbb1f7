"""Business letters and invoices whose blocks have labels of their own, to be learned."""

from random import Random

from reportlab.pdfgen.canvas import Canvas

from docdb.sample.papers_style import HELVETICA, TIMES
from docdb.sample.prose import Writer
from docdb.sample.typesetting import Format, LabelledPdf, Sheets


def _logo(canvas: Canvas, x: float, y: float) -> None:
    canvas.setFillColorRGB(0.1, 0.3, 0.5)
    canvas.circle(x + 20, y + 20, 20, fill=1)
    canvas.rect(x + 30, y, 30, 18, fill=1)


class _Stationery:
    """One page from one sender. `house` seeds the sender's habits, `random` what varies."""

    def __init__(self, house: Random, random: Random) -> None:
        self.house, self.random, self.writer = house, random, Writer(random)
        self.sheets = Sheets(*house.choice([(612, 792), (595, 842)]))
        self.family, self.size = house.choice([TIMES, HELVETICA]), house.choice([10, 11, 12])
        self.margin, self.y = house.uniform(55, 85), house.uniform(45, 70)
        self.width = self.sheets.width - 2 * self.margin
        self.company = Writer(house).company()

    def put(
        self, label: str, text: str, align: str = "left", scale: float = 1, bold: bool = False
    ) -> None:
        runs = [(text, self.family.bold if bold else self.family.plain)]
        form = Format(self.size * scale, align)
        self.y = self.sheets.write(label, runs, form, self.margin, self.y, self.width) + self.size

    def skip(self, least: float, most: float) -> None:
        self.y += self.random.uniform(least, most)

    def head(self) -> None:
        """The sender's address, perhaps beside a logo."""
        house, writer = self.house, Writer(self.house)
        align = house.choice(["left", "right", "centre"])
        if house.random() < 0.4:
            x = self.margin + (self.width - 60 if align == "left" else 0)
            self.sheets.draw("logo", _logo, x, self.y, 60, 40)
        self.put(
            "sender",
            f"{self.company}\n{writer.street()}\n{writer.town()}\n{writer.email()}",
            align,
            0.9,
        )
        if house.random() < 0.4:
            self.sheets.rule(self.margin, self.y, self.width)
        self.skip(15, 35)

    def recipient(self, *lead: str) -> None:
        writer = self.writer
        lines = [*lead, writer.person(), *[writer.company()] * self.random.randint(0, 1)]
        town = f"{writer.town()} {self.random.randint(10000, 99999)}"
        self.put("recipient", "\n".join([*lines, writer.street(), town]))
        self.skip(4, 20)

    def foot(self) -> None:
        self.y = self.sheets.height - 55
        number = self.house.randint(10**6, 10**7)
        self.put(
            "footer", f"{self.company}, registered office, company no. {number}", "centre", 0.75
        )


def make_letter(seed: int, house: int | None = None) -> LabelledPdf:
    """A letter; those of one `house` share their stationery. By default each has its own."""
    page = _Stationery(
        Random(f"house {seed if house is None else house}"), Random(f"letter {seed}")
    )
    random, writer, habit = page.random, page.writer, page.house.choice
    page.head()
    steps = [page.recipient, lambda: page.put("date", writer.date(), habit(["left", "right"]))]
    for step in page.house.sample(steps, 2):
        step()
    page.put(
        "subject", f"{habit(['Re:', 'Subject:'])} {writer.heading(2)}", bold=habit([True, False])
    )
    page.put("salutation", f"Dear {random.choice(['Mr', 'Ms', 'Dr'])} {writer.surname()},")
    align = habit(["left", "justify"])
    for _ in range(random.randint(2, 4)):
        page.put("message", writer.sentences(2, 4), align)
    page.put("closing", random.choice(["Yours sincerely,", "Yours faithfully,", "Kind regards,"]))
    page.skip(15, 30)
    page.put("signature", f"{writer.person()}\n{random.choice(['Director', 'Secretary', 'Sales'])}")
    page.foot()
    return page.sheets.finish(f"letter-{seed:03}.pdf")


def make_invoice(seed: int, house: int | None = None) -> LabelledPdf:
    """An invoice with a table of any length; `house` as for letters."""
    page = _Stationery(
        Random(f"house {seed if house is None else house}"), Random(f"invoice {seed}")
    )
    random, writer, habit = page.random, page.writer, page.house.choice
    page.head()
    page.put(
        "document_kind", habit(["INVOICE", "Invoice"]), habit(["left", "centre"]), 1.8, bold=True
    )
    number = f"Invoice {habit(['no.', 'number:'])} {random.randint(1000, 99999)}"
    page.put("invoice_details", f"{number}\nDate: {writer.date()}", habit(["left", "right"]))
    page.recipient(habit(["Bill to:", "Customer:"]))
    total = _items(page, has_rules=habit([True, True, False]))
    page.put("total", f"Total {habit(['due', 'amount'])}: {total:.2f}", "right", bold=True)
    page.skip(10, 40)
    page.put(
        "terms", f"Payment is due within {random.choice([14, 30])} days. {writer.sentences(0, 2)}"
    )
    page.foot()
    return page.sheets.finish(f"invoice-{seed:03}.pdf")


def _items(page: _Stationery, has_rules: bool) -> float:
    """Set the table of items. Returns their total."""
    random, size, width = page.random, page.size, page.width
    items = [
        (page.writer.phrase(), random.randint(1, 9), random.uniform(5, 400))
        for _ in range(random.randint(3, 10))
    ]
    rows = [("Description", "Quantity", "Price", "Amount")]
    rows += [
        (name, str(count), f"{price:.2f}", f"{count * price:.2f}") for name, count, price in items
    ]
    pitch = 1.6 * size
    height = pitch * len(rows)

    def draw(canvas: Canvas, x: float, y: float) -> None:
        for row, (name, *numbers) in enumerate(rows):
            baseline = y + height - (row + 0.7) * pitch
            canvas.setFont(page.family.plain if row else page.family.bold, size)
            canvas.drawString(x, baseline, name)
            for share, number in zip((0.55, 0.78, 1), numbers, strict=True):
                canvas.drawRightString(x + share * width, baseline, number)
        if has_rules:
            canvas.lines(
                [(x, y + level, x + width, y + level) for level in (0, height - pitch, height)]
            )

    page.sheets.draw("items", draw, page.margin, page.y, width, height)
    page.y += height + 1.5 * size
    return sum(count * price for _, count, price in items)
