"""Writes web/sync/actions.js, so that JavaScript's type check knows the actions that Python does.

After adding or changing an action: python -m player.workspace.action_types
"""

import json
from dataclasses import MISSING, fields
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from . import apply, arrivals  # noqa: F401  Importing them registers every action.
from .actions.action import SENT_BY_THE_SHELL

FILE = Path(__file__).parents[1] / "web/sync/actions.js"

_PLAIN: dict[Any, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Any: "unknown",
}


def source() -> str:
    shapes = [_shape(kind) for kind in sorted(SENT_BY_THE_SHELL)]
    union = "\n *   | ".join(shapes)
    return f"""/** Do not edit: player/workspace/action_types.py writes this file. */

/**
 * @typedef {{{union}}} Action
 */

export {{}};
"""


def _shape(kind: str) -> str:
    action: Any = SENT_BY_THE_SHELL[kind]
    hints, parts = get_type_hints(action), [f'kind: "{kind}"']
    for field in fields(action):
        optional = "" if field.default is MISSING else "?"
        parts.append(f"{field.name}{optional}: {_type(hints[field.name])}")
    return f"{{{', '.join(parts)}}}"


def _type(hint: Any) -> str:
    """
    >>> _type(tuple[tuple[float, float], ...] | None)
    'Array<[number, number]> | null'
    """
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _type(parts[0])
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        return " | ".join(map(_type, parts))
    if origin is tuple and parts[-1] is Ellipsis:
        return f"Array<{_type(parts[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(_type, parts))}]"
    if origin is dict:
        return f"Record<string, {_type(parts[1])}>"
    return _PLAIN[hint]


if __name__ == "__main__":
    FILE.write_text(source(), encoding="utf-8")
