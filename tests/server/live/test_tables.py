import pytest

from tests.conftest import KEY
from tests.support.live import monrad
from tests.support.room import FOUR_SPADES
from topboard.errors import RefusalError
from topboard.tournament.room.codes import RevokeCode
from topboard.tournament.room.tables import FinishRound
from topboard_clients import Table
from topboard_clients.api import call
from topboard_server.running import run_server


async def test_the_director_sees_tables_come_and_go_on_any_server_and_nothing_is_logged(server, store):
    async with monrad(server.url, KEY) as director, run_server(store, KEY, workers=False) as other:
        codes, logged = await director.codes(), (await store.cursor(director.tournament)).log

        def online(*tables):
            return director.page("director/presence", lambda page: page == {"online": list(tables), "stalled": False})

        await online()
        async with Table(server.url, director.tournament, codes["3"]):
            async with Table(other.url, director.tournament, codes["1"]):
                await online("1", "3")
            await online("3")
        await online()
        assert (await store.cursor(director.tournament)).log == logged


async def test_a_typed_code_finds_its_tournament_in_any_case_and_spacing(server):
    def find(code):
        return call(server.url, "", "table-code", {"code": code}, patience_s=5)

    async with monrad(server.url, KEY) as director, monrad(server.url, KEY):
        code = (await director.codes())["2"]
        for typed in (code, code.lower().replace("-", ""), f" {' '.join(code)} ", code.replace("0", "o")):
            assert await find(typed) == {"tournament": director.tournament, "key": code}
        await director.do(RevokeCode(table="2"))
        await director.page("director/generations", lambda page: "2" in page)
        for wrong in (code, "", "2", "1" + code[1:], "桥" * 12):
            with pytest.raises(RefusalError, match="No table"):
                await find(wrong)


async def test_a_traveller_opens_when_its_board_is_entered_and_closes_with_the_round(server):
    async with (
        monrad(server.url, KEY) as director,
        Table(server.url, director.tournament, (await director.codes())["1"]) as table,
    ):

        async def is_shown(board):
            try:
                return bool((await table.ask(f"boards/{board}"))["lines"])
            except RefusalError as refusal:
                return refusal.code

        await table.submit(1, 1, FOUR_SPADES)
        assert [await is_shown(1), await is_shown(2)] == [True, "hidden"]
        await table.do(FinishRound(round=1))
        assert await is_shown(1) == "hidden"
