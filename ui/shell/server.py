"""What the web server does besides running pages."""

import mimetypes
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from threadpoolctl import threadpool_limits

from player import assets

from ..visit import components


def routes() -> list[Route]:
    return [Route(components.address("{name:path}"), _asset)]


def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name != assets.PLOTLY and name not in assets.FILES:
        return Response(status_code=404)
    kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
    headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
    return Response(assets.gzipped(name), media_type=kind, headers=headers)


class PreloadModules:
    """Names the player's modules with the page, so they load while Streamlit's own code does."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        modules = (name for name in assets.MODULES if name != "hosts/export.js")
        self.links = ", ".join(
            f"<{components.address(name)}>; rel=modulepreload" for name in modules
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    headers.append("Link", self.links)
            await send(message)

        await self.app(scope, receive, send_with_links)


def middleware() -> list[Middleware]:
    return [Middleware(PreloadModules)]


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    # Visitors are already threads. A pool of BLAS threads for each would fight over the cores.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # For SciPy's own copy, which loads later.
    with threadpool_limits(1):
        yield
