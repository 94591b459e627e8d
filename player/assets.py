"""The files that a browser needs in order to play a scene."""

import posixpath
import re
from collections import defaultdict
from pathlib import Path

_FOLDER = Path(__file__).parent / "web"
_IMPORT = re.compile(r'^import \{([\w\s,]+)\} from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
# Folders whose modules register themselves, each with the module that keeps their list.
_REGISTERING = {
    "views/explorations/": "views/explorer.js",
    "insets/drawings/": "insets/registry.js",
}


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


def joined(entry: str, sources: dict[str, str]) -> str:
    """One module that does what `entry` does, since dozens of small requests delay a first picture.

    Each module that it imports becomes a function, which runs once and returns its exports. So
    those may only use named imports and exports, in no cycle, with no top-level `await`. The
    modules in `_REGISTERING` are all added, though nothing imports them.
    """
    bodies: dict[str, str] = {}  # Each after all that it imports.
    wanted: dict[str, dict[str, None]] = defaultdict(dict)

    def add(name: str) -> None:
        def link(statement: re.Match[str]) -> str:
            other = posixpath.normpath(f"{name}/../{statement[2]}")
            if other not in bodies:
                add(other)
            wanted[other] |= dict.fromkeys(re.findall(r"\w+", statement[1]))
            return f'const {{{statement[1]}}} = $modules["{other}"];'

        bodies[name] = _IMPORT.sub(link, sources[name])

    add(entry)
    last = bodies.pop(entry)
    for folder, registry in _REGISTERING.items():
        if any(name.endswith(registry) for name in bodies):
            for name in sources:
                if folder in name and name not in bodies:
                    add(name)
    functions = (
        f'$modules["{name}"] = (() => {{\n{_EXPORT.sub("", body)}'
        f"return {{ {', '.join(wanted[name])} }};\n}})();\n"
        for name, body in bodies.items()
    )
    return f"const $modules = {{}};\n{''.join(functions)}{last}"


ICON = (_FOLDER / "icon.svg").read_text(encoding="utf-8")
FILES = files()
STYLES = styles(FILES)
