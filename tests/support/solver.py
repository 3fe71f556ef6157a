"""endplay, the double-dummy solver, has no wheel for Python 3.14."""

import sys

import pytest

from topboard_server.analysis.analyst import installed

# Before 3.14 its absence is a fault of the installation, and must not hide tests.
HAS_SOLVER = installed() or sys.version_info < (3, 14)
needs_solver = pytest.mark.skipif(not HAS_SOLVER, reason="endplay has no wheel for this Python")
