"""Model servers that answer too slowly, without end, or with far too much."""

import itertools
import json
import time
import zlib
from collections.abc import Callable, Iterable, Iterator

from stresses.rig import Rig, Trial, require
from stresses.world import reply
from support.server import RawResponse, Response

STATUS = b"HTTP/1.1 200 OK\r\n"
HEAD = STATUS + b"Content-Type: application/json\r\n\r\n"


def _drops(start: bytes) -> Iterator[bytes]:
    yield start
    while True:
        time.sleep(0.05)
        yield b" "


def _endless(start: bytes, piece: bytes) -> Iterable[bytes]:
    return itertools.chain([start], itertools.repeat(piece * (65536 // len(piece))))


def _headers() -> Iterator[bytes]:
    yield STATUS
    for block in itertools.count():
        yield b"".join(b"x-%d-%d: %s\r\n" % (block, line, b"y" * 200) for line in range(300))


def _bomb() -> Iterator[bytes]:
    yield STATUS + b"Content-Encoding: gzip\r\n\r\n"
    packer = zlib.compressobj(wbits=31)
    while True:
        yield packer.compress(b" " * (1 << 20))


def _answering(answer: Callable[[], Response | RawResponse], status: int, *words: str) -> Trial:
    def trial(rig: Rig) -> None:
        rig.world.model = lambda _: answer()
        ending = rig.run("--model-timeout", "2").expect(status, *words)
        require(ending.result == rig.saved_result(), "the result on disk is another")

    return trial


def _wide_object(keys: int) -> str:
    return json.dumps(dict.fromkeys(map(str, range(keys)), 0), separators=(",", ":"))


TRIALS: dict[str, Trial] = {
    "drips-body": _answering(lambda: RawResponse(_drops(HEAD)), 3, "--model-timeout"),
    "drips-header": _answering(lambda: RawResponse(_drops(STATUS + b"x: ")), 3, "--model-timeout"),
    "endless-body": _answering(lambda: RawResponse(_endless(HEAD, b" ")), 3, "MiB"),
    "endless-headers": _answering(lambda: RawResponse(_headers()), 3, "headers"),
    "compressed-bomb": _answering(lambda: RawResponse(_bomb()), 3, "MiB"),
    "deep-answer": _answering(lambda: Response(b"[" * 400_000 + b"]" * 400_000), 3, "JSON"),
    "wide-answer": _answering(lambda: Response(_wide_object(90_000).encode()), 3, "fields"),
    "deep-reply": _answering(lambda: reply('{"action":' + "[" * 400_000 + "]" * 400_000 + "}"), 1, "JSON"),
    "many-actions": _answering(lambda: reply(json.dumps([{"action": "fly"}] * 19_000)), 1, "fly"),
}
