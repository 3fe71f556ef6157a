import asyncio
from contextlib import asynccontextmanager

from topboard_server.analysis.play_queue import PlayQueue


async def test_addresses_take_turns_and_a_position_is_solved_once(monkeypatch):
    asked = []

    @asynccontextmanager
    async def recording(*_):
        async def ask(position):
            asked.append(position)
            return {position: 1}

        yield ask

    monkeypatch.setattr("topboard_server.analysis.play_queue.solver_process", recording)
    queue = PlayQueue()
    running = asyncio.create_task(queue.run())
    questions = [*((position, "hall") for position in "aabcd"), ("z", "home")]
    answers = await asyncio.gather(*(queue.solve(*each) for each in questions))
    running.cancel()
    assert answers == [{position: 1} for position, _ in questions]
    assert asked == [*"azbcd"]
