"""The browser's code as Streamlit components, at an address that changes when it does."""

import hashlib
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Any

import streamlit as st

from player import assets

MODULE = "ui/compat/page.js"
# By their paths in a checkout, which is how they import each other.
SOURCES = {f"player/web/{name}": source for name, source in assets.FILES.items()} | {
    f"ui/{path.parent.name}/{path.name}": path.read_text(encoding="utf-8")
    for pattern in ("pages/[!.]*.css", "compat/[!.]*.css", "compat/[!.]*.js")
    for path in sorted(Path(__file__).parents[1].glob(pattern))
}
_VERSION = hashlib.sha256(f"{SOURCES}{metadata.version('plotly')}".encode()).hexdigest()[:12]


def address(name: str) -> str:
    """Relative to any page, like Streamlit's own files: a proxy may hide a prefix from us."""
    return f"./lab/{_VERSION}/{name}"


def component(name: str) -> Callable[..., Any]:
    """Its whole script hands over to the cached module's function of that name."""
    # No top-level await: WebKit gives a second importer the module before that has finished.
    script = (
        f"const loading = import(new URL({address('app.js')!r}, location.href));\n"
        f"export default async (component) => (await loading).components.{name}(component);\n"
    )
    return st.components.v2.component(f"boundary_lab_{name}", js=script, isolate_styles=False)
