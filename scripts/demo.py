"""Set up, and run the demo. Arguments go to `topboard demo`."""

import sys

from setup_env import BIN, python_packages, run

python_packages()
run(BIN / "topboard", "demo", *sys.argv[1:])
