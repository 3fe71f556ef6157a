"""Make the manual's pictures, from invented events. It needs the `dev` extra and Chromium."""

import argparse
import asyncio
import sys
from importlib import import_module
from pathlib import Path

from pictures.camera import LOCALES, Camera, chromium

DOCS = Path(__file__).resolve().parent.parent / "docs"
CHAPTERS = [
    "first_evening",
    "when_something_goes_wrong",
    "teams",
    "championship",
    "club_year",
    "bridgemates",
    "publishing",
]
FOLDERS = {"en": DOCS / "guide" / "images", "nb": DOCS / "guide" / "nb" / "images"}


async def main(names: list[str], languages: list[str]) -> None:
    async with chromium() as browser:
        for name in names:
            folders = {"en": DOCS / "images"} if name == "readme" else {each: FOLDERS[each] for each in languages}
            for language, folder in folders.items():
                await import_module(f"pictures.{name}").photograph(Camera(browser, language, folder))
                for device in browser.contexts:
                    await device.close()


if __name__ == "__main__":
    sys.path.append(str(DOCS.parent))  # for the stand-ins in tests/support
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CHAPTER", help=f"readme, {', '.join(CHAPTERS)}; by default, all")
    parser.add_argument("--language", choices=LOCALES)
    given = parser.parse_args()
    asyncio.run(main(given.names or ["readme", *CHAPTERS], [given.language] if given.language else list(LOCALES)))
