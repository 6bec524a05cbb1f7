"""The commands that export and draw documents with their structure."""

import typer

app = typer.Typer()
