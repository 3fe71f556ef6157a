"""A tournament driven through the engine alone, with no server."""

from tests.support.views import DIRECTOR, Pages, conforming, shown
from topboard.draws.plan import MonradPlan
from topboard.log.protocol import Stamp
from topboard.model.result import Outcome
from topboard.model.shapes import to_plain
from topboard.store.entries import pack_steps, unpack_steps
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.registry import ENGINE, command_from
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.state import Tournament
from topboard.views.attention.items import AttentionItem
from topboard.views.attention.page import attention
from topboard.views.indexes import Indexes
from topboard.views.preview import preview
from topboard_clients.players import invented_entrants, play_board

FOUR_SPADES = Outcome(contract="4S", declarer="N", tricks=10)


def at_table(table):
    return Stamp(role="table", table=table)


class Room:
    def __init__(self, entrants=8, form="pairs", preset="standard", **rules):
        self.state = Tournament()
        self.pages = Pages(self.state)
        self.indexes = self.pages.indexes
        self.log = []
        self.do(CreateTournament(name="Test", form=form, preset=preset, rules=rules))
        self.do(SetEntrants(entrants=invented_entrants(entrants, {"pairs": 2, "teams": 4, "individual": 1}[form], 1)))

    @classmethod
    def monrad(cls, entrants=8, preset="standard", **plan):
        room = cls(entrants, preset=preset)
        room.do(StartMonrad(plan=MonradPlan(**{"rounds": 5, "boards_per_round": 2, "seed": "1", **plan})))
        return room

    def send(self, command, stamp=DIRECTOR):
        steps = ENGINE.handle(self.state, command, stamp) + ENGINE.advance(self.state)
        self.log.append(pack_steps(steps))
        return steps[0].verdict

    def do(self, command, stamp=DIRECTOR):
        verdict = self.send(command, stamp)
        assert verdict.status == "accepted", verdict
        return verdict

    def result(self, round, table, board, outcome=FOUR_SPADES, **fields):
        """The command that the table would send."""
        draw = self.state.seating.rounds[round].draw
        return SubmitResult(
            **{"round": round, "table": table, "board": board, "outcome": outcome, "draw": draw, **fields}
        )

    def play_round(self, round, but=()):
        for slot in sorted(self.state.seating.rounds[round].missing):
            if slot.table not in but:
                sitting = self.state.seating.sitting_for(slot)
                outcome = play_board(slot.board, sitting.ns, sitting.ew, 1)
                self.do(self.result(*slot, outcome), at_table(slot.table))

    def places(self):
        return {place.id: place for place in self.state.standings().places()}

    def rebuilt(self):
        """The state as a new worker would read it from the log."""
        state = Tournament()
        for entry in self.log:
            for step in unpack_steps(*entry):
                ENGINE.apply(state, step)
        return state

    def previewed(self, command):
        """The command as a preview returns it, naming the versions that it changes."""
        data = {key: value for key, value in to_plain(command).items() if key != "seen"}
        return command_from(shown(preview, self.state, data=data)["command"])

    def change(self, command):
        return self.do(self.previewed(command))

    def sittings(self, round):
        return self.state.seating.rounds[round].sittings

    def draw(self, round):
        return self.state.seating.rounds[round].draw

    def seat_of(self, who, round):
        return next((sitting for sitting in self.sittings(round) if who in sitting.entrants), None)

    def play_out(self):
        while self.state.seating.rounds[number := self.state.seating.current_round].missing:
            self.play_round(number)

    def attention(self, code=None):
        """The director's list, which a new worker must find the same."""
        items = attention(self.indexes)
        assert items == attention(Indexes(self.rebuilt()))
        return [item for item in conforming(list[AttentionItem], items) if code in (None, item["code"])]
