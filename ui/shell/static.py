"""The files that the app serves itself, at addresses that change when they do."""

import gzip
import hashlib
from functools import cache
from importlib import resources
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from player import assets

from ..visit.components import address

_PLOTLY = "plotly.min.js"  # Fetched only when one of Plotly's charts is saved.
_OWN_SHEETS = sorted(Path(__file__).parent.glob("[!.]*.css"))
_STYLES = "".join(path.read_text(encoding="utf-8") for path in _OWN_SHEETS) + assets.STYLES
_SHEET = f"app-{hashlib.sha256(_STYLES.encode()).hexdigest()[:12]}.css"
_FILES = assets.MODULES | {_SHEET: _STYLES}

# In the page's body, so that it comes after Streamlit's own styles.
STYLE = f'<style>@import "{address(_SHEET)}";</style>'
# For the head of each page, so that all of this loads while Streamlit's own code does.
PRELOADS = f'<link rel="preload" as="style" href="{address(_SHEET)}">\n' + "".join(
    f'<link rel="modulepreload" href="{address(name)}">\n'
    for name in assets.imported("hosts/streamlit.js", assets.MODULES)
)


def serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name != _PLOTLY and name not in _FILES:
        return Response(status_code=404)
    kind = "text/javascript" if name.endswith(".js") else "text/css"
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_gzipped(name), media_type=kind, headers=headers)


@cache
def _gzipped(name: str) -> bytes:
    if name == _PLOTLY:
        return gzip.compress((resources.files("plotly") / "package_data" / name).read_bytes(), 6)
    return gzip.compress(_FILES[name].encode())
