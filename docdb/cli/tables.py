"""The commands that list tables and export their cells."""

import typer

app = typer.Typer()
