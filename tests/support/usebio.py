"""Small USEBIO files, as another program might write them."""


def tags(**texts):
    return "".join(f"<{tag}>{text}</{tag}>" for tag, text in texts.items())


def pair(number, name="", **more):
    return f"<PAIR>{tags(PAIR_NUMBER=number, **more)}<PLAYER>{tags(PLAYER_NAME=name)}</PLAYER></PAIR>\n"


def board(number, *lines):
    rows = (tags(TRAVELLER_LINE=tags(NS_PAIR_NUMBER=ns, EW_PAIR_NUMBER=ew, SCORE=score)) for ns, ew, score in lines)
    return f"<BOARD>{tags(BOARD_NUMBER=number)}\n" + "\n".join(rows) + "\n</BOARD>\n"


def usebio(body, kind="PAIRS", doctype="", **heading):
    event = f'<EVENT EVENT_TYPE="{kind}">{tags(EVENT_DESCRIPTION="Club night", **heading)}\n{body}</EVENT>'
    return f'<?xml version="1.0" encoding="utf-8"?>\n{doctype}\n<USEBIO Version="1.2">\n{event}\n</USEBIO>\n'


_LISTED = "".join(pair(n, "Åse" * (n == 1), DIRECTION=side) for side in ("NS", "EW") for n in (1, 2))
MITCHELL = f"<PARTICIPANTS>\n{_LISTED}</PARTICIPANTS>\n" + board(1, (1, 1, 420), (2, 2, 170))
