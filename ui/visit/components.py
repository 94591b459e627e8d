"""The player's modules as Streamlit components, at an address that changes when they do."""

import hashlib
from importlib import metadata

import streamlit as st

from player import assets

_VERSION = hashlib.sha256(f"{assets.FILES}{metadata.version('plotly')}".encode()).hexdigest()[:12]


def address(name: str) -> str:
    base = str(st.get_option("server.baseUrlPath")).strip("/")
    return f"{'/' if base else ''}{base}/lab/{_VERSION}/{name}"


def entry(export: str) -> str:
    """A component's whole script: it hands over to the cached modules."""
    return (
        f"const url = new URL({address('hosts/streamlit.js')!r}, location.href);\n"
        f"export default (await import(url)).{export};\n"
    )
