"""An HTTP server on loopback whose whole behaviour is one function."""

import json
import mimetypes
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

HOST = "127.0.0.1"


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: Mapping[str, str]
    body: bytes
    arrived: float


@dataclass(frozen=True)
class Response:
    body: bytes = b""
    content_type: str = "text/html; charset=utf-8"
    status: HTTPStatus = HTTPStatus.OK
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class RawResponse:
    """Head and body as they go on the wire, piece by piece. The connection closes after the last."""

    pieces: Iterable[bytes]


NOT_FOUND = Response(status=HTTPStatus.NOT_FOUND)


def json_response(value: object, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(json.dumps(value).encode(), "application/json", status)


def file_response(name: str, content: bytes) -> Response:
    return Response(content, mimetypes.guess_type(name)[0] or "application/octet-stream")


@contextmanager
def serving(answer: Callable[[Request], Response | RawResponse]) -> Iterator[str]:
    """Yields the server's origin."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        # Head and body are written apart, and Nagle's algorithm would hold the body back for 40 ms.
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with suppress(ConnectionError):
                super().handle()

        def do_GET(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            url = urlsplit(self.path)
            query = dict(parse_qsl(url.query))
            response = answer(Request(self.command, unquote(url.path), query, body, time.perf_counter()))
            if isinstance(response, RawResponse):
                self.close_connection = True
                self.wfile.writelines(response.pieces)
                return
            self.send_response(response.status)
            self.send_header("Content-Type", response.content_type)
            self.send_header("Content-Length", str(len(response.body)))
            for name, value in response.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(response.body)

        def do_POST(self) -> None:
            self.do_GET()

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        # A browser opens six connections at once, and one that overflows the default of five waits for a second.
        request_queue_size = 64

    with Server((HOST, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}"
        finally:
            server.shutdown()
