"""Files are written in their newest version, and an older one is brought up to it when read."""

from collections.abc import Callable, Mapping
from typing import Any

from ..errors import InputError

Json = dict[str, Any]


def migrated(
    content: Json, newest: int, migrations: Mapping[int, Callable[[Json], Json]], noun: str
) -> Json:
    """`migrations[n]` turns the content of version n into that of version n + 1.

    >>> rename = lambda old: {"title": old["name"]}
    >>> migrated({"version": 1, "name": "Week 3"}, 2, {1: rename}, "lecture")
    {'title': 'Week 3', 'version': 2}
    """
    version = content.get("version")
    if version not in range(1, newest + 1):
        raise InputError(
            f"This {noun} has format version {version!r:.20}, and this release reads up to "
            f"version {newest}. Update Boundary Lab to open it."
        )
    for older in range(int(content["version"]), newest):
        content = migrations[older](content) | {"version": older + 1}
    return content
