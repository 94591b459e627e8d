"""Merged cells, of which a workbook fills only the first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree

from ..cells import is_word
from ..raw import Row

# The (row, column) of the first and of the last cell, counted from 0.
Span = tuple[tuple[int, int], tuple[int, int]]

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def unmerged(rows: Iterable[Row], spans: list[Span]) -> Iterator[Row]:
    """Repeat a cell down the rows that it covers, and put a heading before the names under it.

    Nothing is repeated sideways, so a title or a footnote stays one cell.
    """
    starting = defaultdict(list)
    for (top, left), (bottom, right) in spans:
        starting[top + 1].append((left, right, bottom + 1))
    downward: dict[int, tuple[str, int]] = {}  # By column: the text, and its last line.
    headings: list[tuple[str, int, int]] = []
    for line, cells in rows:
        # "length" needs its heading only if there is another "length".
        if len(headings) > 1:
            under = [(at, text) for text, left, right in headings for at in range(left, right + 1)]
            counts = Counter(cells[at] for at, _ in under)
            if all(map(is_word, counts)):
                for at, text in under:
                    cells[at] = f"{text} {cells[at]}" if counts[cells[at]] > 1 else cells[at]
        downward = {at: (text, last) for at, (text, last) in downward.items() if line <= last}
        for at, (text, _) in downward.items():
            cells[at] = text
        end = len(cells) - 1
        in_line = [
            (left, min(right, end), last)
            for left, right, last in starting.get(line, ())
            if left <= end
        ]
        downward |= {left: (cells[left], last) for left, _, last in in_line}
        headings = [(cells[left], left, right) for left, right, last in in_line if last == line]
        yield Row(line, cells)


def ods_spans(content: bytes, sheet: str) -> list[Span]:
    """The merged cells of one sheet, from the content.xml of an .ods file."""
    if b"-spanned" not in content:
        return []

    def count(element: ElementTree.Element, name: str) -> int:
        return max(int(element.get(f"{_ODS}number-{name}", 1)), 1)

    tables = ElementTree.fromstring(content).iter(f"{_ODS}table")
    table = next(table for table in tables if table.get(f"{_ODS}name") == sheet)
    spans, top = [], 0
    for row in table.iter(f"{_ODS}table-row"):
        left = 0
        for cell in row:
            height, width = count(cell, "rows-spanned"), count(cell, "columns-spanned")
            if height * width > 1:
                spans.append(((top, left), (top + height - 1, left + width - 1)))
            left += count(cell, "columns-repeated")
        top += count(row, "rows-repeated")
    return spans
