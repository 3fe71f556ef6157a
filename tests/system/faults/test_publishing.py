"""A hall plays on while its line to the public server is cut, and both are killed and started again."""

import asyncio
import signal
from contextlib import ExitStack

import pytest

from tests.support.club import club_api, evening
from tests.support.processes import TOPBOARD, free_port
from tests.support.proxy import Proxy
from tests.support.publishing import club_paths, event_paths, same_everywhere, until_live
from tests.system.faults.site import KEY, Process
from topboard.commands import MakeFinal
from topboard_clients import Director, Viewer
from topboard_clients.simulated_event import SimulatedEvent
from topboard_clients.simulator import play_out

PUBLIC_KEY = "the-key-of-the-region"


def server(folder, port, store, *more, **env):
    command = [*TOPBOARD, "serve", "--host", "127.0.0.1", "--port", port, "--data", folder, "--store", store, *more]
    return Process(command, b"Director", folder.with_suffix(".log"), env)


@pytest.mark.parametrize(("hall_store", "public_store"), [("sqlite", "redis"), ("redis", "sqlite")])
async def test_the_copy_ends_as_the_hall_does(tmp_path, hall_store, public_store):
    hall_port, public_port = free_port(), free_port()
    hall_url, public_url = (f"http://127.0.0.1:{port}" for port in (hall_port, public_port))
    create, opening = SimulatedEvent(entrants=10, rounds=6, boards=2).commands()
    async with (
        Proxy(public_port) as line,
        club_api(hall_url, KEY) as staff,
        club_api(hall_url) as here,
        club_api(public_url) as there,
    ):
        public = server(tmp_path / "public", public_port, public_store, TOPBOARD_DIRECTOR_KEY=PUBLIC_KEY)
        flag = "--publish-to", f"http://127.0.0.1:{line.port}"
        hall = server(tmp_path / "hall", hall_port, hall_store, *flag, TOPBOARD_PUBLISH_KEY=PUBLIC_KEY)
        with ExitStack() as stack:
            stack.callback(public.end)
            stack.callback(hall.end)
            await asyncio.gather(public.start(), hall.start())
            await staff.do("set_series", rules={"name": "Ladder"})
            earlier = await staff.play(evening(*[(f"Ada {n}", f"Bo {n} Berg") for n in "ABCD"]))
            async with await Director.create(hall_url, KEY, create) as director:
                night = director.tournament
                for command in opening:
                    await director.do(command)
                await there.until(f"/tournaments/{night}/pages/event", lambda event: event["seated"])
                await there.until(f"/tournaments/{earlier}/pages/event", bool)
                async with Viewer(public_url, night) as relative:
                    playing = asyncio.create_task(play_out(director, seed=1, board_s=0.4, through_round=5))
                    await relative.page("event", lambda event: event["round"] >= 2)

                    public.end()  # with its Redis, and in the middle of whatever it was writing
                    await public.start()
                    await relative.page("event", lambda event: event["round"] >= 3)

                    line.swallows = ("requests", "answers")
                    await playing  # so the hall does not wait for the line
                    await staff.do("file_event", event=earlier, unlisted=True)
                    await asyncio.gather(hall.stop(signal.SIGKILL), public.stop(signal.SIGKILL))
                    await hall.start()
                    await play_out(director, seed=1)
                    await director.do(MakeFinal())
                    await public.start()
                    assert not (await there.get(f"/tournaments/{night}/pages/event"))["final"]

                    line.cut()
                    await until_live(staff)
                    assert await relative.standings(final=True) == await director.standings(final=True)
            paths = [*await event_paths(here, night), *await club_paths(here)]
            assert await same_everywhere(here, there, paths) > 150
            assert (await there.http.get(f"/api/v1/tournaments/{earlier}/standings")).status_code == 404
    for process in (hall, public):
        log = process.log.read_text(encoding="utf-8")
        assert "Traceback" not in log
        assert PUBLIC_KEY not in log
