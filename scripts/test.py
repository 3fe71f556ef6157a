"""Set up, and run the tests. Arguments go to pytest."""

import sys

from setup_env import BIN, node_packages, python_packages, run, system_package

python_packages("[dev]")
node_packages()  # axe-core, and the check of the oldest browsers
system_package("Redis")
system_package("Chromium")
system_package("Firefox")
system_package("nginx")
system_package("mdbtools")  # a second opinion on Bridgemate's database
system_package("a C compiler")  # for a clock that tests can set
run(BIN / "python", "-m", "pytest", "-n", "3", "--dist", "worksteal", *sys.argv[1:])  # many tests mostly wait
