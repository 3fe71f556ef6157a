import random

import pytest

from tests.support.cards import at_random, dealt, legal
from topboard.bridge.play import Play
from topboard.errors import InputError

ENDING = {"N": ("SA", "H2"), "E": ("S2", "DA"), "S": ("H3", "C2"), "W": ("ST", "S9")}


@pytest.mark.parametrize(
    ("strain", "cards", "winner"),
    [
        ("NT", "ST SA S2 C2", "N"),
        ("C", "ST SA S2 C2", "S"),  # a ruff beats an ace
        ("C", "ST SA S2 H3", "N"),  # but a discard does not
        ("S", "S9 SA S2 H3", "N"),
    ],
)
def test_the_winner_of_a_trick_leads_to_the_next(strain, cards, winner):
    play = Play.start(ENDING, strain, "S").after(cards.split())
    assert (play.completed[0].leader, play.completed[0].winner, play.turn) == ("W", winner, winner)
    assert (play.tricks_won("NS"), play.tricks_won("EW")) == (1, 0)


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("SA", "Card 1 of the play: W is to play, and does not hold SA"),
        ("ST H2", "Card 2 of the play: N must follow suit, and cannot play H2"),
        ("ST SA S2 C2 SA", "Card 5 of the play: N is to play, and does not hold SA"),
        ("ST SA S2 C2 H2 DA H3 S9 H3", "Card 9 of the play: S is to play, and does not hold H3"),
    ],
)
def test_an_illegal_card_is_named(cards, reason):
    with pytest.raises(InputError, match=reason):
        Play.start(ENDING, "NT", "S").after(cards.split())


def test_any_play_goes_as_in_an_independent_model():
    rng = random.Random(41)
    for count in [*range(53)] * 4:
        hands, strain, declarer = dealt(rng), rng.choice([*"CDHS", "NT"]), rng.randrange(4)
        cards, (left, turn, trick), winners = at_random(rng, hands, strain, declarer, count)
        play = Play.start(dict(zip("NESW", hands, strict=True)), strain, "NESW"[declarer]).after(cards)
        assert [each.winner for each in play.completed] == ["NESW"[each] for each in winners]
        assert (play.turn, list(play.legal_cards)) == ("NESW"[turn], legal(left[turn], trick))
