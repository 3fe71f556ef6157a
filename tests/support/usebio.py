"""Small USEBIO files, as another program might write them."""

import re

from topboard.exports.check import check
from topboard.exports.report import Report
from topboard.formats.results import read_results, read_with_figures
from topboard.formats.script import tournament_of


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


def pairs(count):
    return tags(PARTICIPANTS="".join(map(pair, range(1, count + 1))))


def teams(count):
    return tags(PARTICIPANTS="".join(f'<TEAM TEAM_ID="{n}" TEAM_NAME="Team {n}"/>' for n in range(1, count + 1)))


def traveller(number, *lines, column="MATCH_POINTS"):
    """Pair 1 meets 2 on the first line, 3 meets 4 on the next. A line is its score or elements, and any points."""
    written = []
    for place, (score, *points) in enumerate(lines):
        said = score if isinstance(score, dict) else {"SCORE": score}
        said = said | dict(zip((f"NS_{column}", f"EW_{column}"), points, strict=False))
        written.append(tags(TRAVELLER_LINE=tags(NS_PAIR_NUMBER=2 * place + 1, EW_PAIR_NUMBER=2 * place + 2, **said)))
    return f"<BOARD>{tags(BOARD_NUMBER=number)}\n" + "\n".join(written) + "\n</BOARD>\n"


def team_board(number, *scores, ways=("NS", "EW"), **points):
    lines = (tags(TRAVELLER_LINE=tags(DIRECTION=way, SCORE=score)) for way, score in zip(ways, scores, strict=False))
    return f"<BOARD>{tags(BOARD_NUMBER=number, **points)}\n" + "\n".join(lines) + "</BOARD>\n"


def match(*boards, **heading):
    return f"<MATCH>{tags(**heading)}\n{''.join(boards)}</MATCH>\n"


def without_notes(data):
    return re.sub(rb"(?m)^\s*<\?topboard .*\n", b"", data)


class Scored:
    """A file, read and compared with what it publishes."""

    def __init__(self, data, preset=None, **rules):
        data = data.encode() if isinstance(data, str) else data
        self.event = read_results(data, "x.xml")
        self.event.change_rules(preset, rules)
        self.state, self.notes = tournament_of(self.event), " ".join(self.event.notes)
        self.report = Report.for_director(self.state, real_rounds=self.event.has_rounds)
        self.places = {place.id: place for place in self.report.places}
        self.scores = {who: round(place.score, 2) for who, place in self.places.items()}
        self.percents = {who: p.percent and round(p.percent, 2) for who, p in self.places.items()}
        self.differences = [
            (each.figure, each.id)
            for each in check(read_with_figures(data, "x", None, None).figures(), self.report).differences
        ]
