"""One board at two tables, as other programs write it. Pair 1 has the top, and so does pair 4."""


def small_pbn(percent="100.00", points="2", name="Ada Quill"):
    return (
        '[Event "Heron Club"]\n[Date "2025.03.04"]\n[Board "1"]\n[Scoring "MP"]\n'
        '[TotalScoreTable "PairId;TotalPercentage;Names"]\n'
        f'1 {percent} "{name} - Ben Rook"\n2 0.00 "Cora Finch - Dov Marsh"\n'
        '3 0.00 "Eli Stone - Fay Brook"\n4 100.00 "Gus Thorn - Hal Vane"\n'
        '[ScoreTable "Table;Round;PairId_NS;PairId_EW;Score_NS;Score_EW;MP_NS"]\n'
        f'1 1 1 3 "420" - {points}\n2 1 2 4 "170" - 0\n'
    )


def small_usebio(percent="100.00", name="Ada Quill"):
    pairs = [(1, percent, name), (2, "0", "Cora Finch"), (3, "0", "Eli Stone"), (4, "100", "Gus Thorn")]
    listed = "".join(
        f"<PAIR><PAIR_NUMBER>{number}</PAIR_NUMBER><PERCENTAGE>{printed}</PERCENTAGE>"
        f"<PLAYER><PLAYER_NAME>{who}</PLAYER_NAME></PLAYER></PAIR>\n"
        for number, printed, who in pairs
    )
    lines = "".join(
        f"<TRAVELLER_LINE><NS_PAIR_NUMBER>{ns}</NS_PAIR_NUMBER><EW_PAIR_NUMBER>{ew}</EW_PAIR_NUMBER>"
        f"<SCORE>{score}</SCORE></TRAVELLER_LINE>\n"
        for ns, ew, score in ((1, 3, 420), (2, 4, 170))
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<USEBIO Version="1.2"><EVENT EVENT_TYPE="MP_PAIRS">\n'
        f"<PARTICIPANTS>{listed}</PARTICIPANTS><BOARD><BOARD_NUMBER>1</BOARD_NUMBER>{lines}</BOARD></EVENT></USEBIO>"
    )
