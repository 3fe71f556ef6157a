"""Events on a running server that the director scores alone, for tests of what viewers are shown."""

from contextlib import asynccontextmanager

from topboard.model.deal import Analysis, Deal, ParContract
from topboard.model.sitting import Sitting
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.seating.publishing import PublishSeating
from topboard_clients import Director

HANDS = {"N": "AK64.K5.KQJ8.KJ2", "E": "QJT.QJT9.T97.T98", "S": "9875.A43.A65.AQ3", "W": "32.8762.432.7654"}
# Invented figures, to see that they are drawn.
ANALYSIS = Analysis(
    tricks={seat: dict.fromkeys(("NT", "S", "H", "D", "C"), 12 if seat in "NS" else 1) for seat in "NESW"},
    par=990,
    par_contracts=(ParContract(contract="6NT", declarer="N", tricks=12),),
)


def deal(board, **fields):
    return Deal(board=board, hands=HANDS, **fields)


def barometer(tables, rounds, boards=1):
    """Odd pairs sit still and even ones move down; every table plays the same boards."""
    return [
        Sitting(
            round=r + 1,
            table=t + 1,
            ns=(str(2 * t + 1),),
            ew=(str(2 * ((t + r) % tables) + 2),),
            boards=tuple(range(r * boards + 1, (r + 1) * boards + 1)),
        )
        for r in range(rounds)
        for t in range(tables)
    ]


@asynccontextmanager
async def event(server, entrants, sittings, name="Club night", **settings):
    async with await Director.create(server.url, server.key, CreateTournament(name=name, **settings)) as director:
        await director.do(SetEntrants(entrants=tuple(entrants)))
        await director.do(PublishSeating(sittings=tuple(sittings)))
        await director.page("event", lambda page: page["seated"])
        yield director


async def enter(director, round, table, board, outcome, **fields):
    """Gives the result's version."""
    command = SubmitResult(round=round, table=str(table), board=board, outcome=outcome, **fields)
    await director.do(command)
    return command.id


def player_link(director):
    return f"{director.url}/player#t={director.tournament}"
