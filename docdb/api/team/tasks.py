"""The verbs with which the dashboard queues long work, and does it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, BinaryIO

from docdb import ingest, tasks
from docdb.api.documents import DocumentVerbs, ingest_options
from docdb.db.queries import Rows, fetch, query, scalar
from docdb.errors import UsageError

if TYPE_CHECKING:
    from docdb.db.connection import Connection
    from docdb.tasks.calling import Call


class TaskVerbs(DocumentVerbs):
    """A task is a call of a verb that is stored, so that it outlives a restart."""

    def start_task(
        self,
        verb: str,
        title: str,
        /,
        *,
        files: Sequence[tuple[str, BinaryIO]] = (),
        files_as: str = "paths",
        **arguments: Any,
    ) -> int:
        """Queue a verb with arguments that JSON can hold, and return the task's id.

        `files` are names and streams, whose copies become the verb's argument `files_as`. The same
        task without files is queued once.
        """
        if verb.startswith("_") or not callable(getattr(type(self), verb, None)):
            raise UsageError(f"There is no verb {verb!r}.")
        arguments |= {"files_as": files_as} if files else {}
        return tasks.storing.add_task(self.connection, verb, title, arguments, files)

    def tasks(self, task_id: int | None = None) -> Rows:
        """The tasks under way and the last that ended, newest first, with progress and outcome."""
        return fetch(self.connection, query("tasks/list"), {"task_id": task_id})

    def is_under_way(self, verb: str, collection: str | None = None) -> bool:
        """Whether a task with this verb has yet to end, for this collection if one is named."""
        wanted = {"verb": verb, "collection": collection}
        return bool(scalar(self.connection, query("tasks/is_under_way"), wanted))

    def cancel_task(self, task_id: int) -> None:
        """Stop a task. New documents that it has not finished fail, and can be retried."""
        tasks.storing.cancel_task(self.connection, task_id)

    @contextmanager
    def serving_tasks(self) -> Iterator[None]:
        """Do tasks in the background, and the work that verbs have left without waiting for it."""
        stop = threading.Event()
        call_verb = partial(_call_verb, type(self))
        services = [partial(tasks.serving.serve_tasks, call_verb), tasks.serving.serve_changes]
        threads = [
            threading.Thread(target=self.another()._serve, args=[service, stop], daemon=True)
            for service in services
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
            for thread in threads:
                thread.join()

    def _serve(
        self, service: Callable[[Connection, threading.Event], None], stop: threading.Event
    ) -> None:
        with self:
            self._outlive_outages(lambda conn: service(conn, stop), stop)


def _call_verb(database: type[TaskVerbs], call: Call) -> object:
    """In a child."""
    arguments = dict(call.arguments)
    if call.files:
        arguments[arguments.pop("files_as")] = call.files
    with database(call.address) as db:
        db._batch_name = call.batch_name
        db.connection.execute("SELECT set_config('docdb.person', %s, false)", [call.person])
        if call.verb == "ingest" and call.files:
            paths = list(map(str, arguments.pop("paths")))
            options = ingest_options(**arguments, is_upload=True)
            return ingest.run.ingest(db.connection, paths, options, db._batch(), None)
        return getattr(db, call.verb)(**arguments)
