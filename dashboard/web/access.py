"""Who may ask for what. Every request passes here before anything else sees it."""

import ipaddress
import secrets
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.utils import redirect

from docdb.api.team.users import User
from docdb.dashboard.web.problems import explain, refusal
from docdb.dashboard.web.request import USER, Databases, link
from docdb.db.connection import is_outage
from docdb.errors import UsageError

_CALLBACKS = "/_dash-update-component"  # posted, yet they only read
_COOKIE_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True)
class Site:
    """Where the dashboard listens and, behind a proxy, where people reach it."""

    host: str
    port: int
    public_url: str | None = None

    def __post_init__(self) -> None:
        if self.public_url is not None:
            url = urlsplit(self.public_url)
            if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
                raise UsageError("The public address must look like https://docs.example.org.")

    @property
    def url(self) -> str:
        if self.public_url:
            return self.public_url.rstrip("/")
        name = socket.gethostname() if self._is_everywhere else self.host
        return f"http://{f'[{name}]' if ':' in name else name}:{self.port}"

    def is_named(self, host_header: str) -> bool:
        """A name that someone else controls could be pointed here, to read the answers."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
            if name in ("localhost", self.host.lower(), urlsplit(self.url).hostname):
                return True
            return ipaddress.ip_address(name).is_loopback or self._is_everywhere
        except ValueError:
            return False

    @property
    def _is_everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")


class Guard:
    """Wraps the app. It answers by itself unless the request may go through."""

    def __init__(self, app: WSGIApplication, databases: Databases, site: Site) -> None:
        self._app, self._databases, self._site = app, databases, site
        self._cookie = f"docdb_{site.port}"  # browsers share cookies between ports
        self._tickets: dict[str, str] = {}

    def ticket_for(self, token: str) -> str:
        """Stands for the token once. A browser's command line is there for all users to read."""
        self._tickets[ticket := secrets.token_urlsafe(24)] = token
        return ticket

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (self.own_answer(environ) or self._app)(environ, start_response)

    def own_answer(self, environ: WSGIEnvironment) -> Response | None:
        """A refusal, or the way in for a new token. None lets the request through."""
        try:
            return self._answer(Request(environ, shallow=True))
        except Exception as error:
            return refusal(503, "The database does not answer", explain(error))

    def _answer(self, request: Request) -> Response | None:
        if not self._site.is_named(request.headers.get("Host", "")):
            advice = "To serve the dashboard under this name, start it with --public-url."
            return refusal(403, "This is not the dashboard's address", advice)
        given = request.args.get("token", "").rpartition("token=")[2].strip()  # or a whole link
        held = request.cookies.get(self._cookie, "")
        token = self._tickets.pop(given, given) or held
        if (user := self._user_of(token)) is None:
            title = (
                "This token is wrong, or was withdrawn" if token else "This dashboard needs a token"
            )
            advice = "Open the link that you were given, or paste it here."
            return refusal(401, title, advice, asks_with=_without_token(request))
        if self._is_foreign(request):
            return refusal(403, "Refused", "The request came from another site.")
        if given:
            return self._admit(request, token, user, self._user_of(held))
        is_reading = request.method in ("GET", "HEAD") or request.path == _CALLBACKS
        if user.right != "edit" and not is_reading:
            return refusal(403, "Refused", "This token is read-only.")
        request.environ[USER] = user
        return None

    def _user_of(self, token: str) -> User | None:
        """Each request asks this first, so here a connection that a restart ended is replaced."""
        db = self._databases.db
        try:
            return db.user_of(token) if token else None
        except Exception as error:
            if not is_outage(error):
                raise
            db.close()
            return db.user_of(token)

    def _is_foreign(self, request: Request) -> bool:
        """Other sites, and other ports of this host, may link here and do nothing else."""
        origin = request.headers.get("Origin")
        own = (f"http://{request.host}", f"https://{request.host}", self._site.url)
        if origin is not None and origin not in own:
            return True
        is_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        return not is_link and request.headers.get("Sec-Fetch-Site") in ("same-site", "cross-site")

    def _admit(self, request: Request, token: str, user: User, holder: User | None) -> Response:
        """Moves the token from the address bar into a cookie, which all tabs share.

        A browser that may edit keeps its cookie under a read-only link. The fragment then has that
        one tab offer no changes (assets/navigation.mjs).
        """
        may_edit = holder is not None and holder.right == "edit"
        address = link(quote(request.path), **_without_token(request))
        response = redirect(f"{address}#{user.right}" if may_edit else address, 303)
        response.headers["Cache-Control"] = "no-store"
        if user.right == "edit" or not may_edit:
            response.set_cookie(
                self._cookie,
                token,
                max_age=_COOKIE_SECONDS,
                httponly=True,
                samesite="Lax",  # Strict would turn away a link that a colleague sent
                secure=self._site.url.startswith("https:"),
            )
        return response


def _without_token(request: Request) -> dict[str, str]:
    return {name: value for name, value in request.args.items() if name != "token"}
