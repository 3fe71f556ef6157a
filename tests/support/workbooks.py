"""Workbooks and damaged files for the readers' tests."""

import io
import re
import zipfile

import openpyxl
from hypothesis import strategies as st

from topboard.errors import InputError


def zipped(parts):
    """An archive with no clock in it: test names and seeded mutations are made from its bytes."""
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return saved.getvalue()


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
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts["docProps/core.xml"] = re.sub(rb"[-\d]+T[:\d]+Z", b"2000-01-01T00:00:00Z", parts["docProps/core.xml"])
    return zipped(parts)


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
