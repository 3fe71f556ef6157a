"""msgpack and JSON. msgpack has no type stubs, so this is the one module that touches it."""

import json
from typing import Any, Literal

import msgpack

from topboard.errors import InputError

Encoding = Literal["msgpack", "json"]
SUBPROTOCOLS: dict[str, Encoding] = {"topboard.v1.msgpack": "msgpack", "topboard.v1.json": "json"}


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(value)
    return packed


def unpack(data: bytes) -> Any:
    return msgpack.unpackb(data)


def to_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode()


def encode(value: object, encoding: Encoding) -> bytes:
    return pack(value) if encoding == "msgpack" else to_json(value)


def decode(data: bytes | str, encoding: Encoding) -> Any:
    """Read what a stranger sent."""
    try:
        return json.loads(data) if encoding == "json" or isinstance(data, str) else unpack(data)
    except (ValueError, TypeError, RecursionError, msgpack.UnpackException) as error:
        name = "JSON" if encoding == "json" else "msgpack"
        raise InputError(f"This is not valid {name}: {str(error)[:100] or 'it is nested too deeply'}.") from None
