"""Adds, ends and cancels tasks, and keeps their files."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO, Literal

from psycopg.types.json import Jsonb

from docdb.db.connection import Connection
from docdb.db.queries import column, query, scalar
from docdb.errors import InputError
from docdb.ingest.failures import fail_document
from docdb.jobs import engine

QUEUES = ["tasks", "mining"]  # which no `ingest` or `worker` takes

_CHUNK = 1 << 20  # bytes
_LONGEST_NAME = 255  # bytes, on common file systems


def add_task(
    conn: Connection,
    verb: str,
    title: str,
    arguments: Mapping[str, Any],
    files: Sequence[tuple[str, BinaryIO]],
) -> int:
    """Store a task with its files and its job, all or none."""
    values = {"verb": verb, "title": title, "arguments": Jsonb(arguments), "has_files": bool(files)}
    with conn.transaction():
        if not files:  # a double click's two requests agree on who adds it
            conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb tasks'))")
        task_id, is_new = conn.execute(query("tasks/add"), values).fetchall()[0]
        for number, (name, stream) in enumerate(files):
            _store_file(conn, task_id, number, name, stream)
        if is_new:
            _defer(conn, task_id, verb)
    return int(task_id)


def defer_orphans(conn: Connection) -> None:
    """Give a new job to each task whose own has gone without ending it."""
    with conn.transaction():
        for task_id, verb in conn.execute(query("tasks/without_jobs")).fetchall():
            _defer(conn, task_id, verb)


def end_task(
    conn: Connection,
    job_id: int,
    status: Literal["done", "failed", "cancelled"],
    result: str | None = None,
    error: str | None = None,
    remarks: Sequence[tuple[str, str]] = (),
) -> bool:
    """Record an outcome, whose result is JSON. False if the task has one already."""
    values = {"job_id": job_id, "status": status, "result": result, "error": error}
    return bool(column(conn, query("tasks/end"), values | {"remarks": Jsonb(remarks)}))


def cancel_task(conn: Connection, task_id: int) -> None:
    """Stop a task. New documents that it has not finished fail, so that they can be retried."""
    job_id = scalar(conn, "SELECT job_id FROM docdb_store.tasks WHERE task_id = %s", [task_id])
    if job_id is None:
        raise InputError(f"There is no task {task_id}.")
    with conn.transaction():
        if not end_task(conn, job_id, "cancelled"):
            raise InputError("That task has ended already.")
        engine.cancel(conn, job_id)
    for document_id in column(conn, query("tasks/unfinished_documents"), [batch_name(task_id)]):
        fail_document(conn, document_id, InputError("Its reading was cancelled."))


def batch_name(task_id: int) -> str:
    return f"task {task_id}"


def write_files(conn: Connection, task_id: int, folder: Path) -> list[Path]:
    """Copy a task's files into a folder, each under its own name."""
    sql = "SELECT number, name, bytes FROM docdb_store.task_files WHERE task_id = %s"
    chunks = conn.cursor(binary=True).stream(f"{sql} ORDER BY number, position", [task_id])
    paths = []
    for (number, name), rows in groupby(chunks, lambda row: row[:2]):
        paths.append(folder / str(number) / name)
        paths[-1].parent.mkdir()
        with paths[-1].open("wb") as copy:
            copy.writelines(chunk for *_, chunk in rows)
    return paths


def _store_file(conn: Connection, task_id: int, number: int, name: str, stream: BinaryIO) -> None:
    name = "".join(each if each.isprintable() and each not in "/\\" else "_" for each in name)
    name = name.encode()[-_LONGEST_NAME:].decode(errors="ignore")
    sql = "INSERT INTO docdb_store.task_files VALUES (%s, %s, %s, %s, %b)"
    position = 0
    while (chunk := stream.read(_CHUNK)) or not position:  # an empty file has a row too
        conn.execute(
            sql, [task_id, number, position, name if name.strip(". ") else "unnamed", chunk]
        )
        position += 1


def _defer(conn: Connection, task_id: int, verb: str) -> None:
    [job_id] = engine.defer(conn, [("mining" if verb == "mine" else "tasks", 0)])
    conn.execute("UPDATE docdb_store.tasks SET job_id = %s WHERE task_id = %s", [job_id, task_id])
