"""The front end's files and Plotly's script, at an address that changes when they do."""

import gzip
import hashlib
from functools import cache
from importlib import metadata, resources
from pathlib import Path

import streamlit as st

PLOTLY = "plotly.min.js"
FILES = {
    path.name: path.read_text(encoding="utf-8")
    for path in sorted((Path(__file__).parent / "web").iterdir())
    if path.is_file()
}
_VERSION = hashlib.sha256(f"{FILES}{metadata.version('plotly')}".encode()).hexdigest()[:12]


def address(name: str) -> str:
    base = str(st.get_option("server.baseUrlPath")).strip("/")
    return f"{'/' if base else ''}{base}/lab/{_VERSION}/{name}"


@cache
def gzipped(name: str) -> bytes:
    """Compressed once, not once for each visitor."""
    if name == PLOTLY:
        return gzip.compress((resources.files("plotly") / "package_data" / name).read_bytes(), 6)
    return gzip.compress(FILES[name].encode())


def entry(export: str) -> str:
    """A component's whole script: it hands over to the cached modules."""
    return (
        f"const url = new URL({address('mount.js')!r}, location.href);\n"
        f"export default (await import(url)).{export};\n"
    )
