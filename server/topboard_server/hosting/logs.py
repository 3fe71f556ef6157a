"""The log, on standard error or in a file: plain lines or JSON, and never a key, a code or a password."""

import logging
import os
import re
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pythonjsonlogger.json import JsonFormatter

from topboard.errors import InputError

_HIDDEN = "[hidden]"
_SECRETS = re.compile(
    r"(://[^/:@\s]*:)\S+(?=@)"  # the password in a URL
    r"|((?:Bearer |\b(?:key|password)=))[^\s&'\"]+"
    r"|((?:\d|\bscreen)-)[0-9A-HJKMNP-TV-Z]{10}\b"  # a table's code
)
_LEVELS = ("debug", "info", "warning", "error")
_FILE_BYTES = 5_000_000
_known: set[str] = set()


def keep_secret(secret: str) -> None:
    if len(secret) >= 6:  # hiding a shorter one would spell it out in the gaps of ordinary words
        _known.update((secret, quote(secret)))


def without_secrets(text: str) -> str:
    for secret in _known:
        text = text.replace(secret, _HIDDEN)
    return _SECRETS.sub(lambda match: f"{match[1] or match[2] or match[3]}{_HIDDEN}", text)


class _Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))


class _Json(JsonFormatter):
    def __init__(self) -> None:
        names = {"timestamp": "time", "levelname": "level", "name": "logger", "exc_info": "exception"}
        super().__init__(["levelname", "name", "message"], rename_fields=names, timestamp=True)

    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        log_data.pop("color_message", None)  # uvicorn's copy of the message
        log_data.update(time=log_data["time"].isoformat(timespec="milliseconds"), level=log_data["level"].lower())
        return {name: without_secrets(str(value)) for name, value in log_data.items()}


def configure_logging(file: Path | None = None) -> None:
    """By TOPBOARD_LOG_FORMAT and TOPBOARD_LOG_LEVEL. Libraries stay at `warning`: below it they print frames."""
    form, level = (
        _setting("TOPBOARD_LOG_FORMAT", ("text", "json"), "text"),
        _setting("TOPBOARD_LOG_LEVEL", _LEVELS, "warning"),
    )
    handler: logging.Handler = logging.StreamHandler()
    if file:
        handler = RotatingFileHandler(file, maxBytes=_FILE_BYTES, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(_Json() if form == "json" else _Plain("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("topboard").setLevel(level.upper())


def _setting(name: str, choices: tuple[str, ...], default: str) -> str:
    value = os.environ.get(name, "").lower() or default
    if value not in choices:
        raise InputError(f"{name} is one of {', '.join(choices)}, not {value[:20]!r}.")
    return value
