"""What the engine itself keeps, whatever the log is about."""

from collections import Counter
from dataclasses import dataclass, field

from topboard.log.protocol import Command, Fact, Stamp, Verdict


@dataclass(slots=True)
class LogState:
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    held: dict[str, tuple[Command, Stamp]] = field(default_factory=dict)
    given_up: set[str] = field(default_factory=set)  # held commands that are to wait no longer
    discarded: set[str] = field(default_factory=set)  # commands that the log had before it went back to a backup
    offered: dict[str, tuple[Command, Stamp]] = field(default_factory=dict)  # those of them that wait for the director
    applied: Counter[type[Fact]] = field(default_factory=Counter)  # how many facts of each kind

    def is_decided(self, command_id: str) -> bool:
        return command_id in self.verdicts and command_id not in self.held and command_id not in self.offered

    def verdict_key(self, command_id: str, sender: str) -> str:
        """Usually the id alone. If another sender has used that id, the sender is added, so each gets its own."""
        first = self.verdicts.get(command_id)
        return command_id if first is None or first.table == sender else f"{sender}\0{command_id}"
