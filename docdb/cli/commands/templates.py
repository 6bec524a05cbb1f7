"""The commands for templates, and `classify`."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from docdb.cli.command import command, group
from docdb.cli.options import Workers
from docdb.db.rows import Rows
from docdb.forms.paper.tuning import METHODS
from docdb.forms.paper.tuning import PaperTuning as Paper

if TYPE_CHECKING:
    from docdb.api import Database

app = typer.Typer()
template = group("Teach docdb your forms.")
app.add_typer(template, name="template")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The template's name.")]
Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A subfolder or a file for each form.")]
PageNumber = Annotated[int | None, typer.Option(metavar="N", help="Only this page of each file.")]
Password = Annotated[str | None, typer.Option(help="For PDFs that need one.")]

logger = logging.getLogger(__name__)


def _option(text: str) -> Any:
    return typer.Option(help=text)


@command(app)
def classify(
    db: Database,
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files or folders.")],
    page: PageNumber = None,
    method: Annotated[
        Literal["auto", "vote", "cross"],
        typer.Option(help="vote and cross are simpler, for comparison."),
    ] = "auto",
    workers: Workers = None,
    password: Password = None,
) -> Rows:
    """Say which template each page is, without storing it."""
    return db.classify(paths, page, method, workers, password)


@command(template)
def add(
    db: Database,
    name: Name,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="An example each.")],
    page: PageNumber = None,
    password: Password = None,
) -> Rows:
    """Learn a template from blank or filled-in examples, or extend it."""
    return db.add_template(name, files, page, password)


@command(template, "import")
def import_(db: Database, folder: Folder, page: PageNumber = None, workers: Workers = None) -> Rows:
    """Learn a template from each subfolder or file of a folder."""
    return db.import_templates(folder, page, workers)


@command(template, "list")
def list_(db: Database) -> Rows:
    """List the templates."""
    return db.templates()


@command(template)
def rename(
    db: Database, name: Name, new_name: Annotated[str, typer.Argument(metavar="NEW_NAME")]
) -> None:
    """Give a template another name."""
    db.rename_template(name, new_name)


@command(template)
def remove(db: Database, name: Name) -> None:
    """Forget a template. Its stored pages are looked at again."""
    number = db.remove_template(name)
    logger.info("Removed %r. `docdb undo %d` brings it back.", name, number)


@command(template)
def evaluate(
    db: Database,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A subfolder for each class.")],
    method: Annotated[list[str] | None, _option("auto, vote or cross. [default: all]")] = None,
    references: Annotated[int, _option("Files of each class to learn from.")] = 2,
    unknown: Annotated[list[Path] | None, _option("Pages of no class.")] = None,
    unregistered: Annotated[float, _option("Share of the classes to leave unknown.")] = 0.0,
    seed: Annotated[int, _option("For drawing references and classes.")] = 0,
    page: Annotated[int, _option("The page of each file.")] = 1,
    scores: Annotated[Path | None, _option("A CSV file for each page's scores.")] = None,
    scale: Annotated[float, _option("Of A4 at 300 dpi.")] = Paper.scale,
    window_width: Annotated[int, _option("Of a sub-image, in scaled pixels.")] = Paper.window_width,
    window_height: Annotated[int, _option("Of a sub-image.")] = Paper.window_height,
    subsampling: Annotated[int, _option("Pixels between sub-images.")] = Paper.subsampling,
    min_entropy: Annotated[
        float, _option("Haralick's difference entropy, in bits.")
    ] = Paper.min_entropy,
    max_autocorrelation: Annotated[
        float, _option("Haralick's correlation.")
    ] = Paper.max_autocorrelation,
    reference_points: Annotated[int, _option("vote: of each reference.")] = Paper.reference_points,
    test_points: Annotated[int, _option("vote: of each page.")] = Paper.test_points,
    components: Annotated[int, _option("vote: of the PCA.")] = Paper.components,
    alpha_x: Annotated[float, _option("vote: weight of x.")] = Paper.alpha_x,
    alpha_y: Annotated[float, _option("vote: weight of y.")] = Paper.alpha_y,
    neighbours: Annotated[int, _option("vote: k.")] = Paper.neighbours,
    min_posterior: Annotated[
        float, _option("vote: to accept, above chance.")
    ] = Paper.min_posterior,
    search_area: Annotated[int, _option("cross: its side.")] = Paper.search_area,
    threshold: Annotated[float, _option("cross: T, as 1 - correlation.")] = Paper.threshold,
    landmarks: Annotated[int, _option("cross: for each pair of classes.")] = Paper.landmarks,
    min_correlation: Annotated[float, _option("cross: to accept.")] = Paper.min_correlation,
) -> Rows:
    """Measure the methods on labelled files. Your templates are not touched."""
    parameters = {name: value for name, value in locals().items() if hasattr(Paper, name)}
    trial = references, unknown or (), unregistered, seed, page, scores
    return db.evaluate_templates(folder, method or METHODS, *trial, **parameters)
