"""Stored data outlives the release that wrote it, and a release that meets later data says so."""

import pytest

from topboard.errors import InputError
from topboard.log.protocol import Stamp
from topboard.store import format as stored_format
from topboard.store.entries import as_stored, unpack_command, unpack_steps
from topboard.store.format import NewerFormatError, Upgrade
from topboard.tournament.registry import command_from
from topboard.wire.codec import pack

STAMP = {"role": "director"}
LONG_NAME = {"id": "1", "team": "x" * 1001}  # one more than input may have
WITHDRAWN = {"type": "announcement_withdrawn", "id": "tea"}


def step_from(fact, format=1):
    (step,) = unpack_steps(pack([None]), pack({"format": format, "steps": [{"stamp": STAMP, "facts": [fact]}]}))
    return step


def test_what_is_stored_is_read_without_the_limits_for_input():
    command = {"type": "set_entrants", "id": "c", "entrants": [LONG_NAME]}
    with pytest.raises(InputError, match="at most 1000"):
        command_from(command)
    step = step_from({"type": "entrants_set", "entrants": [LONG_NAME]})
    waiting, stamp = unpack_command(pack({"format": 1, "command": command, "stamp": STAMP}))
    held = step_from({"type": "command_held", "command": command, "stamp": STAMP})
    assert step.facts[0].entrants[0].team == waiting.entrants[0].team == LONG_NAME["team"]
    assert (stamp, held.facts[0].command) == (Stamp(role="director"), command)
    with pytest.raises(InputError, match="at most 1000"):
        as_stored(step)  # a new fact is still held to them


@pytest.mark.parametrize(
    ("fact", "format", "named"),
    [
        (WITHDRAWN, 99, "has format 99"),
        ({"type": "prizes_listed"}, 1, "no fact called 'prizes_listed'"),
        ({**WITHDRAWN, "by_whom": "Ann"}, 1, "by_whom: No such field"),
        ({"type": "command_held", "command": {"type": "shuffle", "id": "c"}, "stamp": STAMP}, 1, "called 'shuffle'"),
    ],
)
def test_later_data_is_refused_by_name(fact, format, named):
    with pytest.raises(NewerFormatError, match=f"{named}.* Nothing was changed. Upgrade Topboard."):
        step_from(fact, format)


def test_upgrade_steps_run_in_order_from_the_format_that_was_stored(monkeypatch):
    def marking(mark):
        def step(data):
            return {**data, "id": data["id"] + mark} if "id" in data else data

        return Upgrade(command=step, fact=step)

    monkeypatch.setattr(stored_format, "FORMAT", 3)
    monkeypatch.setattr(stored_format, "UPGRADES", {1: marking("2"), 2: marking("3")})
    assert [step_from(WITHDRAWN, found).facts[0].id for found in (1, 2, 3)] == ["tea23", "tea3", "tea"]
    reopen = {"type": "reopen", "id": "c"}
    assert unpack_command(pack({"format": 1, "command": reopen, "stamp": STAMP}))[0].id == "c23"
    assert step_from({"type": "command_held", "command": reopen, "stamp": STAMP}).facts[0].command["id"] == "c23"


def test_every_earlier_format_has_its_step():
    assert sorted(stored_format.UPGRADES) == list(range(1, stored_format.FORMAT))
