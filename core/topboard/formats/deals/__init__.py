"""Files of deals: PBN, LIN, USEBIO and the dealing machines' own."""

from topboard.formats.deal_file import DealFile
from topboard.formats.deals.read import read_deals
from topboard.formats.deals.write import write_deals

__all__ = ["DealFile", "read_deals", "write_deals"]
