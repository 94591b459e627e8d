"""JSON with one record a row: a list, an object that wraps one list, or JSON Lines."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ...errors import InputError
from ...limits import MAX_COLUMNS
from ..source import Row, Source

# Numbers stay as they were written, like the cells of any other file.
_parse = partial(json.loads, parse_float=str, parse_int=str, parse_constant=str)
_EXAMPLE = 'Save it as records, such as [{"x": 1, "y": 2, "label": "a"}], or as CSV.'


def is_json(text: str) -> bool:
    return re.match(r'\s*(\{\s*"|\[\s*[\[{])', text) is not None


def read_json(text: str) -> Source:
    """A record's place in the list stands for its line."""
    try:
        records = [dict(_fields(record)) for record in _records(text.strip())]
    except (json.JSONDecodeError, RecursionError) as error:
        where = f" on line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"This JSON is damaged{where}. {_EXAMPLE}") from error
    names = tuple(dict.fromkeys(name for record in records for name in record))
    if len(names) > MAX_COLUMNS:
        raise InputError(
            f"The records have {len(names):,} fields and the limit is {MAX_COLUMNS:,}. "
            "Keep only the fields that you need."
        )
    rows = (Row(at, [own.get(name, "") for name in names]) for at, own in enumerate(records, 1))
    return Source(rows, len(records), decimal=".", names=names)


def _records(text: str) -> list[Any]:
    is_lines = text.startswith("{") and re.match(r"[^\n]*\}\s*\n\s*\{", text)
    found = _parse("[" + re.sub(r"(?<=\})(?=\s*\n)", ",", text) + "]" if is_lines else text)
    lists = [
        value
        for value in (found.values() if isinstance(found, dict) else [found])
        if isinstance(value, list) and value and all(isinstance(item, dict) for item in value)
    ]
    if len(lists) != 1:
        raise InputError(f"This JSON does not hold one list of records. {_EXAMPLE}")
    return lists[0]


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Nested objects give names such as `size.width`."""
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{name}.")
        else:
            yield _text(prefix + name), "" if value is None else _text(value)


def _text(value: object) -> str:
    """JSON's escapes can spell NUL and half a character, which no text holds."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text.encode(errors="replace").decode().replace("\0", "")
