"""Orange's header of three rows: the names, their types and their flags."""

import re
from dataclasses import replace
from itertools import chain, islice, zip_longest

from ..raw import RawTable, Role

_TYPES = {
    **dict.fromkeys(("c", "continuous"), Role.NUMBER),
    **dict.fromkeys(("d", "discrete"), Role.CATEGORY),
    **dict.fromkeys(("s", "string", "text", "t", "time"), Role.OTHER),
    "": Role.UNKNOWN,
}
_FLAGS = {
    **dict.fromkeys(("c", "class"), Role.CLASS),
    **dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), Role.OTHER),
}
_FLAG_CELL = re.compile(rf"\s*(?:(?:{'|'.join(_FLAGS)}|\S+=.*)(?:\s+|$))*+")


def with_orange_header(raw: RawTable) -> RawTable:
    """The table as it is, unless it starts with such a header."""
    head = list(islice(raw.rows, 3))
    names, types, flags = [row.cells for row in head] + [[]] * (3 - len(head))
    # A discrete column may list its values, with blanks between them, in place of its type.
    roles = [Role.CATEGORY if " " in cell.strip() else _TYPES.get(cell.strip()) for cell in types]
    if Role.NUMBER not in roles or None in roles or max(len(types), len(flags)) > len(names):
        return replace(raw, rows=chain(head, raw.rows))
    if all(map(_FLAG_CELL.fullmatch, flags)):
        head.clear()
    else:
        head, flags = head[2:], []  # The row of flags was blank.
    declared = tuple(
        next((_FLAGS[word] for word in (flag or "").split() if word in _FLAGS), role)
        or Role.UNKNOWN
        for role, flag in zip_longest(roles, flags)
    )
    return replace(raw, rows=chain(head, raw.rows), names=tuple(names), roles=declared)
