"""A proxy before an application, through which a batch meets a slow spell, an expired login and a changed label."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from rows.forms import Form
from support.server import HOST

SLOW_SECONDS = 12
# As shares of the rows, counted by the forms that were sent.
SLOW_SPELL, EXPIRY, RELABELLING = (0.25, 0.27), 0.5, 0.7
OWN_HEADERS = {"accept-encoding", "connection", "content-length", "transfer-encoding", "cookie"}


class Weather:
    def __init__(self, form: Form, rows: int) -> None:
        self._form, self._rows = form, rows
        self._lock = threading.Lock()
        self._sent = 0
        self._early_sessions: set[str] = set()

    def admit(self, method: str, path: str, cookies: str) -> str:
        """Returns the cookies that the application gets."""
        jar = SimpleCookie(cookies)
        session = jar.get(self._form.session_cookie)
        with self._lock:
            self._sent += method == "POST" and path == self._form.path
            share = self._sent / self._rows
            if session and share < EXPIRY:
                self._early_sessions.add(session.value)
            elif session and session.value in self._early_sessions:
                del jar[session.key]
        if method == "POST" and SLOW_SPELL[0] <= share < SLOW_SPELL[1]:
            time.sleep(SLOW_SECONDS)
        return "; ".join(f"{name}={each.coded_value}" for name, each in jar.items())

    def alter(self, body: bytes) -> bytes:
        return body.replace(*self._form.relabel) if self._sent / self._rows >= RELABELLING else body


@contextmanager
def proxying(origin: str, weather: Weather) -> Iterator[str]:
    """Yields the proxy's origin."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with suppress(ConnectionError):
                super().handle()

        def do_GET(self) -> None:
            if self.headers.get("Accept") == "text/event-stream":
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name: value for name, value in self.headers.items() if name.lower() not in OWN_HEADERS}
            headers["Cookie"] = weather.admit(self.command, self.path, self.headers.get("Cookie", ""))
            with closing(HTTPConnection(origin.removeprefix("http://"))) as connection:
                connection.request(self.command, self.path, body, headers)
                response = connection.getresponse()
                content = weather.alter(response.read())
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                if name.lower() not in OWN_HEADERS:
                    self.send_header(name, value)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def do_POST(self) -> None:
            self.do_GET()

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server((HOST, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}"
        finally:
            server.shutdown()
