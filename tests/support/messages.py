"""The server's English sentences that can reach the director's page, read from the source. `{}` stands for a value."""

import ast
import re
from importlib.resources import files

FOLDERS = ("bridge", "club", "draws", "formats", "model", "movements", "scoring", "tournament")
FILES = (
    "exports/usebio/flat.py",
    "store/backup_file.py",
    "store/club_backup.py",
    "store/clubs.py",
    "store/erasing.py",
    "store/old_files.py",
    "store/restore.py",
    "views/finals.py",
    "views/other_movements.py",
    "views/qualifying.py",
    "views/scale_awards.py",
    "views/tiebreaks.py",
)
# These are read by the command line alone, or by no user.
LEFT_OUT = ("formats/own/", "formats/match_results.py")
# These are matched against, and never shown.
_DLM_KEYS = r"(From board|[Cc]rypto key|Next board to duplimate|Duplicates \{\}|Board \{\})$"
NOT_SHOWN = re.compile(r"\w+ (name|navn|nr)$|Unexpected keyword|Topboard backup, format|" + _DLM_KEYS)
_PROSE = re.compile(r"[a-z]{2,}[,:]? [a-z{]|\{\} [a-z]{2,}")


def messages():
    core = files("topboard")
    paths = [path for folder in FOLDERS for path in sorted((core / folder).rglob("*.py"))] + [core / f for f in FILES]
    wanted = (path for path in paths if not any(part in path.as_posix() for part in LEFT_OUT))
    return list(dict.fromkeys(text for path in wanted for text in _prose(ast.parse(path.read_text("utf-8")))))


def _prose(node):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call) and ast.unparse(node.func) in ("TypeError", "Column", "re.compile"):
        return
    if isinstance(node, ast.JoinedStr):
        text = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
        inner = [part.value for part in node.values if not isinstance(part, ast.Constant)]
    else:
        text, inner = node.value if isinstance(node, ast.Constant) else None, ast.iter_child_nodes(node)
    if isinstance(text, str) and _PROSE.search(text) and not NOT_SHOWN.match(text):
        yield text.strip()
    for child in inner:
        yield from _prose(child)
