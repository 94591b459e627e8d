"""The files that a browser needs in order to play a scene."""

import posixpath
import re
from pathlib import Path

_FOLDER = Path(__file__).parent / "web"


def files(*hosts: str) -> dict[str, str]:
    """By their paths within web/. A folder in web/hosts/ is left out unless it is named.

    Files that a system or an editor leaves there are passed over.
    """
    return {
        path.relative_to(_FOLDER).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(_FOLDER.rglob("[!.]*"), key=lambda path: (len(path.parts), path))
        if path.suffix in (".js", ".css", ".html")
        and (path.parent.parent != _FOLDER / "hosts" or path.parent.name in hosts)
    }


def styles(sources: dict[str, str]) -> str:
    return "".join(source for name, source in sources.items() if name.endswith(".css"))


def imported(entry: str, sources: dict[str, str]) -> list[str]:
    """The module, and all that it imports in turn."""
    names = [entry]
    for name in names:
        for path in re.findall(r'^(?:import .*|}) from "(\.[^"]+)";$', sources[name], re.MULTILINE):
            if (found := posixpath.normpath(f"{name}/../{path}")) not in names:
                names.append(found)
    return names


FILES = files()
MODULES = {name: source for name, source in FILES.items() if name.endswith(".js")}
STYLES = styles(FILES)
