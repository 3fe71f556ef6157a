async def test_a_list_is_headed_by_its_kind_and_its_name(script):
    body = 'return ["session/2/section/A", "section/B", "category/Under 26/A", "EW", "session"].map(listName);'
    headings = ["Session 2 · Section A", "Section B", "Category: Under 26/A", "East–West", "session"]
    assert await script("/lib/lists.js", "listName", body) == headings
