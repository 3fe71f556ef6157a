"""Commands and facts are listed by hand, so these tests catch one that was forgotten."""

import importlib
import pkgutil

import pytest

import topboard
from topboard import commands
from topboard.log.catalogue import Catalogue
from topboard.log.protocol import Command, Fact
from topboard.tournament.registry import COMMANDS, FACTS


def on_the_wire(base):
    modules = [importlib.import_module(each.name) for each in pkgutil.walk_packages(topboard.__path__, "topboard.")]
    classes = {value for module in modules for value in vars(module).values() if isinstance(value, type)}
    return {kind for kind in classes if issubclass(kind, base) and "type" in kind.__dataclass_fields__}


def test_every_command_is_listed_and_public():
    assert on_the_wire(Command) == set(COMMANDS.values())
    assert {getattr(commands, name) for name in commands.__all__ if name != "COMMANDS"} == set(COMMANDS.values())


def test_every_fact_is_listed():
    assert on_the_wire(Fact) == set(FACTS.values())


def test_two_classes_cannot_share_a_name_on_the_wire():
    class Twin(commands.Announce):
        pass

    with pytest.raises(TypeError, match="two classes are called announce"):
        Catalogue([commands.Announce, Twin], [])
