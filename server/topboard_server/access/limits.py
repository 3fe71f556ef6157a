"""What a server takes from its clients. `docs/reference/security.md` states each figure."""

import sys
from collections import Counter

from topboard.log.protocol import Stamp
from topboard_server.access.idle_connections import IdleConnections
from topboard_server.access.rate_limits import Rate

MAX_BODY_BYTES = 16_000_000  # a director's message or request
MAX_SMALL_BYTES = 65_536  # anyone else's
MAX_HEAD_BYTES = 32_768
MAX_HEAD_S = 20.0
MAX_BODY_S = 30.0
MAX_PIPELINED = 100
STALLED_S = 30.0  # a reader that takes nothing for this long is dropped

VIEWER_MESSAGES = Rate(burst=2500, per_second=50)  # of one socket; each page subscribed to counts as a message
TABLE_MESSAGES = Rate(burst=2500, per_second=200)  # of all of one table's sockets and requests
CONTROL_FRAMES = Rate(burst=2500, per_second=50)
MEMBER_LOOKUPS = Rate(burst=60, per_second=0.1)  # of one table
SUGGESTIONS = Rate(burst=200, per_second=0.2)  # of one table
WRONG_GUESSES = Rate(burst=30, per_second=0.5)  # of one address
THROTTLED_GUESSES = Rate(burst=1, per_second=4)  # beyond those, at each table and at the director's key

PUBLISHED_BYTES = Rate(burst=200_000_000, per_second=5_000_000)  # of one club's laptops, before compression

MAX_POSITIONS = 256  # that wait for the solver
MAX_POSITIONS_EACH = 64  # of one address, which may be a whole hall
MAX_POSITION_S = 30.0  # to solve one, and to start the solver if need be

MAX_CLUBS = 1000
MAX_PUBLISHER_SOCKETS = 40  # of one club
MAX_SOCKETS = 50_000
MAX_RESERVED_PER_CODE = 20
OVERFLOW_S = 5.0
_OWN_FILES = 100  # for the store's connections, the pages' files and the backups


class SocketCount:
    """Counts sockets. A tenth of the room is kept for those with a key, so that viewers cannot crowd out tables."""

    def __init__(self) -> None:
        files = _open_files()
        self.most = min(MAX_SOCKETS, files - max(files // 10, min(_OWN_FILES, files // 2)))
        self.idle = IdleConnections()
        self._taken = 0
        self._by_code: Counter[tuple[str, str]] = Counter()

    @property
    def full(self) -> bool:
        return self._taken > self.most * 9 // 10

    @property
    def overflowing(self) -> bool:
        return self._taken > self.most

    def reserved_for(self, tournament: str, who: Stamp) -> bool:
        return who.role == "director" or 0 < self._by_code[tournament, who.table] <= MAX_RESERVED_PER_CODE

    def count(self, tournament: str, who: Stamp, change: int) -> None:
        self._taken += change
        if who.table:
            self._by_code[tournament, who.table] += change
            if not self._by_code[tournament, who.table]:
                del self._by_code[tournament, who.table]


def _open_files() -> int:
    """How many files and sockets this process may hold, having asked for as many as it can use."""
    wanted = 2 * MAX_SOCKETS
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = (wanted if n == resource.RLIM_INFINITY else n for n in resource.getrlimit(resource.RLIMIT_NOFILE))
    for more in (min(wanted, hard), min(10_240, hard)):  # macOS may refuse what its hard limit promises
        if more > soft:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (more, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
            except (ValueError, OSError):
                continue
            return more
    return soft
