"""Tables and progress bars."""

from collections.abc import Iterable, Sequence

from rich import box
from rich import progress as columns
from rich.console import Console
from rich.table import Table
from rich.text import Text


def print_table(heads: Iterable[tuple[str, bool]], rows: Iterable[Sequence[str]]) -> None:
    """Print rows wrapped to the terminal. Each head says whether its column holds numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, is_numeric in heads:
        table.add_column(Text(name), justify="right" if is_numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    Console().print(table)


def new_bar() -> columns.Progress:
    """A running progress bar on stderr."""
    bar = columns.Progress(
        columns.TextColumn("{task.description}", markup=False),
        columns.BarColumn(),
        columns.MofNCompleteColumn(),
        columns.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    bar.start()
    return bar
