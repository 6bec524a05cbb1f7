"""Exports stored documents as Markdown, JSON or searchable PDF, and names their files."""

import json
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from docdb import progress
from docdb.children import map_in_children
from docdb.db.connection import Connection, address_of, shared_connection
from docdb.db.queries import Rows, fetch, query
from docdb.errors import InputError, UsageError
from docdb.layout import exchange
from docdb.layout.exchange.markdown import as_markdown
from docdb.layout.exchange.structure import load_structure
from docdb.output_files import written_whole

_SUFFIXES = {"markdown": ".md", "json": ".json", "pdf": ".pdf"}
_LONGEST_STEM = 200  # bytes, which leaves room for an id in a name of 255

logger = logging.getLogger(__name__)


def export_document(conn: Connection, document_id: int, file_type: str) -> bytes:
    ((_, content),) = _contents(conn, [document_id], _checked(file_type))
    if isinstance(content, InputError):
        raise content
    return content


def export_files(
    conn: Connection, document_ids: Sequence[int], output: Path, file_type: str | None
) -> Rows:
    """Write one document to a file, or each into a folder. One that cannot be is reported."""
    rows = fetch(conn, query("layout/exported_documents"), [list(document_ids)])
    named = {suffix: kind for kind, suffix in _SUFFIXES.items()}.get(output.suffix.lower())
    if output.suffix[1:].isalpha() and not (named or output.exists()):
        raise UsageError(
            f"Documents are not exported as {output.suffix}: name a .md, .json or .pdf file, "
            "or a folder that exists."
        )
    if is_file := not output.is_dir() and (named or output.exists()):
        if len(rows) > 1:
            raise UsageError(f"{output.name} is one file: give a folder for {len(rows)} documents.")
        if named and file_type not in (None, named):
            raise UsageError(f"{output.name} is not the name of a {file_type} file.")
    file_type = _checked(file_type or (named if is_file else None) or "markdown")
    ids = [row["document_id"] for row in rows]
    paths = [output] if is_file else [output / name for name in _file_names(rows, file_type)]
    originals = {Path(path).resolve() for row in rows for path in row["paths"]}
    if taken := [path for path in paths if path.exists() and path.resolve() in originals]:
        raise UsageError(f"{taken[0]} is the file that was ingested: export to another place.")
    if not is_file:
        output.mkdir(parents=True, exist_ok=True)
    files = {row["document_id"]: (row["name"], path) for row, path in zip(rows, paths, strict=True)}
    written = []
    for done, (document_id, content) in enumerate(_contents(conn, ids, file_type), 1):
        name, path = files[document_id]
        if isinstance(content, InputError) and len(ids) == 1:
            raise content
        if isinstance(content, InputError):
            logger.error("%s", content)
            continue
        with written_whole(path) as stream:
            stream.write(content)
        written.append((document_id, name, str(path)))
        progress.report("Exporting", done, len(ids))
    return Rows.of(["document_id", "name", "file"], sorted(written))


def _checked(file_type: str) -> str:
    if file_type not in _SUFFIXES:
        raise UsageError(f"Documents are exported as {', '.join(_SUFFIXES)}, not as {file_type!r}.")
    return file_type


def _file_names(rows: Rows, file_type: str) -> list[str]:
    """Documents whose names would be one, in any case, get their ids."""
    stems = [
        Path(row["name"]).stem.encode()[:_LONGEST_STEM].decode(errors="ignore") for row in rows
    ]
    counts = Counter(map(str.casefold, stems))
    return [
        (stem if counts[stem.casefold()] == 1 else f"{stem} ({row['document_id']})")
        + _SUFFIXES[file_type]
        for stem, row in zip(stems, rows, strict=True)
    ]


def _contents(
    conn: Connection, document_ids: list[int], file_type: str
) -> Iterator[tuple[int, bytes | InputError]]:
    if file_type == "pdf":  # only this opens the original, which may crash or hang a decoder
        yield from map_in_children(partial(_pdf, address_of(conn)), document_ids)
        return
    for document_id in document_ids:
        try:
            yield document_id, _text(conn, document_id, file_type).encode()
        except InputError as error:
            yield document_id, error


def _text(conn: Connection, document_id: int, file_type: str) -> str:
    document = load_structure(conn, document_id)
    if file_type == "json":
        return json.dumps(document, ensure_ascii=False) + "\n"
    return as_markdown(conn, document)


def _pdf(address: str, document_id: int) -> bytes:
    conn = shared_connection(address)
    return exchange.as_searchable_pdf(conn, load_structure(conn, document_id))
