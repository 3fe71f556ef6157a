"""The query cache, with the page's clock and the server's answers in the test's hands."""

import pytest

START = """const { ApiError, pathOf } = await import("/lib/api.js");
    window.asked = [];
    window.online = true;
    const ask = (route, params) => new Promise((give, fail) => asked.push({ path: pathOf(route, params), give, fail }));
    window.queries = new Queries({ ask }, () => {}, () => online, () => 1000);
    window.refuse = (code) => asked.at(-1).fail(new ApiError({ code }));"""


class Cache:
    def __init__(self, page):
        self.do, self.wait = page.evaluate, page.clock.run_for

    async def get(self, edition, route="setup"):
        """The answer that is known, and how many questions have been asked."""
        return await self.do(
            "([route, e]) => [queries.get(route, {}, e ?? undefined).answer ?? null, asked.length]", [route, edition]
        )

    async def give(self, answer):
        await self.do("(answer) => asked.at(-1).give(answer)", answer)


@pytest.fixture
async def cache(script):
    await script.page.clock.install(time=0)
    await script.page.clock.pause_at(3600)
    await script("/lib/queries.js", "Queries", START)
    return Cache(script.page)


async def test_a_question_is_asked_again_only_for_a_new_edition_and_after_the_pause(cache):
    assert [await cache.get(1), await cache.get(2)] == [[None, 1]] * 2
    await cache.give("first")
    assert await cache.get(2) == ["first", 1]
    await cache.wait(1000)
    assert [await cache.get(1), await cache.get(2)] == [["first", 1], ["first", 2]]


async def test_a_refresh_skips_the_pause_but_leaves_what_has_no_edition(cache):
    for edition, route in ((1, "setup"), (None, "/addresses")):
        await cache.get(edition, route)
        await cache.give(route)
    await cache.do("queries.refresh()")
    assert [await cache.get(None, "/addresses"), await cache.get(1)] == [["/addresses", 2], ["setup", 3]]


@pytest.mark.parametrize(("code", "then"), [("offline", ["kept", 3]), ("busy", ["kept", 3]), ("hidden", [None, 2])])
async def test_an_outage_keeps_the_answer_and_is_tried_again_and_a_refusal_is_neither(cache, code, then):
    await cache.get(1)
    await cache.give("kept")
    await cache.wait(1000)
    await cache.get(2)
    await cache.do("(code) => refuse(code)", code)
    await cache.wait(3000)
    assert await cache.get(2) == then


async def test_nothing_is_asked_while_offline(cache):
    await cache.do("online = false")
    assert await cache.get(1) == [None, 0]


async def test_an_old_answer_that_has_been_out_of_sight_is_not_shown(cache):
    await cache.get(1)
    await cache.give("round 1")
    await cache.do("queries.nextDrawing(); queries.nextDrawing()")
    assert await cache.get(2) == [None, 1]


async def test_a_path_keeps_its_values_as_text(script):
    body = """return pathOf("entrants/{entrant}/explanation", { entrant: "A/1 ?", round: 0, list: "", table: null });"""
    assert await script("/lib/api.js", "pathOf", body) == "entrants/A%2F1%20%3F/explanation?round=0"
