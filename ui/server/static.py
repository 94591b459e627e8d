"""The files that the app serves itself, at addresses that change when they do."""

import gzip
from functools import cache
from importlib import resources

from starlette.requests import Request
from starlette.responses import Response

from player import assets

from .components import MODULE, SOURCES, address

_APP = "app.js"
_PLOTLY = "plotly.min.js"  # Fetched only when one of Plotly's charts is saved.

# Inline, since the player must not be laid out before its styles have come. On one line, since
# Streamlit goes through the lines in every rerun.
STYLE = f"<style>{' '.join(assets.styles(SOURCES).split())}</style>"
# For the head of each page, so that the player loads while Streamlit's own code does.
PRELOAD = f'<link rel="modulepreload" href="{address(_APP)}">'


def serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in (_APP, _PLOTLY):
        return Response(status_code=404)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_gzipped(name), media_type="text/javascript", headers=headers)


@cache
def _gzipped(name: str) -> bytes:
    if name == _PLOTLY:
        return gzip.compress((resources.files("plotly") / "package_data" / name).read_bytes(), 6)
    return gzip.compress(assets.joined(MODULE, SOURCES).encode())
