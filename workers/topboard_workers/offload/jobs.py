"""Jobs for the pool. They are here, so that its processes need none of the server's code."""

from collections.abc import Callable
from typing import TypeVar

from topboard.log.protocol import Stamp
from topboard.store.reader import Reader
from topboard.views.policy import Audience

T = TypeVar("T")


def shown(reader: Reader, who: Stamp, view: Callable[[Audience], T]) -> T:
    return view(Audience(reader.indexes, who))
