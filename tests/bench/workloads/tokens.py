"""Counts the tokens in chat requests, the same way whoever sent them."""

import base64
import json
import struct
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from contenders.scripted_model import parts_of
from support.channel import Json
from support.failure import BenchError, last_words
from support.packages import TOKENIZER, from_npm

PIXELS_PER_TOKEN = 750
COUNT_EACH_TEXT = """
const { countTokens } = require(process.argv[1]);
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(text => countTokens(text))));
"""


@dataclass(frozen=True)
class Tokens:
    messages: int
    schemas: int
    pictures: int

    @property
    def total(self) -> int:
        return self.messages + self.schemas + self.pictures


def tokens_in(requests: Sequence[Json]) -> Tokens:
    parts = [part for request in requests for message in request["messages"] for part in parts_of(message)]
    schemas = [request[key] for request in requests for key in ("response_format", "tools") if key in request]
    texts = [part["text"] for part in parts if "text" in part]
    counts = _count([*texts, *(json.dumps(schema, separators=(",", ":"), ensure_ascii=False) for schema in schemas)])
    pixels = sum(_pixels(part["image_url"]["url"]) for part in parts if "image_url" in part)
    return Tokens(sum(counts[: len(texts)]), sum(counts[len(texts) :]), round(pixels / PIXELS_PER_TOKEN))


def _count(texts: list[str]) -> list[int]:
    command = ["node", "-e", COUNT_EACH_TEXT, str(from_npm(TOKENIZER) / "cjs/encoding/o200k_base.js")]
    result = subprocess.run(command, input=json.dumps(texts), capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise BenchError(f"the tokenizer failed: {last_words(result.stderr)}")
    return list(json.loads(result.stdout))


def _pixels(data_url: str) -> int:
    picture = base64.b64decode(data_url.partition(",")[2])
    if picture.startswith(b"\x89PNG"):
        width, height = struct.unpack_from(">II", picture, 16)
    elif picture.startswith(b"\xff\xd8"):
        segment, frame_markers = 2, (0xC0, 0xC1, 0xC2)
        while picture[segment + 1] not in frame_markers:
            segment += 2 + int.from_bytes(picture[segment + 2 : segment + 4], "big")
        height, width = struct.unpack_from(">HH", picture, segment + 5)
    else:
        raise BenchError("a picture is neither PNG nor JPEG")
    return int(width * height)
