"""Reading a file of deals. Its format is told by its content, whatever it is called."""

import re
from dataclasses import replace

from topboard.errors import InputError
from topboard.formats.deal_file import DealFile, WrittenDeal, deal_file
from topboard.formats.deals.dlm import read_dlm
from topboard.formats.deals.lin import read_lin
from topboard.formats.deals.records import read_bri, read_dge, read_dup
from topboard.formats.pbn.deals import deals_of, hands_of
from topboard.formats.pbn.syntax import parse_pbn
from topboard.formats.signatures import name_of_format
from topboard.formats.text import check_size, decode_text, lines_of
from topboard.formats.usebio.handset import deals_in
from topboard.formats.usebio.layout import event_element, scopes
from topboard.formats.usebio.tree import parse_xml

_DUP = re.compile(rb"[0-9]{78}(\x06| {68})")
_BRI = re.compile(rb"[0-9]{78}")
_DGE = re.compile(rb"\x06[2-9AKQJT]{0,13}\x03")
_UTF_16 = re.compile(rb"\xff\xfe|\xfe\xff|\0?([\t-~]\0){4}")
_XML = re.compile(r"\s*<(?!PBN>)")
_DLM = re.compile(r"\A\s*\[Document\]", re.IGNORECASE)
_PBN = re.compile(r"(\A|[\r\n\]])[ \t]{0,80}\[\s{0,9}(Deal|Board|Event)\b|\A%\s?PBN", re.IGNORECASE)
_LIN = re.compile(r"\b(md|qx)\|", re.IGNORECASE)
_BARE_DEAL = re.compile(r"\b[NESW]: ?[-0-9AKQJT]{0,14}\.", re.IGNORECASE)


def read_deals(data: bytes, name: str, session: int = 1) -> DealFile:
    """`name` is only for messages. The deals are for `session`, unless the file has several of its own."""
    try:
        check_size(data)
        found = _read(data, session)
        if not found.deals:
            raise InputError("there are no deals in it: no board has cards")
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return found


def _read(data: bytes, session: int) -> DealFile:
    for signature, read in ((_DUP, read_dup), (_BRI, read_bri), (_DGE, read_dge)):
        if signature.match(data):
            return _in_session(read(data), session)
    # Cards are ASCII, so the character set of names and comments does not matter.
    text = decode_text(data) if _UTF_16.match(data) else data.decode("utf-8-sig", "replace")
    if _XML.match(text):
        return _read_usebio(data, session)
    if _PBN.search(text):
        return deals_of(parse_pbn(text), session)
    for sign, read_text in ((_DLM, read_dlm), (_LIN, read_lin), (_BARE_DEAL, _read_bare_deals)):
        if sign.search(text):
            return _in_session(read_text(text), session)
    raise _unread(data)


def _unread(data: bytes) -> InputError:
    """Every file of another format ends here."""
    if not data.strip():
        return InputError("the file is empty")
    if name := name_of_format(data):
        return InputError(f"this is {name}, not a file of deals in PBN, LIN, BRI, DGE, DUP, DLM or USEBIO")
    return InputError("this is not a file of deals in PBN, LIN, BRI, DGE, DUP, DLM or USEBIO")


def _in_session(found: DealFile, session: int) -> DealFile:
    return replace(found, deals=[replace(deal, session=session) for deal in found.deals])


def _read_usebio(data: bytes, session: int) -> DealFile:
    root = parse_xml(data)
    deals_alone = root.tag == "USEBIO" and not root.all("EVENT")
    found = [] if deals_alone else list(scopes(event_element(root)))
    deals = DealFile(deals_in(root, found))
    several = len({scope.session for scope in found if scope.element.tag == "SESSION"}) > 1
    return deals if several else _in_session(deals, session)


def _read_bare_deals(text: str) -> DealFile:
    """A Deal tag's value on each line. No other line is passed over but a comment, since it could be a lost board."""
    lines = enumerate((line.strip(' \t",\ufeff\x1a') for line in lines_of(text)), start=1)
    return deal_file([WrittenDeal(line, number) for number, line in lines if line and line[0] not in "%;#"], hands_of)
