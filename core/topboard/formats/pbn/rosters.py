"""Teams and their players, gathered as a file names them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from topboard.model.entrant import Entrant, Player

_MOST_PLAYERS = 12


class Rosters:
    def __init__(self) -> None:
        self._teams: dict[str, Entrant] = {}
        self._players: dict[str, list[Player]] = {}

    def __contains__(self, team: str) -> bool:
        return team in self._teams

    def add(self, team: Entrant, players: Iterable[Player] = ()) -> None:
        """A team that is already known stays as it is."""
        self._teams.setdefault(team.id, team)
        self._players.setdefault(team.id, list(players)[:_MOST_PLAYERS])

    def pair(self, team: str, players: Sequence[Player | None]) -> tuple[int, ...] | None:
        """The places of two players in the team's list, which gains those whom it lacks. None if one is unknown."""
        roster = self._players[team]
        for player in players:
            if player and player.name and player not in roster and len(roster) < _MOST_PLAYERS:
                roster.append(player)
        places = tuple(roster.index(player) + 1 for player in players if player and player in roster)
        return places if len(set(places)) == 2 else None

    def entrants(self) -> list[Entrant]:
        return [replace(team, players=tuple(self._players[team.id])) for team in self._teams.values()]
