"""`topboard`, with its pacing run so much faster that a round of twenty minutes takes one."""

from topboard_server.cli.main import main
from topboard_server.live import watched_page

SPEED = 20

if __name__ == "__main__":
    watched_page.PACE_S /= SPEED
    main()
