"""`shuffle`."""

from pathlib import Path
from typing import Annotated

import typer

from topboard.errors import InputError
from topboard_server.cli.output import JsonFlag, note, print_json


def shuffle(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The file to write: .pbn, .dup, .bri, .dge or .dlm.")],
    boards: Annotated[int | None, typer.Option(metavar="N", help="How many boards to deal. The default is 32.")] = None,
    blind: Annotated[bool, typer.Option("--blind", help="Write a blind DUP.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Write over files that are there.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Deal boards at random, and print their fingerprint. Its secret text is saved beside OUT. No card is shown."""
    import secrets

    from topboard.formats.deals import write_deals
    from topboard.model.fingerprint import SALT_BYTES, fingerprint_of, fingerprint_text
    from topboard.model.shuffle import MOST_SHUFFLED, USUAL_BOARDS, shuffled
    from topboard_server.cli.commands.deals import check_free, format_of
    from topboard_server.hosting.disk import write_whole

    count, format = USUAL_BOARDS if boards is None else boards, format_of(out)
    if not 1 <= count <= MOST_SHUFFLED:
        raise InputError(f"--boards must be from 1 to {MOST_SHUFFLED}.")
    if blind and format.lower() != "dup":
        raise InputError("Only a .dup file can be blind.")
    dealt = shuffled(range(1, count + 1), secrets.randbits)
    content, text = write_deals(dealt, format, blind=blind), out.with_name(f"{out.name}.fingerprint.txt")
    for path in (out, text):
        check_free(path, overwrite=overwrite)
    salt, cards = secrets.token_hex(SALT_BYTES), {deal.board: deal.pbn for deal in dealt}
    write_whole(out, content)
    write_whole(text, fingerprint_text(salt, cards).encode())
    if as_json:
        print_json({"boards": list(cards), "fingerprint": fingerprint_of(salt, cards), "text": str(text)})
        return
    note(f"Saved {'1 deal' if count == 1 else f'{count} deals'} in {out}.")
    note(f"Publish this fingerprint before play, and {text} afterwards. That file shows the cards.")
    print(fingerprint_of(salt, cards))
