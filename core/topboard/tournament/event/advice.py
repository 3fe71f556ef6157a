"""What the director should know about a command that was carried out."""

from dataclasses import field
from typing import Literal

from topboard.log.protocol import Fact, Note
from topboard.model.record import record
from topboard.tournament.state import Tournament


@record
class Advice(Fact):
    """It goes out with the verdict, and stays on the director's list."""

    type: Literal["advice"] = "advice"
    code: str
    message: str
    details: dict[str, str | int] = field(default_factory=dict)

    def note(self) -> Note:
        return Note(code=self.code, message=self.message, details=self.details)

    @property
    def key(self) -> str:
        return f"{self.code}/{self.details.get('round') or self.details.get('table', '')}"

    def apply(self, state: Tournament) -> None:
        state.advice[self.key] = self.note()
        state.irregularities.dismissed.discard(f"advice/{self.key}")
