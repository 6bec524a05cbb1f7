"""The commands that compare documents by their properties."""

import typer

app = typer.Typer()
