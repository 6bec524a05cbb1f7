"""The rows that verbs return, as text, as a file and as a pandas frame."""

import importlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from docdb import db
from docdb.db.formats import as_csv, as_json
from docdb.errors import UsageError
from docdb.output_files import written_whole


class Rows(list[dict[str, Any]]):
    """A list of dicts that knows its columns even when empty."""

    def __init__(
        self, rows: Iterable[dict[str, Any]] = (), columns: Iterable[str] | None = None
    ) -> None:
        super().__init__(rows)
        self.columns = list(columns if columns is not None else self[0] if self else ())
        self.brief = self.columns  # those that a table has room for; CSV and JSON give all
        self.summary: Rows | None = None  # what a table shows instead, where the rows are too fine

    @classmethod
    def of(cls, columns: Iterable[str], rows: Iterable[Sequence[Any]]) -> Self:
        """From tuples. A repeated column name gets a number, so that no value is lost."""
        names: list[str] = []
        for name in columns:
            unique, count = name, 1
            while unique in names:
                count += 1
                unique = f"{name}_{count}"
            names.append(unique)
        return cls((dict(zip(names, row, strict=True)) for row in rows), names)

    def as_csv(self) -> str:
        """CSV with a header, in which no text can run as a spreadsheet's formula."""
        return as_csv(self._grid())

    def as_json(self) -> str:
        """One array of objects, an object a line."""
        return "[" + ",\n ".join(map(as_json, self)) + "]\n"

    def as_frame(self) -> Any:
        """A pandas frame, which has the columns even if there are no rows."""
        try:
            pandas = importlib.import_module("pandas")
        except ModuleNotFoundError:
            raise UsageError("A frame needs pandas: run `pip install pandas`.") from None
        return pandas.DataFrame(self, columns=self.columns)

    def write(self, file: str | Path) -> None:
        """Write a workbook if the name ends in .xlsx, and else CSV; whole or not at all."""
        write_sheets(file, {"docdb": self._grid()})

    def _grid(self) -> list[Sequence[Any]]:
        return [self.columns, *([row[name] for name in self.columns] for row in self)]


def write_sheets(file: str | Path, sheets: Mapping[str, Sequence[Sequence[Any]]]) -> None:
    """Write grids of values by their titles, as `Rows.write` does. CSV holds one grid."""
    suffix = Path(file).suffix.lower()
    if suffix in (".xls", ".xlsm", ".ods", ".json", ".parquet"):
        raise UsageError(f"docdb writes no {suffix} here: end the name in .csv or .xlsx.")
    if suffix != ".xlsx" and len(sheets) > 1:
        raise UsageError(f"A CSV file holds one table, not {len(sheets)}: end the name in .xlsx.")
    if suffix == ".xlsx":
        content = db.workbooks.as_workbook(sheets)
    else:  # with a byte order mark, by which Excel knows UTF-8
        content = "".join(map(as_csv, sheets.values())).encode("utf-8-sig", "backslashreplace")
    with written_whole(file) as stream:
        stream.write(content)
