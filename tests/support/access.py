"""Small Access databases, as Access 97 (version 3) and Access 2000 (version 4) lay them out. mdbtools reads them too.

A table is a list of dicts. A row that lacks the last columns was written before they were added.
"""

import csv
import io
import struct
import subprocess

BOOLEAN, LONG, TEXT, BINARY = 1, 4, 10, 11


def mdb_export(path, table):
    done = subprocess.run(["mdb-export", path, table], capture_output=True, encoding="utf-8", check=True)
    return list(csv.DictReader(io.StringIO(done.stdout)))


def database(tables, version=4, codec="cp1252", *, moved=False):
    """With `moved`, each row has outgrown its place, and left a pointer there."""
    writer = _Writer(version, codec)
    catalogue = [{"Id": 3 + n, "Type": 1, "Flags": 0, "Name": name, "LvProp": None} for n, name in enumerate(tables)]
    writer.pages += [b""] * (1 + len(tables))
    for page, rows in enumerate([catalogue, *tables.values()], start=2):
        writer.add_table(page, rows, moved=moved and page > 2)
    return b"".join(page.ljust(writer.size, b"\0") for page in writer.pages)


def _header(version):
    """Its settings are masked with RC4. All are zero but the code page."""
    box, key, j, stream = list(range(256)), b"\xc7\xda\x39\x6b", 0, bytearray()
    for i in range(256):
        j = (j + box[i] + key[i % 4]) % 256
        box[i], box[j] = box[j], box[i]
    j = 0
    for i, plain in enumerate(bytes(36) + struct.pack("<H", 1252) + bytes(88), start=1):
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        stream.append(plain ^ box[(box[i] + box[j]) % 256])
    return b"\0\1\0\0Standard Jet DB\0" + struct.pack("<I", version - 3) + stream


class _Writer:
    def __init__(self, version, codec):
        self.new, self.codec = version == 4, codec
        self.size, self.word = (4096, "H") if self.new else (2048, "B")
        self.pages = [_header(version), b""]

    def add_table(self, page, rows, *, moved):
        names = max(map(list, rows), key=len, default=["ID"])
        samples = [next((row[name] for row in rows if row.get(name) is not None), "") for name in names]
        kinds = [{bool: BOOLEAN, int: LONG, str: TEXT}[type(sample)] for sample in samples]
        kinds = [BINARY if name == "LvProp" else kind for name, kind in zip(names, kinds, strict=True)]
        first, records = len(self.pages), [self._row(list(row.values()), kinds) for row in rows]
        for batch in (records[at : at + 5] for at in range(0, len(records), 5)):
            at = self._add_page(page, batch, 0x8000 * moved)
            if moved:
                self._add_page(page, [struct.pack("<I", at << 8 | n) for n in range(len(batch))], 0x4000)
        used = struct.pack("<BI", 0, first) + ((1 << len(self.pages) - first) - 1).to_bytes(64, "little")
        self.pages[page] = self._definition(names, kinds, len(rows), self._add_page(0, [used], 0) << 8)

    def _add_page(self, owner, records, flags):
        ends = [self.size - sum(map(len, records[: n + 1])) for n in range(len(records))]
        head = struct.pack("<2sHI", b"\1\1", 0, owner) + bytes(4 * self.new)
        head += struct.pack(f"<{len(ends) + 1}H", len(ends), *(end | flags for end in ends))
        self.pages.append(head.ljust(ends[-1], b"\0") + b"".join(reversed(records)))
        return len(self.pages) - 1

    def _definition(self, names, kinds, rows, usage):
        varying = sum(kind >= TEXT for kind in kinds)
        out = b"\2\1VC" + struct.pack("<8x4xI20x" if self.new else "<8xI4x", rows)
        out += struct.pack("<BHHH8xII", 0x4E, len(names), varying, len(names), usage, usage)
        for n, kind in enumerate(kinds):
            place = sum(each >= TEXT for each in kinds[:n])
            layout = "<B4xHHH4xB5xHH" if self.new else "<BHHH6xBHH"
            size = {BOOLEAN: 1, LONG: 4}.get(kind, 255)
            out += struct.pack(layout, kind, n, place, n, 2 + (kind < TEXT), 4 * kinds[:n].count(LONG), size)
        for name in names:
            text = name.encode("utf-16-le" if self.new else "ascii")
            out += struct.pack(f"<{self.word}", len(text)) + text
        return out

    def _row(self, values, kinds):
        cells = list(zip(values, kinds, strict=False))
        out = struct.pack(f"<{self.word}", len(cells))
        out += b"".join(struct.pack("<i", value or 0) for value, kind in cells if kind == LONG)
        starts = [len(out)]
        for value in (value for value, kind in cells if kind >= TEXT):
            out += self._text(value or "")
            starts.append(len(out))
        if self.new:
            out += struct.pack(f"<{len(starts) + 1}H", *reversed(starts), len(starts) - 1)
        else:
            jump = [next(n for n, start in enumerate(starts) if start > 255)] if starts[-1] > 255 else []
            out += bytes([*(start % 256 for start in reversed(starts)), *jump, len(starts) - 1])
        bits = sum((value is not None and value is not False) << n for n, value in enumerate(values))
        return out + bits.to_bytes((len(cells) + 7) // 8, "little")

    def _text(self, text):
        """Access 2000 stores Latin-1 in one byte a letter, if that saves room."""
        if not self.new or len(text) < 3:
            return text.encode("utf-16-le" if self.new else self.codec)
        letters = (each.encode("latin-1") if ord(each) < 256 else b"\0%b\0" % each.encode("utf-16-le") for each in text)
        return b"\xff\xfe" + b"".join(letters).replace(b"\0\0", b"")
