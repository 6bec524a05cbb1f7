"""Seeded forms whose truth is known: blank, fillable or filled in, and in several editions."""

import io
from dataclasses import dataclass, replace
from random import Random

from reportlab.pdfgen.canvas import Canvas

from docdb.sample.forms_filling import Clerk, Field, Filing
from docdb.sample.forms_printing import Printer
from docdb.sample.forms_wording import PURPOSES, SUBJECTS


@dataclass(frozen=True)
class Form:
    """One printed form. The seed decides all of its looks.

    Forms that differ only in `edition` are near twins: the year in the heading and the foot of the
    first page is all that tells them apart, and their later pages are the same.
    """

    seed: int
    page_count: int = 1
    edition: int = 2024

    @property
    def title(self) -> str:
        random = Random(f"title {self.seed}")
        return " ".join([*random.sample(SUBJECTS, 2), random.choice(PURPOSES)]).title()

    @property
    def name(self) -> str:
        return f"{self.title.lower().replace(' ', '_')}_{self.edition}"

    @property
    def fields(self) -> tuple[Field, ...]:
        return self._print()[1]

    def twin(self, edition: int) -> "Form":
        return replace(self, edition=edition)

    def blank(self, fillable: bool = False) -> bytes:
        """The empty form as a PDF; `fillable` gives it a form field for each of its fields."""
        return self._print(fillable=fillable)[0]

    def fill(self, seed: int, handwriting: float = 0.0, stamps: float = 0.5) -> Filing:
        """The form filled in: `handwriting` is a share of its values, `stamps` of its pages."""
        clerk = Clerk(f"{self.seed} {self.edition} {seed}", handwriting, stamps)
        return clerk.filing(self.name, *self._print(clerk))

    def _print(
        self, clerk: Clerk | None = None, fillable: bool = False
    ) -> tuple[bytes, tuple[Field, ...]]:
        stream = io.BytesIO()
        canvas = Canvas(stream, invariant=True)
        printer = Printer(canvas, self.seed, fillable)
        for number in range(1, self.page_count + 1):
            fields = printer.print_page(number, self.title, self.edition)
            if clerk:
                clerk.fill_page(canvas, printer.size, fields)
            canvas.showPage()
        canvas.save()
        return stream.getvalue(), tuple(printer.fields)
