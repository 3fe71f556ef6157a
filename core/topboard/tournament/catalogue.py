"""Every command and fact by its name on the wire. A new module under `commands` joins by being there."""

from collections.abc import Mapping
from dataclasses import fields
from typing import TypeVar

from topboard.discovery import modules_of
from topboard.errors import InputError
from topboard.model.shapes import from_plain
from topboard.tournament import commands, protocol
from topboard.tournament.protocol import Command, Fact

T = TypeVar("T", Command, Fact)

_MODULES = [protocol, *modules_of(commands.__name__)]


def _by_name(base: type[T]) -> dict[str, type[T]]:
    found: dict[str, type[T]] = {}
    for module in _MODULES:
        for kind in vars(module).values():
            if isinstance(kind, type) and issubclass(kind, base):
                for name in (str(field.default) for field in fields(kind) if field.name == "type"):
                    if found.setdefault(name, kind) is not kind:
                        raise TypeError(f"two classes are called {name} on the wire")
    return dict(sorted(found.items()))


COMMANDS = _by_name(Command)
FACTS = _by_name(Fact)


def command_from(data: object) -> Command:
    if isinstance(data, dict) and "id" not in data:
        raise InputError("A command needs an `id` made by its sender, so that it can safely be sent again.")
    return _read(COMMANDS, data, "command")


def fact_from(data: object) -> Fact:
    return _read(FACTS, data, "fact")


def _read(kinds: Mapping[str, type[T]], data: object, noun: str) -> T:
    name = data.get("type") if isinstance(data, dict) else None
    if not isinstance(name, str):
        raise InputError(f"A {noun} is an object with a `type`.")
    if name not in kinds:
        raise InputError(f"There is no {noun} called {name[:64]!r}.")
    return from_plain(kinds[name], data)
