"""Prints every figure beside its peer's, as the tables of docs/benchmarks.md."""

import argparse
import compileall
import importlib
from pathlib import Path

import docdb
from benchmarks.figure import Figure

AREAS = (
    *("forms.identifying", "forms.draws", "forms.discovery", "forms.batches"),
    *("reading", "layout.labels", "layout.outline", "tables.cells"),
    *("fields.boxes", "fields.learning", "mining.rules", "mining.findings", "mining.subgroups"),
    *("ingest", "dashboard.clicks", "doors"),
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real documents")
    parser.add_argument("--only", choices=AREAS, action="append", help="one area; repeatable")
    parser.add_argument(
        "--sizes", choices=("usual", "large", "both"), default="both", help="which runs to make"
    )
    options = parser.parse_args()
    compileall.compile_dir(Path(docdb.__file__).parent, quiet=1)  # as pip has done for the peers
    functions = {"usual": ["figures"], "large": ["scale_figures"]}
    for area in options.only or AREAS:
        module = importlib.import_module(f"benchmarks.{area}")
        print(f"\n## {area}\n")
        if area == "doors":  # which has sizes in place of a peer
            print(*module.table(), sep="\n")
            continue
        print("| Figure | docdb | Peer | docdb / peer |\n|---|--:|---|--:|")
        for name in functions.get(options.sizes, ["figures", "scale_figures"]):
            if measure := getattr(module, name, None):
                for figure in measure(options.data.resolve()):
                    print(_row(figure), flush=True)


def _row(figure: Figure) -> str:
    peer = ratio = ""
    if figure.peer_value is not None:
        peer = f"{figure.peer}: {_amount(figure.peer_value, figure.unit)}"
        ratio = _amount(figure.value / figure.peer_value, "") if figure.peer_value else ""
    return f"| {figure.name} | {_amount(figure.value, figure.unit)} | {peer} | {ratio} |"


def _amount(value: float, unit: str) -> str:
    number = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    return f"{number}{'' if unit in ('', '%') else ' '}{unit}"


if __name__ == "__main__":
    main()
