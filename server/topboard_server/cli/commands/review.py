"""`review`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from topboard_server.cli.output import JsonFlag, note, print_json, print_table, two_decimals
from topboard_server.cli.results_file import EncodingOption, PresetOption, ResultsFile, SettingsOption, score_file

if TYPE_CHECKING:
    from topboard.exports.review_words import ReviewWords
    from topboard.review.shapes import Review, ReviewBoard, Worth
    from topboard.tournament.state import Tournament


def review(
    file: ResultsFile,
    entrant: Annotated[str, typer.Option(metavar="ID", help="The pair's number, as `score` shows it.")],
    rules: PresetOption = None,
    settings: SettingsOption = None,
    encoding: EncodingOption = None,
    analyse: Annotated[bool, typer.Option("--analyse", help="Compare with double dummy, at a second a board.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """A pair's evening, board by board, at matchpoints and at cross-IMPs for each comparison."""
    from topboard.exports.review_words import ReviewWords
    from topboard.exports.wording import Wording
    from topboard.views.indexes import Indexes
    from topboard.views.policy import Audience
    from topboard.views.review import review as review_for
    from topboard_server.analysis.analyst import installed
    from topboard_server.cli.loop import run

    state = score_file(file, rules=rules, settings=settings, encoding=encoding).state
    found = review_for(Audience.director(Indexes(state)), entrant)
    played = [key for each in found["boards"] if (key := (each["session"], each["board"])) in state.deals.boards]
    if analyse and played:
        run(_analyse(state, played), must_finish=True)
        found = review_for(Audience.director(Indexes(state)), entrant)
    elif analyse:
        note("The file has no deals, so nothing is compared with double dummy.")
    elif played and installed() and not as_json:
        note("The file has the deals: --analyse compares with double dummy.")
    if as_json:
        print_json(found)
    else:
        _print(found, ReviewWords(Wording("en")), " - ".join([entrant, *state.entrants[entrant].names]))


async def _analyse(state: "Tournament", boards: list[tuple[int, int]]) -> None:
    from topboard.tournament.deals.commands import DealAnalysed
    from topboard_server.analysis.analyst import solver

    async with solver() as solve:
        for session, board in dict.fromkeys(boards):
            analysis = await solve(state.deals.boards[session, board])
            DealAnalysed(session=session, board=board, analysis=analysis).apply(state)


def _print(found: "Review", say: "ReviewWords", title: str) -> None:
    boards, t = found["boards"], say.t
    columns = [
        "Board>",
        "Contract",
        "Score>",
        "Percent>",
        "IMPs>",
        "A trick more>",
        "A trick fewer>",
        "Tricks v field>",
    ]
    print_table(columns, (_row(each, say) for each in boards), title)
    print(
        f"{t('review.matchpoints')}: {say.percent(found['total']['percent'], 2)}. {say.place(found['at_matchpoints'])}"
    )
    print(f"{t('review.imps')}: {say.signed(found['total']['imps'], 2)}. {say.place(found['at_imps'])}")
    parts = [(t(f"review.split.{name}"), worth) for name, worth in say.parts(found)]
    print_table(["", "Percent>", "IMPs>"], ([name, *_figures(worth)] for name, worth in parts), t("review.split"))
    roles = ([say.role(each), *_figures(each), say.role_tricks(each)] for each in found["averages"])
    print_table(["", "Percent>", "IMPs>", ""], roles, t("review.roles"))
    print("\n".join(_remarks(found, say)))


def _row(board: "ReviewBoard", say: "ReviewWords") -> list[object]:
    supposed = (say.both(each) if each else "" for each in (board["one_more"], board["one_fewer"]))
    score, tricks = board["score"], board["tricks"]
    played = [say.contract(board["outcome"]), "adjusted" if score is None else score]
    return [board["board"], *played, *_figures(board), *supposed, "" if tricks is None else say.signed(tricks)]


def _figures(worth: "Worth") -> list[str]:
    return [two_decimals(worth["percent"]), two_decimals(worth["imps"])]


def _remarks(found: "Review", say: "ReviewWords") -> Iterator[str]:
    boards = found["boards"]
    for name, listed, words in (
        ("disagreements", found["disagreements"], say.disagreement),
        ("leads", found["costly_leads"], say.lead),
    ):
        if listed:
            yield f"{say.t(f'review.{name}')}:"
            yield from (f"  Board {boards[at]['board']}, {say.both(boards[at])}. {words(boards[at])}" for at in listed)
    for name, listed in (("best", found["best"]), ("worst", found["worst"])):
        if listed:
            yield f"{say.t(f'review.{name}')}: {', '.join(str(boards[at]['board']) for at in listed)}."
    yield from filter(None, (say.contracts(found), say.limits(found)))
