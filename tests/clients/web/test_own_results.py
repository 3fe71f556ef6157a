async def test_corrections_are_followed_from_the_servers_version(script):
    body = """const slot = { round: 1, table: "1", board: 1 };
        const sent = (id, replaces, status = "unsent", at = {}) =>
          ({ command: { ...slot, id, replaces, ...at }, status });
        const all = [
          sent("elsewhere", null, "unsent", { table: "2" }),
          sent("a", null, "accepted"),
          sent("refused", "a", "refused"),
          sent("b", "a"),
          sent("c", "b"),
        ];
        const versions = [undefined, "b", "c", "the director's"];
        return versions.map((version) => ownResult(all, slot, version)?.command.id ?? null);"""
    assert await script("/lib/own_results.js", "ownResult", body) == ["c", "c", None, None]
