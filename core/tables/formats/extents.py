"""How many cells a sheet spans, judged from its XML.

Calamine makes room for every cell up to the furthest, and aborts the process if memory runs out.
"""

import re

# Empty cells take no room in the file, so its size bounds neither memory nor time.
MAX_CELLS = 20_000_000


def xlsx_is_too_sparse(xml: bytes) -> bool:
    last_value = max(xml.rfind(b"v>"), 0)
    end = max(last_value, xml.rfind(b"is>", last_value))
    last_row = re.match(rb' r="[A-Z]*([1-9][0-9]*)', xml[xml.rfind(b' r="', 0, end) : end])
    most_columns = MAX_CELLS // int(last_row[1] if last_row else 1)
    far_cell = rb' r="([A-Z]{%d,3})[0-9][^/>]*+>' % (1 if most_columns < 26 else 2)
    return any(
        sum((letter - 64) * 26**place for place, letter in enumerate(column[::-1])) > most_columns
        for column in set(re.findall(far_cell, xml))
    )


def ods_is_too_sparse(xml: bytes) -> bool:
    """Calamine reads all the sheets of an .ods file at once, so they count together."""

    def filled(part: bytes) -> bytes:
        return b"".join(part.rpartition(b"value-type")[:2])

    def count(part: bytes, tag: bytes, kind: bytes) -> int:
        repeats = re.findall(rb'number-%b-repeated="([0-9]+)' % kind, part)
        return part.count(b"<table:table-" + tag) + sum(int(times) - 1 for times in repeats)

    total = 0
    for sheet in map(filled, xml.split(b"<table:table ")):
        rows = map(filled, sheet.split(b"<table:table-row")[1:])
        width = max((count(row, b"cell", b"columns") for row in rows), default=0)
        total += count(sheet, b"row", b"rows") * width
    return total > MAX_CELLS
