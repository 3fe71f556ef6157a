"""A club's keys and passwords for other servers. They are kept apart from its records, and are in no backup."""

from typing import TypeVar

from topboard.store.interface import Head, Store
from topboard.store.records import pack_record, unpacked

T = TypeVar("T")


async def read_credentials(store: Store, club: str, service: str, kind: type[T]) -> T | None:
    body = (await store.read_records(_collection(club), Head())).records.get(service)
    return unpacked(kind, body) if body else None


async def write_credentials(store: Store, club: str, service: str, credentials: object | None) -> None:
    """None forgets them."""
    await store.write_records(
        _collection(club), {service: None if credentials is None else pack_record(credentials)}, None
    )


def _collection(club: str) -> str:
    return f"{club}/credentials"
