"""Between a hall's laptop and the public server that holds its copy. See `docs/reference/publishing.md`.

A copy is made of folders: one for each event, and one for the club. A folder holds whole documents by name. The hall
asks, and the public server answers each message in turn, with what is said here or with a `Failure`.
"""

from collections.abc import Iterable
from dataclasses import fields
from functools import reduce
from hashlib import blake2b
from operator import xor
from typing import Annotated, Any, Literal

from annotated_types import Len
from pydantic import Field
from zstandard import COMPRESSOBJ_FLUSH_BLOCK, ZstdCompressionParameters, ZstdCompressor, ZstdDecompressor, ZstdError

from topboard.errors import InputError, RefusalError
from topboard.model.record import record
from topboard.model.shapes import from_plain
from topboard.wire.codec import decode, pack

PATH = "/api/v1/clubs/{club}/publisher"
VERSION = 1
CLUB_FOLDER = ""
BEAT_S = 5.0
MAX_MESSAGE_BYTES = 16_000_000  # before compression
MAX_DOCUMENTS_AT_ONCE = 1000
MAX_UNSENT = 20
_WINDOW_LOG = 22  # 4 MB of earlier messages, so a document that is sent again costs about what has changed in it
_SLICE = 512  # bytes, which can grow to 16 MB at most; the library takes no limit of its own

Folder = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{0,64}$")]  # an event's id, or CLUB_FOLDER
Digest = int  # of 64 bits


@record
class Hello:
    """Answered by `Welcome`."""

    type: Literal["hello"] = "hello"
    version: int = VERSION
    source: Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]  # tells the club's laptops apart
    time: float


@record
class Open:
    """Claim a folder. Answered by `Contents`. Of two laptops with one event, that which `changed` it last wins."""

    type: Literal["open"] = "open"
    folder: Folder
    changed: float = 0.0


@record
class Write:
    """Set documents, or remove them with nil, if the folder's digest is still `after`."""

    type: Literal["write"] = "write"
    folder: Folder
    after: Digest
    changed: float = 0.0
    documents: Annotated[dict[Annotated[str, Len(1, 300)], bytes | None], Len(1, MAX_DOCUMENTS_AT_ONCE)]


@record
class Remove:
    type: Literal["remove"] = "remove"
    folder: Folder


@record
class Beat:
    """The hall is there. `live` says that the events in play have caught up, but for those that are `unsent`."""

    type: Literal["beat"] = "beat"
    live: bool
    unsent: Annotated[tuple[Folder, ...], Len(0, MAX_UNSENT)] = ()
    time: float


@record
class Leave:
    """Remove all that this laptop has sent."""

    type: Literal["leave"] = "leave"


@record
class HeldEvent:
    digest: Digest
    own: bool  # whether it came from the laptop that asks


@record
class Welcome:
    type: Literal["welcome"] = "welcome"
    events: dict[str, HeldEvent]  # all of the club's copies


@record
class Contents:
    type: Literal["contents"] = "contents"
    digests: dict[str, Digest]


@record
class Done:
    type: Literal["done"] = "done"


Request = Hello | Open | Write | Remove | Beat | Leave
_TAGGED: Any = Annotated[Request, Field(discriminator="type")]


def digest_of(name: str, body: bytes) -> Digest:
    return int.from_bytes(blake2b(name.encode() + b"\0" + body, digest_size=8).digest())


def combined(digests: Iterable[Digest]) -> Digest:
    """A folder's digest. Combining with a document's a second time takes that document out."""
    return reduce(xor, digests, 0)


class RequestEncoder:
    """All of one socket's requests are one Zstandard stream, flushed after each."""

    def __init__(self) -> None:
        settings = ZstdCompressionParameters.from_level(7, window_log=_WINDOW_LOG)
        self._stream = ZstdCompressor(compression_params=settings).compressobj()

    def encode(self, request: Request) -> bytes:
        plain = {each.name: getattr(request, each.name) for each in fields(request)}  # bytes stay bytes
        return self._stream.compress(pack(plain)) + self._stream.flush(COMPRESSOBJ_FLUSH_BLOCK)


class RequestDecoder:
    """After an error the stream is of no more use."""

    def __init__(self) -> None:
        self._stream = ZstdDecompressor(max_window_size=2**_WINDOW_LOG).decompressobj()

    def decode(self, data: bytes) -> tuple[Request, int]:
        """And its size before compression."""
        plain = bytearray()
        for start in range(0, len(data), _SLICE):
            try:
                plain += self._stream.decompress(data[start : start + _SLICE])
            except ZstdError as error:
                raise InputError(f"This is not a Zstandard stream: {error}.") from None
            if len(plain) > MAX_MESSAGE_BYTES:
                raise RefusalError("too_large", f"A publisher's message holds at most {MAX_MESSAGE_BYTES:,} bytes.")
        return from_plain(_TAGGED, decode(bytes(plain), "msgpack")), len(plain)
