"""Reaching a running server as its director."""

import os
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import quote, urlencode

import typer

from topboard.errors import InputError

LOCAL = "http://localhost:8080"
_PATIENCE_S = 3

ServerOption = Annotated[
    str, typer.Option(metavar="URL", help="The running server. Its director's key is in TOPBOARD_DIRECTOR_KEY.")
]
TournamentOption = Annotated[
    str | None, typer.Option(metavar="ID", help="The tournament's id or name, if the server has several.")
]


@dataclass(frozen=True, slots=True)
class Remote:
    url: str
    key: str

    @classmethod
    def at(cls, url: str) -> "Remote":
        from topboard_server.hosting.data_folder import KEY_VARIABLE

        if not (key := os.environ.get(KEY_VARIABLE)):
            raise InputError(f"This needs the director's key of the server at {url} in {KEY_VARIABLE}.")
        return cls(url.rstrip("/"), key)

    async def call(self, path: str, body: object = None, **params: object) -> Any:
        from topboard_clients.api import call

        return await call(self.url, self.key, _with_params(path, params), body, patience_s=_PATIENCE_S)

    async def download(self, path: str, **params: object) -> bytes:
        from topboard_clients.api import download

        return await download(self.url, self.key, _with_params(path, params), patience_s=_PATIENCE_S)

    async def tournament(self, wanted: str | None) -> str:
        """The path of the tournament with this id or name, or of the only one."""
        listed = (await self.call("tournaments"))["tournaments"]
        found = [each["id"] for each in listed if wanted in (None, each["id"], each["name"])]
        if len(found) == 1:
            return f"tournaments/{quote(found[0], safe='')}"
        if not listed:
            raise InputError(f"There is no tournament at {self.url}.")
        choices = ", ".join(f"{each['id']} ({each['name']})" for each in listed[:20])
        raise InputError(f"Say which tournament with --tournament: {choices}.")


def _with_params(path: str, params: dict[str, object]) -> str:
    given = urlencode({name: value for name, value in params.items() if value is not None}, errors="replace")
    return f"{path}?{given}" if given else path
