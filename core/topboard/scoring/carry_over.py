"""What a qualifying stage is worth in its final."""

from topboard.scoring.method import Method
from topboard.scoring.standings import Place


def carry_over(place: Place, share: float, method: Method, tables: int) -> tuple[float, float]:
    """The amount on the scale of a final of so many tables, and the boards that it is out of.

    At matchpoints it is the share, times the qualifying fraction and boards, times the top in the final.
    """
    boards = share * place.boards
    if place.percent is None:
        return share * place.score, boards
    return (place.percent / 100 - 0.5 + method.average) * boards * method.weight(tables, tables), boards
