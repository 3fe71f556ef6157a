"""Tables as people really save them: CSV, xlsx or pasted text."""

from topboard.formats.spreadsheets.grid import Grid, Line, read_grids
from topboard.formats.spreadsheets.table import Column, NoHeaderError, Row, Table, read_table

__all__ = ["Column", "Grid", "Line", "NoHeaderError", "Row", "Table", "read_grids", "read_table"]
