"""A club with something on every page: a ladder, a past and a coming evening, and pairs and teams under way."""

from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.club import ClubApi, club_api, evening, player
from tests.support.hall import ANALYSIS, barometer, deal, enter, event
from tests.support.teams import MINUS, PLUS, assigned, match
from topboard import Entrant, Outcome, Prizes
from topboard.commands import Announce, SetClock, SetDeals, SetPrizes, SetProjector, SetPublication
from topboard.model.screens import Programme
from topboard_clients import Director

# Long names, since they are what overflows.
NAMES = [
    ("Anne-Margrethe Kristoffersen 1001", "Bjørn Christian Abrahamsen 1002"),
    ("Cy Slam 1003", "Di Trump 1004"),
    ("Eleonora Featherstonehaugh 1005", "Flo Fit 1006"),
    ("Gro Game 1007", "Hal Hand 1008"),
    ("Ida Impasse 1009", "Jo Jump 1010"),
    ("Kai King 1011", "Liv Lead 1012"),
]
PLAYERS = [tuple(map(player, pair)) for pair in NAMES]
OUTCOMES = [
    Outcome(contract="3NTXX", declarer="W", tricks=2, lead="DT"),
    Outcome(contract="PASS"),
    Outcome(contract="4S", declarer="S", tricks=11, lead="HQ"),
    Outcome(ns_award=PLUS, ew_award=MINUS),
    Outcome(ns_award=assigned((420, 30), (-50, 70)), ew_award=MINUS),
    Outcome(contract="6H", declarer="N", tricks=12),
]
DEALS = SetDeals(deals=tuple(deal(board, analysis=ANALYSIS) for board in (1, 2)))


@dataclass
class Showcase:
    url: str
    key: str
    club: ClubApi
    folder: Path  # for files that are opened from disk
    unseated: str
    pairs: Director
    teams: Director


@asynccontextmanager
async def showcase(server, folder):
    pairs = [Entrant(id=str(n), players=two) for n, two in enumerate(PLAYERS, 1)]
    teams = [Entrant(id=str(n), team=f"Sørlandsmesterne {n}", players=PLAYERS[n] + PLAYERS[n - 3]) for n in (1, 2)]
    async with (
        club_api(server.url, server.key) as club,
        event(server, pairs, barometer(3, 3, boards=2), name="Klubbmesterskapet for par") as of_pairs,
        event(server, teams, match("1", "2", (1, 2)), name="Seriemesterskapet", form="teams") as of_teams,
    ):
        create, *rest = evening(*NAMES[:4])
        await club.play([create, SetPublication(settings={"awards": [{"points": [10, 4]}]}), DEALS, *rest])
        unseated = await club.play(evening(*NAMES, name="Next week")[:2])
        await club.do("set_series", rules={"name": "Vinterserien"})
        for at, outcome in enumerate(OUTCOMES):
            await enter(of_pairs, 1, at % 3 + 1, at // 3 + 1, outcome)
        for at, outcome in enumerate(OUTCOMES[2:5]):  # table 1 has a board left
            await enter(of_teams, 1, 2 - at % 2, at // 2 + 1, outcome)
        await enter(of_pairs, 2, 2, 3, Outcome(status="skipped"))
        prizes = SetPrizes(prizes=(Prizes(values=(100, 50)),))
        for command in (DEALS, prizes, SetClock(length=900), Announce(text="Coffee after round 2")):
            await of_pairs.do(command)
        for director, panels in (
            (of_pairs, ("ranking", "seating", "clock", "qr")),
            (of_teams, ("matches", "cross_table")),
        ):
            await director.do(SetProjector(programme=Programme(panels=panels, seconds=600)))
        yield Showcase(server.url, server.key, club, folder, unseated, of_pairs, of_teams)
