"""`bridgemate`."""

import os
from typing import TYPE_CHECKING, Annotated
from urllib.parse import unquote

import typer

from topboard_server.cli.remote import LOCAL, Remote, ServerOption, TournamentOption

if TYPE_CHECKING:
    from topboard.views.bridgemates.status import LinkStatus

CLUB_VARIABLE, LICENCE_VARIABLE = "TOPBOARD_BRIDGEMATE_CLUB", "TOPBOARD_BRIDGEMATE_LICENCE"
_WORDS = {
    "starting": "Starting the Bridgemates.",
    "linked": "Linked. The PIN of the director's menu on the units is {pin}. {reason}",
    "off": "The director has stopped the Bridgemates. Waiting.",
    "final": "The results are final. Waiting, in case they are reopened.",
    "not_seated": "Waiting for the event to be seated.",
    "unplayable": "The Bridgemates cannot be started. {reason}",
    "no_connector": "The Data Connector at {reason} does not answer. Trying again.",
    "unknown_event": "Bridgemate Control Software no longer has this event. Load the units again from the page.",
    "rejected": "Results come in, but the Data Connector refuses something that it is sent. {reason}",
}


def bridgemate(
    server: ServerOption = LOCAL,
    tournament: TournamentOption = None,
    connector: Annotated[
        str | None, typer.Option(metavar="URL", help="Bridgemate's Data Connector, if it is not on this computer.")
    ] = None,
    language: Annotated[str, typer.Option(metavar="en|nb", help="Of Bridgemate III units.")] = "en",
) -> None:
    """Link an event to Bridgemate units until stopped. The first start clears the units; a restart never does.

    TOPBOARD_BRIDGEMATE_CLUB and TOPBOARD_BRIDGEMATE_LICENCE give the club id and the licence key from the maker.
    """
    from topboard.exports.kinds import language_named
    from topboard_clients.bridgemate.address import connector_address
    from topboard_clients.bridgemate.connector import Connector
    from topboard_clients.bridgemate.link import Link
    from topboard_server.cli.loop import run

    remote, spoken = Remote.at(server), language_named(language)
    address = None if connector is None else connector_address(connector)
    units = Connector(address, os.environ.get(CLUB_VARIABLE, ""), os.environ.get(LICENCE_VARIABLE, ""))

    async def main() -> None:
        event = unquote((await remote.tournament(tournament)).removeprefix("tournaments/"))
        link, said = Link(remote.url, remote.key, event, units, spoken), ""

        def tell(status: "LinkStatus | str") -> None:
            nonlocal said
            if not isinstance(status, str):
                status = _WORDS[status.state].format(pin=link.pin, reason=status.reason).strip()
            if status != said:
                print(said := status)

        await link.run(tell, turn_on=True)

    run(main())
