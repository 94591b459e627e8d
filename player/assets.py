"""The files that a browser needs in order to play a scene."""

import gzip
from functools import cache
from importlib import resources
from pathlib import Path

PLOTLY = "plotly.min.js"
_FOLDER = Path(__file__).parent / "web"

# By their paths within web/. Files that a system or an editor leaves there are passed over.
FILES = {
    path.relative_to(_FOLDER).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted(_FOLDER.rglob("[!.]*"), key=lambda path: (len(path.parts), path))
    if path.suffix in (".js", ".css", ".html")
}
MODULES = {name: source for name, source in FILES.items() if name.endswith(".js")}
STYLES = "".join(source for name, source in FILES.items() if name.endswith(".css"))


@cache
def gzipped(name: str) -> bytes:
    """One of `FILES`, or Plotly's script. Compressed once, not once for each visitor."""
    if name == PLOTLY:
        return gzip.compress((resources.files("plotly") / "package_data" / name).read_bytes(), 6)
    return gzip.compress(FILES[name].encode())
