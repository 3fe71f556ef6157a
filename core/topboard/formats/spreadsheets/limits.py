"""Well above any real list, and low enough that a refusal comes quickly."""

MAX_BYTES = 10_000_000
MAX_UNZIPPED_BYTES = 50_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 16_384  # as in a spreadsheet
MAX_CELLS = 2_000_000
MAX_SHEETS = 50
