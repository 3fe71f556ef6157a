"""What a server counts. `docs/reference/monitoring.md` explains each figure."""

from prometheus_client import Counter, Gauge

from topboard.views.policy import EVERYONE

_SOCKETS = Gauge("topboard_sockets", "Open sockets, by the role that they have shown", ["role"])
_REFUSALS = Counter("topboard_refusals", "Messages and requests that the server turned away", ["code"])

SOCKETS = {role: _SOCKETS.labels(role) for role in EVERYONE}


def count_refusal(code: str) -> None:
    _REFUSALS.labels(code).inc()


for _code in ("bad_key", "forbidden", "malformed", "too_large", "too_fast", "busy", "store_down"):
    _REFUSALS.labels(_code)  # a rate can be taken only of a figure that was there before
