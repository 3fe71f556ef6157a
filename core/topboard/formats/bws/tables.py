"""The tables of a .bws file as plain values. Columns vary between programs, so they go by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Record:
    values: Mapping[str, object]  # by column, in lower case

    def text(self, column: str) -> str:
        value = self.values.get(column.lower())
        return "" if value is None else " ".join(str(value).replace("\0", " ").split())

    def number(self, column: str) -> int:
        """0 stands for none, as it does in the file."""
        value = self.values.get(column.lower())
        if isinstance(value, int):
            return int(value)
        text = self.text(column).removesuffix(".0")
        return int(text) if text.removeprefix("-").isdecimal() and len(text) < 12 else 0


Tables = Mapping[str, Sequence[Record]]  # by name; each that is read is there, if only as empty

# Those that are read, with the columns without which a score would be wrong.
COLUMNS = {
    "ReceivedData": (
        *("ID", "Section", "Table", "Round", "Board", "PairNS", "PairEW"),
        *("NS/EW", "Contract", "Result", "Remarks", "Erased"),
    ),
    "RoundData": ("Section", "Table", "Round", "NSPair", "EWPair", "LowBoard", "HighBoard"),
    "Section": ("ID",),
    "Session": (),
    "Tables": (),
    "PlayerNumbers": (),
    "PlayerNames": (),
    "HandRecord": (),
}
