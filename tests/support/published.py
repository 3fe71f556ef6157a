"""What a PBN file publishes, read with none of Topboard's code."""

import re
import shlex


def tables(path, name):
    """The rows of every table of this name, as dicts."""
    raw = path.read_bytes().decode("latin-1").replace("\r", "")
    for header, body in re.findall(rf'^\[{name} "(.*)"\]\n((?:[^\[\n].*\n?)*)', raw, re.MULTILINE):
        columns = [column.split("\\")[0] for column in header.split(";")]
        for line in filter(None, body.split("\n")):
            cells = shlex.shlex(line, posix=True)
            cells.whitespace_split, cells.quotes, cells.commenters = True, '"', ""
            yield dict(zip(columns, cells, strict=True))


def agrees(value, printed):
    """Whether `value` would be printed so, to its last digit."""
    return abs(value - float(printed)) <= 0.5 * 10 ** -len(printed.partition(".")[2]) + 1e-6
