"""JSON: a list of records, an object that wraps one, JSON Lines, and the layouts of pandas."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ...errors import InputError
from ...limits import MAX_COLUMNS
from ...phrases import encodable
from ..columns import column_names
from ..raw import RawTable, Row

# Numbers stay as they were written, like the cells of any other file.
_parse = partial(json.loads, parse_float=str, parse_int=str, parse_constant=str)
_EXAMPLE = 'Save it as records, such as [{"x": 1, "y": 2, "label": "a"}], or as CSV.'


def is_json(text: str) -> bool:
    return re.match(r'\s*(\{\s*"|\[\s*[\[{])', text) is not None


def read_json(text: str) -> RawTable:
    """A record's place in the list stands for its line."""
    try:
        found = _value(text.strip())
        if _all_are(list, found):
            lines = [Row(at, list(map(_text, values))) for at, values in enumerate(_even(found), 1)]
            return RawTable(iter(lines), len(found), decimal=".")
        records = [dict(_fields(record)) for record in _records(found)]
    except json.JSONDecodeError as error:
        raise InputError(f"This JSON is damaged on line {error.lineno}. {_EXAMPLE}") from error
    except RecursionError as error:
        raise InputError(f"This JSON is nested too deeply to be a table. {_EXAMPLE}") from error
    names = tuple(dict.fromkeys(name for record in records for name in record))
    if len(names) > MAX_COLUMNS:
        raise InputError(
            f"The records have {len(names):,} fields and the limit is {MAX_COLUMNS:,}. "
            "Keep only the fields that you need."
        )
    rows = (
        Row(at, [record.get(name, "") for name in names]) for at, record in enumerate(records, 1)
    )
    return RawTable(rows, len(records), decimal=".", names=names)


def _value(text: str) -> Any:
    is_lines = text.startswith("{") and re.match(r"[^\n]*\}\s*\n\s*\{", text)
    return _parse("[" + re.sub(r"(?<=\})(?=\s*\n)", ",", text) + "]" if is_lines else text)


def _records(found: Any) -> list[Any]:
    if isinstance(found, dict) and (records := _unfolded(found)):
        return records
    lists = [
        value
        for value in (found.values() if isinstance(found, dict) else [found])
        if _all_are(dict, value)
    ]
    if len(lists) != 1:
        raise InputError(f"This JSON holds neither columns nor one list of records. {_EXAMPLE}")
    return lists[0]


def _unfolded(found: dict[str, Any]) -> list[dict[str, Any]]:
    """The records in an object of columns, of rows, or of "columns" and "data"."""
    parts, names, rows = list(found.values()), found.get("columns"), found.get("data")
    if isinstance(names, list) and _all_are(list, rows):
        return _named(names, found["data"])
    if len(parts) > 1 and _all_are(list, parts) and not any(_all_are(dict, part) for part in parts):
        return _named(list(found), list(zip(*_even(parts), strict=True)))
    if not _all_are(dict, parts):
        return []
    keys = dict.fromkeys(key for part in parts for key in part)
    # The rows are what is numbered, or else what there are more of.
    if not all(map(str.isdigit, keys)) and (all(map(str.isdigit, found)) or len(found) > len(keys)):
        return parts
    records: dict[str, dict[str, Any]] = {key: {} for key in keys}
    for name, column in found.items():
        for key, value in column.items():
            records[key][name] = value
    return list(records.values())


def _named(names: list[Any], rows: Sequence[Sequence[Any]]) -> list[dict[str, Any]]:
    _even([names, *rows])
    headings = column_names(list(map(_text, names)))
    return [dict(zip(headings, row, strict=True)) for row in rows]


def _even(lists: list[Sequence[Any]]) -> list[Sequence[Any]]:
    if len(set(map(len, lists))) > 1:
        raise InputError(f"The lists in this JSON differ in length, so are no table. {_EXAMPLE}")
    return lists


def _all_are(kind: type, items: Any) -> bool:
    return isinstance(items, list) and bool(items) and all(isinstance(item, kind) for item in items)


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Nested objects give names such as `size.width`."""
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{name}.")
        else:
            yield _text(prefix + name), _text(value)


def _text(value: object) -> str:
    """JSON's escapes can spell NUL and half a character, which no text holds."""
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return encodable(text).replace("\0", "")
