"""What the web server does besides running pages."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from threadpoolctl import threadpool_limits

from . import assets


def routes() -> list[Route]:
    return [Route(assets.address("{name}"), _asset)]


def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name != assets.PLOTLY and name not in assets.FILES:
        return Response(status_code=404)
    kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(assets.gzipped(name), media_type=kind, headers=headers)


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    # Visitors are already threads. A pool of BLAS threads for each would fight over the cores.
    with threadpool_limits(1):
        yield
