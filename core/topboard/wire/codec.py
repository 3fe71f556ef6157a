"""msgpack and JSON. msgpack has no type stubs, so this is the one module that touches it."""

import json
import threading
from typing import Any, Literal

import msgpack

from topboard.errors import InputError
from topboard.model.shapes import to_plain

Encoding = Literal["msgpack", "json"]
SUBPROTOCOLS: dict[str, Encoding] = {"topboard.v1.msgpack": "msgpack", "topboard.v1.json": "json"}
MAX_NESTING = 32
_NESTS = (dict, list)
_OPENING = bytes(each in {*b"[{", *range(0x80, 0xA0), *range(0xDC, 0xE0)} for each in range(256))  # JSON and msgpack
_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False, default=to_plain)


class _Packers(threading.local):
    """Making a packer takes longer than packing a small message, so each thread keeps one."""

    def __init__(self) -> None:
        self.packer = msgpack.Packer(default=to_plain)


_packers = _Packers()


def pack(value: object) -> bytes:
    """Records within the value are made plain one at a time, so no copy of the whole is ever built."""
    packed: bytes = _packers.packer.pack(value)
    return packed


def unpack(data: bytes) -> Any:
    return msgpack.unpackb(data)


def to_json(value: object) -> bytes:
    return _JSON.encode(value).encode(errors="replace")


def encode(value: object, encoding: Encoding) -> bytes:
    return pack(value) if encoding == "msgpack" else to_json(value)


def encode_around(message: dict[str, object], key: str, packed: bytes | None, encoding: Encoding) -> bytes:
    """The message with one more value, which is already in msgpack and is read only if it must be."""
    if encoding == "json":
        return to_json({**message, key: packed and unpack(packed)})
    with_nil = pack({**message, key: None})
    return with_nil[:-1] + packed if packed else with_nil


def decode(data: bytes | str, encoding: Encoding) -> Any:
    """Read what a stranger sent."""
    try:
        value = json.loads(data) if encoding == "json" or isinstance(data, str) else unpack(data)
    except (ValueError, TypeError, RecursionError, msgpack.UnpackException) as error:
        name = "JSON" if encoding == "json" else "msgpack"
        raise InputError(f"This is not valid {name}: {str(error)[:100] or 'it is nested too deeply'}.") from None
    if _most_nests(data) > MAX_NESTING:
        _check_nesting(value)
    return value


def _most_nests(data: bytes | str) -> int:
    """Each list or object begins with a byte of its own, so a small message needs no walk."""
    return data.count("[") + data.count("{") if isinstance(data, str) else data.translate(_OPENING).count(1)


def _check_nesting(value: object) -> None:
    level: list[Any] = [value] if type(value) in _NESTS else []
    for _ in range(MAX_NESTING):
        level = [x for nest in level for x in (nest.values() if type(nest) is dict else nest) if type(x) in _NESTS]
        if not level:
            return
    raise InputError(f"Lists and objects may be nested at most {MAX_NESTING} deep.")
