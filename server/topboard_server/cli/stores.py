"""The options that say which store a command works on."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer


class StoreKind(StrEnum):
    REDIS = "redis"
    SQLITE = "sqlite"


def kind_of(store: StoreKind | None) -> Literal["redis", "sqlite"] | None:
    return None if store is None else "redis" if store is StoreKind.REDIS else "sqlite"


REDIS_VARIABLE = "TOPBOARD_REDIS"

DataOption = Annotated[Path | None, typer.Option(metavar="DIR", help="The data folder.")]
RedisOption = Annotated[str | None, typer.Option(metavar="URL", envvar=REDIS_VARIABLE, help="Use this Redis.")]
StoreOption = Annotated[StoreKind | None, typer.Option(help="The kind of store for a new data folder.")]
