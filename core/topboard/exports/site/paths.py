"""Where each page lies in the site. A path follows from an id alone, so a link to it outlasts corrections."""

import re
from hashlib import sha256

STYLE = "topboard.css"
_PLAIN = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")  # Windows has these in every folder, with any extension
_PATH = re.compile(r"([a-z]+/)?[a-z0-9_-]{1,100}\.(html|css)")


def safe_name(name: str) -> str:
    """Fit for any disk and any address. Different names give different ones, even where case is ignored."""
    if _PLAIN.fullmatch(name) and not _DEVICE.fullmatch(name):
        return name
    digest = sha256(name.encode(errors="surrogatepass")).hexdigest()[:12]
    return f"{re.sub(r'[^a-z0-9]', '', name.lower())[:24]}_{digest}"


def is_site_path(path: str) -> bool:
    return bool(_PATH.fullmatch(path))


def event_path(event: str) -> str:
    return f"events/{safe_name(event)}.html"


def scorecard_anchor(entrant: str) -> str:
    return f"entrant-{safe_name(entrant)}"


def player_path(person: str) -> str:
    return f"players/{safe_name(person)}.html"


def ladder_path(series: str) -> str:
    return f"ladders/{safe_name(series)}.html"


def season_path(season: int) -> str:
    return f"seasons/{season}.html"


def points_path(season: int, kind: str) -> str:
    return f"points/{season}-{safe_name(kind)}.html"
