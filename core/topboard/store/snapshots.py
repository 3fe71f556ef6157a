"""A large event's state as bytes, which saves reading its whole log. The log stays the only truth.

A snapshot is a pickle, and follows the classes as they are. So only the very code that wrote one will read it.
"""

import gzip
import hashlib
import io
import pickle
import sys
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache, partial
from itertools import repeat
from pathlib import Path
from typing import Any

import topboard
from topboard.log.protocol import Verdict
from topboard.model.result import Outcome, Result
from topboard.model.sitting import Sitting, Slot
from topboard.tournament.state import Tournament
from topboard.tournament.state.tournament import ScoreCache

_DIGEST_BYTES = 32
# There are hundreds of thousands of these. Stored field by field, they are rebuilt with no Python call for each.
_NUMEROUS = (Result, Verdict, Sitting)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The state after one entry of the log."""

    position: int
    token: str
    inbox: int
    state: Tournament


def pack_snapshot(snapshot: Snapshot) -> bytes:
    state = replace(snapshot.state, cache=ScoreCache())
    records: list[list[object]] = [[*state.results.values()], [*state.verdicts.values()], [*state.seating.sittings()]]
    slots, shared = list(state.results), dict[object, object]()
    columns = [
        [_shared((getattr(each, field.name) for each in own), shared) for field in fields(kind)]
        for kind, own in zip(_NUMEROUS, records, strict=True)
    ]
    packed = io.BytesIO()
    with gzip.open(packed, "wb", compresslevel=1) as file:
        pickler = _Pickler(file, pickle.HIGHEST_PROTOCOL)
        pickler.dump((columns, [_shared(column, shared) for column in zip(*slots, strict=True)]))
        everything = [each for own in records for each in own]
        pickler.records = {id(each): number for number, each in enumerate(everything)}
        pickler.slots = {slot: number for number, slot in enumerate(slots, len(everything))}
        pickler.dump(replace(snapshot, state=state))
    return _digest(packed.getbuffer()) + packed.getvalue()


def unpack_snapshot(data: bytes) -> Snapshot | None:
    """None if it is damaged, or was written by other code."""
    body = memoryview(data)[_DIGEST_BYTES:]
    if data[:_DIGEST_BYTES] != _digest(body):
        return None
    with gzip.open(io.BytesIO(body)) as file:
        unpickler, everything = _Unpickler(file), list[object]()
        unpickler.persistent_load = everything.__getitem__  # type: ignore[method-assign]
        columns, slots = unpickler.load()
        for kind, own in zip(_NUMEROUS, columns, strict=True):
            everything += _records(kind, own)
        everything += map(partial(tuple.__new__, Slot), zip(*slots, strict=True))
        snapshot: Snapshot = unpickler.load()
    return snapshot


def _shared(values: Iterable[object], shared: dict[object, object]) -> list[object]:
    """With one object for all equal values, which is most of what a snapshot saves in memory."""
    empty: dict[str, object] = {}  # nearly every verdict's details, which nothing changes
    return [
        shared.setdefault(each, each) if isinstance(each, str | tuple | Outcome) else empty if each == empty else each
        for each in values
    ]


def _records(kind: Any, columns: Sequence[list[object]]) -> list[object]:
    made = list(map(object.__new__, repeat(kind, len(columns[0]))))
    for field, column in zip(fields(kind), columns, strict=True):
        deque(map(getattr(kind, field.name).__set__, made, column), maxlen=0)
        column.clear()  # the unpickler would keep it to the end
    return made


def _digest(body: memoryview) -> bytes:
    digest = hashlib.sha256(_code())
    digest.update(body)
    return digest.digest()


@cache
def _code() -> bytes:
    sources = sorted(Path(topboard.__file__).parent.rglob("*.py"))
    versions = f"{topboard.__version__} {sys.version_info[:2]}".encode()
    return hashlib.sha256(b"".join([versions, *(path.read_bytes() for path in sources)])).digest()


class _Pickler(pickle.Pickler):
    """It writes a number in place of a record or a slot that the columns hold."""

    def __init__(self, file: Any, protocol: int) -> None:
        super().__init__(file, protocol)
        self.records: dict[int, int] = {}
        self.slots: dict[Slot, int] = {}

    def persistent_id(self, value: object) -> int | None:
        return self.slots.get(value) if type(value) is Slot else self.records.get(id(value))


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        """Only Topboard's plain data, so that whoever can write to the store still cannot run code here."""
        found = getattr(sys.modules.get(module), name, None)
        own = isinstance(found, type) and found.__module__.startswith("topboard.")
        if found is Counter or (own and (is_dataclass(found) or hasattr(found, "_fields"))):
            return found
        raise pickle.UnpicklingError(f"a snapshot may not hold {module}.{name}")
