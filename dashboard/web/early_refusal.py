"""Has waitress ask the guard before it stores a large body, as it otherwise would for anyone."""

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error
from werkzeug import Response

from docdb.dashboard.web.access import Guard

# A smaller body stays in memory. It is not worth a query in the thread that serves all sockets.
_SMALL_BODY = 64 << 10  # bytes


class _Refused(Error):
    def __init__(self, answer: Response) -> None:
        self.code, self.reason = answer.status_code, answer.status.partition(" ")[2]
        super().__init__("The request was refused before its body was read.")


def guarded_channel(guard: Guard) -> type[HTTPChannel]:
    """A `channel_class` for waitress. After such a refusal it closes the connection."""

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if not (self.chunked or self.content_length > _SMALL_BODY):
                return
            environ = {f"HTTP_{name}": value for name, value in self.headers.items()}
            environ |= {"REQUEST_METHOD": self.command, "PATH_INFO": self.path}
            if answer := guard.own_answer(environ):
                self.error, self.completed, self.expect_continue = _Refused(answer), True, False

    class Channel(HTTPChannel):
        parser_class = Parser

    return Channel
