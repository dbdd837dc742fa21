"""Runs an application's server.py, which listens on every interface, in a network namespace that has only loopback.

Its one argument is the number of an inherited listening socket, whose connections are passed to the server.
"""

import fcntl
import runpy
import socket
import struct
import sys
import time
from contextlib import suppress
from threading import Thread

PORT = 8000
SIOCSIFFLAGS, IFF_UP = 0x8914, 1


def _copy(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        while block := source.recv(1 << 16):
            target.sendall(block)
    with suppress(OSError):
        target.shutdown(socket.SHUT_WR)


def _connect() -> socket.socket:
    while True:
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", PORT))
        time.sleep(0.02)


def _pass_on(client: socket.socket) -> None:
    with client, _connect() as server:
        Thread(target=_copy, args=(client, server), daemon=True).start()
        _copy(server, client)


def _accept(listener: socket.socket) -> None:
    while True:
        Thread(target=_pass_on, args=(listener.accept()[0],), daemon=True).start()


if __name__ == "__main__":
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    Thread(target=_accept, args=(socket.socket(fileno=int(sys.argv[1])),), daemon=True).start()
    sys.argv = ["server.py", "--port", str(PORT)]
    runpy.run_path("server.py", run_name="__main__")
