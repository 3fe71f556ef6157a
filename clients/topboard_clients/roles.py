"""The three kinds of client."""

from typing import Any, Self
from urllib.parse import urlencode

from topboard.errors import RefusalError
from topboard.log.protocol import Verdict
from topboard.model.result import Outcome
from topboard.model.shapes import to_plain
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.results.entry import SubmitResult
from topboard_clients.api import call
from topboard_clients.connection import Connection


class Viewer(Connection):
    async def ask(self, path: str) -> Any:
        """GET a path below the tournament's own, such as `standings`."""
        return await call(self.url, self._key, f"tournaments/{self.tournament}/{path}", patience_s=self._patience_s)

    async def standings(self, *, final: bool = False) -> list[dict[str, Any]]:
        """The ranking that this socket holds, with names. With `final`, once it is final."""
        feed = "" if final else (await self.page("event"))["feeds"][self._welcome["role"]]
        pages = [await self.page(f"{feed}ranking/1", lambda page: page["final"] or not final)]
        for number in range(2, pages[0]["pages"] + 1):
            pages.append(await self.page(f"{feed}ranking/{number}", lambda page: page["final"] or not final))
        rows = [dict(zip(page["columns"], row, strict=True)) for page in pages for row in page["rows"]]
        names = await self.page("names", lambda page: all(row["id"] in page for row in rows))
        return [{"id": row["id"], **names[row["id"]], **row} for row in rows]


class Table(Viewer):
    """Made with a table's code as its key."""

    @property
    def name(self) -> str:
        return self._key.rpartition("-")[0]

    async def submit(self, round: int, board: int, outcome: Outcome) -> Verdict:
        """Enter a board, or correct the version that this table has last seen of it."""
        page = await self.page(f"table/{self.name}")
        sitting, entry = _find_board(page, round, board)
        if not entry:
            reason = f"Board {board} is not played at table {self.name} in round {round}."
            raise RefusalError("board_not_in_round", reason)
        seen = entry.get("version")
        verdict = await self.send(
            SubmitResult(
                round=round,
                table=self.name,
                board=board,
                outcome=outcome,
                draw=sitting["draw"],
                replaces=seen,
                ns=tuple(sitting["ns"]),
                ew=tuple(sitting["ew"]),
            )
        )
        if verdict.status == "accepted":  # the page follows the verdict, and a correction must not outrun it
            await self.page(
                f"table/{self.name}", lambda new: _find_board(new, round, board)[1].get("version", "") != (seen or "")
            )
        return verdict


def _find_board(page: dict[str, Any], round: int, board: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """A board's sitting and its entry on a table's page; both empty if it is not there."""
    here = (
        (sitting, entry) for sitting in page["sittings"] if sitting["round"] == round for entry in sitting["boards"]
    )
    return next(((sitting, entry) for sitting, entry in here if entry["board"] == board), ({}, {}))


class Director(Viewer):
    """Made with the director's key."""

    @classmethod
    async def create(cls, url: str, key: str, command: CreateTournament, *, patience_s: float = 120.0) -> Self:
        """Create a tournament, and give a client for it that is not yet connected."""
        answer = await call(url.rstrip("/"), key, "tournaments", to_plain(command), patience_s=min(patience_s, 10))
        director = cls(url, answer["tournament"], key, patience_s=patience_s)
        director._kept[command.id] = to_plain(command)
        return director

    async def codes(self) -> dict[str, str]:
        """Each seated table's code."""
        return dict((await self.ask("codes"))["tables"])

    async def links(self) -> dict[str, str]:
        """Addresses to open in a browser: the director's page, a projector, and the first table."""
        codes = await self.ask("codes")
        keys = {"Director": self._key, "Projector": codes["projector"]}
        if codes["tables"]:
            keys["Table"] = next(iter(codes["tables"].values()))
        return {
            name: f"{self.url}/{name.lower()}#{urlencode({'t': self.tournament, 'key': key})}"
            for name, key in keys.items()
        }
