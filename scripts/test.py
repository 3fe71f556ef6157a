"""Set up, and run the tests. Arguments go to pytest."""

import sys

from setup_env import BIN, python_packages, run, system_package

python_packages("[dev]")
system_package("Redis")
system_package("Chromium")
system_package("nginx")
system_package("mdbtools")  # a second opinion on Bridgemate's database
system_package("a C compiler")  # for a clock that tests can set
# The tests start hundreds of processes. Where Python may not write bytecode, each would compile all the source.
run(BIN / "python", "-m", "compileall", "-q", "core", "server", "workers", "clients")
run(BIN / "python", "-m", "pytest", "-n", "3", *sys.argv[1:])  # many tests mostly wait
