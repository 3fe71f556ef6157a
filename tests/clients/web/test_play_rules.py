import json
import random

from tests.support.cards import at_random, dealt, legal, written


async def test_the_page_plays_as_an_independent_model_does_and_stops_at_an_illegal_card(script):
    rng, cases, due = random.Random(1), [], []
    for count in [*range(53)] * 2:
        hands, strain, declarer = dealt(rng), rng.choice([*"CDHS", "NT"]), rng.randrange(4)
        cards, (left, turn, trick), winners = at_random(rng, hands, strain, declarer, count)
        allowed = legal(left[turn], trick)
        wrong = next(card for card in (*left[turn], *left[turn - 1], "") if card not in allowed)
        cases.append([written(hands), strain, "NESW"[declarer], [*cards, wrong, *allowed]])
        due.append([cards, "NESW"[turn], allowed, ["NESW"[each] for each in winners]])
    body = f"""return {json.dumps(cases)}.map((each) => playAfter(...each))
        .map(({{ cards, turn, legal, completed }}) => [cards, turn, legal, completed.map((each) => each.winner)]);"""
    assert await script("/player/play_rules.js", "playAfter", body) == due
