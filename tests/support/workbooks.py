"""Workbooks and damaged files for the readers' tests."""

import io

import openpyxl
from hypothesis import strategies as st

from topboard.errors import InputError


def xlsx(*sheets, formats=None):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet() if number else book.active
        for row in rows:
            sheet.append(row)
    for cell, shape in (formats or {}).items():
        book.active[cell].number_format = shape
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


@st.composite
def mutated(draw, samples):
    """One of these files, with a few stretches cut out, repeated or replaced."""
    data = draw(st.sampled_from(samples))
    marks = st.sampled_from([b'"', b",", b";", b"\t", b"\n", b"\r", b"\0", b"-", b"&", b"9" * 400, b"nan", b"\xff\xfe"])
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        stop = start + draw(st.integers(0, 12))
        data = data[:start] + draw(marks | st.binary(max_size=4) | st.just(data[start:stop] * 2)) + data[stop:]
    return data


def read_or_refused(read, file):
    """What `read` gives; or None if it refuses clearly, by naming the file."""
    try:
        return read()
    except InputError as error:
        if not str(error).startswith(file):
            raise
        return None
