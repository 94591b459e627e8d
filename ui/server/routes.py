"""What the web server does besides running pages."""

import asyncio
import gc
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urljoin

import streamlit as st
from starlette.datastructures import UploadFile
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send
from threadpoolctl import threadpool_limits

from core import InputError
from core.project.project import PAGES
from player.exports import gif
from player.pictures import example_thumbnails

from ..compat import runtime
from . import cleanup, components, static

_joining = asyncio.Lock()  # One animation at a time, which bounds the memory that they take.


def routes() -> list[Route]:
    return [
        Route(_path(components.address("gif")), _gif, methods=["POST"]),
        Route(_path(components.address("{name:path}")), static.serve),
    ]


def _path(address: str) -> str:
    """Where this server is asked for an address that is relative to the pages."""
    base = str(st.get_option("server.baseUrlPath")).strip("/")
    return urljoin(f"/{base}/" if base else "/", address)


async def _gif(request: Request) -> Response:
    """The browser paints an animation's stills, and sends them here to be joined."""
    if not 0 < int(request.headers.get("content-length", 0)) <= gif.MOST_BYTES:
        limit = f"The stills must state their size, and be {gif.MOST_BYTES >> 20} MB at most."
        return PlainTextResponse(limit, 413)
    async with request.form(max_files=gif.MOST_STILLS, max_fields=0) as form, _joining:
        stills = [part.file for part in form.getlist("still") if isinstance(part, UploadFile)]
        try:
            joined = await asyncio.to_thread(gif.animated_gif, stills)
        except InputError as error:
            return PlainTextResponse(str(error), 400)
    return Response(joined, media_type="image/gif")


class PreloadPlayer:
    """Names the player's module in each page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.paths = {_path(page) for page in ("", *PAGES)}
        self.page = runtime.index_html().replace("</head>", f"{static.PRELOAD}</head>")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "GET" and scope["path"] in self.paths:
            response = HTMLResponse(self.page, headers={"Cache-Control": "no-cache"})
            await response(scope, receive, send)
        else:
            await self.app(scope, receive, send)


def middleware() -> list[Middleware]:
    return [Middleware(PreloadPlayer)]


@asynccontextmanager
async def lifespan(_app: st.App) -> AsyncIterator[None]:
    # Visitors are already threads. A pool of BLAS threads for each would fight over the cores.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # For SciPy's own copy, which loads later.
    example_thumbnails()  # Made now, so that the first visitor need not wait.
    gc.freeze()  # What is loaded by now stays, so a full collection need not pause to look at it.
    watching = asyncio.create_task(cleanup.watch())
    with threadpool_limits(1):
        yield
    watching.cancel()
