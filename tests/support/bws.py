"""The tables of a Bridgemate evening, for `tests.support.access.database`."""


def seating(table, number, ns, ew, low, high=None, section=1, **more):
    place = {"Section": section, "Table": table, "Round": number}
    return place | {"NSPair": ns, "EWPair": ew, "LowBoard": low, "HighBoard": high or low, "CustomBoards": None} | more


def result(seated, entered, board=None, **more):
    """`entered` is as `4 S x/N/-1`, `PASS`, or a remark."""
    contract, seat, made = entered.split("/") if "/" in entered else ("PASS" * (entered == "PASS"), "N", "")
    return {
        **{column: seated[column] for column in ("Section", "Table", "Round")},
        "Board": board or seated["LowBoard"],
        "PairNS": seated["NSPair"],
        "PairEW": seated["EWPair"],
        "Declarer": seated["NSPair" if seat[0] in "NS" else "EWPair"],
        "NS/EW": seat,
        "Contract": contract,
        "Result": made,
        "LeadCard": None,
        "Remarks": None if contract else entered,
        "Erased": False,
        **more,
    }


def player(table, direction, number, name=None, **more):
    return {"Section": 1, "Table": table, "Direction": direction, "Number": number, "Name": name, **more}


def evening(movement, results, section=None, **tables):
    numbers = sorted({each["Section"] for each in movement})
    return {
        "Section": [{"ID": n, "Letter": "ABC"[n - 1] + " ", "MissingPair": 0, **(section or {})} for n in numbers],
        "RoundData": movement,
        "ReceivedData": [{"ID": n, **each} for n, each in enumerate(results, start=1)],
        **tables,
    }
