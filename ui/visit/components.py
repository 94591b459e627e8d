"""The player's modules as Streamlit components, at an address that changes when they do."""

import hashlib
from importlib import metadata

from player import assets

PLAYER = "hosts/streamlit.js"
_VERSION = hashlib.sha256(f"{assets.FILES}{metadata.version('plotly')}".encode()).hexdigest()[:12]


def address(name: str) -> str:
    """Relative to any page, like Streamlit's own files: a proxy may hide a prefix from us."""
    return f"./lab/{_VERSION}/{name}"


def entry(export: str) -> str:
    """A component's whole script: it hands over to the cached modules."""
    # No top-level await: WebKit gives a second importer the module before that has finished.
    return (
        f"const loading = import(new URL({address(PLAYER)!r}, location.href));\n"
        f"export default async (component) => (await loading).{export}(component);\n"
    )
