"""Runs the dashboard on waitress."""

import errno
import logging
import socket
import threading
import webbrowser
from typing import Self

import waitress
from waitress import wasyncore

from docdb.api import Database
from docdb.dashboard.app import make_app
from docdb.dashboard.web.access import Guard, Site
from docdb.dashboard.web.early_refusal import guarded_channel
from docdb.dashboard.web.rendering import Renderer
from docdb.dashboard.web.request import Databases, link
from docdb.errors import UsageError
from docdb.limits import limits

_USUAL_PORTS = range(8050, 8070)
_THREADS = 12  # each holds a connection to the database; pictures take up to six a browser

logger = logging.getLogger(__name__)


class Server:
    """Listens from the start, and answers once it runs. Port 0 is any free one."""

    def __init__(
        self,
        db: Database,
        host: str = "127.0.0.1",
        port: int | None = None,
        public_url: str | None = None,
    ) -> None:
        self._db = db
        self.tokens = db.dashboard_tokens()
        listener = _listen(host, port)
        self.site = Site(host, listener.getsockname()[1], public_url)
        self._renderer, databases = Renderer(), Databases(db)
        self.app = make_app(databases, self._renderer).server
        self.guard = Guard(self.app, databases, self.site)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # pictures queue by design
        self._sockets: dict[int, object] = {}
        self._waitress = waitress.create_server(
            self.guard,
            map=self._sockets,
            sockets=[listener],
            threads=_THREADS,
            ident="docdb",
            max_request_body_size=limits().file_megabytes << 20,
            asyncore_use_poll=True,  # select() fails on descriptors above 1023
        )
        self._waitress.channel_class = guarded_channel(self.guard)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._waitress.task_dispatcher.shutdown(timeout=1)
        wasyncore.close_all(self._sockets)
        self._renderer.close()

    def link(self, token: str) -> str:
        return link(f"{self.site.url}/", token=token)

    def open_browser(self) -> None:
        address = self.link(self.guard.ticket_for(self.tokens["edit"]))
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    def run(self) -> None:
        """Answers, and does tasks, until Ctrl-C or until another thread leaves the `with` block."""
        with self._db.another() as db, db.serving_tasks():
            self._waitress.run()


def serve(
    db: Database,
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    open_browser: bool = True,
    public_url: str | None = None,
) -> None:
    """Print the link, and serve until Ctrl-C. Without `port`, 8050 or the next that is free."""
    with Server(db, host, port, public_url) as server:
        db.note_dashboard_address(server.site.url)
        print(server.link(server.tokens["edit"]), flush=True)
        logger.info("For those who may only look: %s", server.link(server.tokens["read"]))
        logger.info("The dashboard is running. Ctrl-C stops it.")
        if open_browser:
            server.open_browser()
        server.run()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in _USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server((host, candidate), family=family)
        except OverflowError:
            raise UsageError(f"Ports end at 65535, so there is no port {port}.") from None
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise UsageError(f"Cannot listen on {host}: {error.strerror}.") from error
    raise UsageError(f"Port {candidate} is in use: choose another with --port.")
