"""Serves cases on loopback, byte for byte."""

import socketserver
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from records import Case

HOST_PAGE = Case("host", [("Content-Type", "text/html")], b"<!DOCTYPE html><body>")
QUIRKS_HOST_PAGE = Case("quirks", [("Content-Type", "text/html")], b"<body>")
# In a body, this stands for a URL that tells the server that a script ran.
BEACON = b"BEACON"
_NOT_FOUND = b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


def _response(case: Case) -> bytes:
    headers = [
        *case.headers,
        ("Content-Length", str(len(case.body))),
        ("Cache-Control", "no-store"),
        ("Connection", "close"),
    ]
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers)
    return f"HTTP/1.1 200 OK\r\n{lines}\r\n".encode("latin-1") + case.body


class _Origin(socketserver.ThreadingTCPServer):
    """A raw server, because an HTTP library would tidy the headers under test."""

    daemon_threads = True

    def __init__(self, responses: dict[bytes, bytes]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.responses = responses
        self.requested: set[bytes] = set()


class _Handler(socketserver.StreamRequestHandler):
    server: _Origin

    def handle(self) -> None:
        # Browsers open spare connections, and drop those whose download is cancelled.
        with suppress(ConnectionError):
            request = self.rfile.readline().split()
            while self.rfile.readline().strip():
                pass
            if len(request) == 3:
                number = request[1].split(b"/")[1]
                self.server.requested.add(number)
                # One write, so that a sniffer sees the whole body at once.
                self.wfile.write(self.server.responses.get(number, _NOT_FOUND))


class Server:
    """Two origins: that of the host pages, and another."""

    def __init__(self, home: _Origin, other: _Origin) -> None:
        self._home, self._other = home, other

    def publish(self, case: Case) -> str:
        """Returns a new URL each time, so that no event is credited to another load."""
        origin = self._other if case.cross_origin else self._home
        number = str(len(origin.responses))
        url = f"http://127.0.0.1:{origin.server_address[1]}/{number}"
        body = case.body.replace(BEACON, f"{url}-ran".encode())
        origin.responses[number.encode()] = _response(replace(case, body=body))
        return url + case.path

    def has_run(self, url: str) -> bool:
        """Whether the beacon in the body at this URL of the host pages' origin came."""
        return f"{url.split('/')[3]}-ran".encode() in self._home.requested


@contextmanager
def _origin() -> Iterator[_Origin]:
    with _Origin({}) as origin:
        threading.Thread(target=origin.serve_forever, daemon=True).start()
        try:
            yield origin
        finally:
            origin.shutdown()


@contextmanager
def serve() -> Iterator[Server]:
    with _origin() as home, _origin() as other:
        yield Server(home, other)
