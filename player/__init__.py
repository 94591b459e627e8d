"""A project becomes a moving picture. Any host can use this package: it imports no Streamlit.

The names in `__all__` are the public API, described in docs/notebook.md. Submodules are internal.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .hosts.notebook.widgets import Lab, show

__all__ = ["Lab", "show"]


def __getattr__(name: str) -> Any:
    """The widgets need anywidget, which is optional, so they load when first used."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if not find_spec("anywidget"):
        raise ModuleNotFoundError(
            f"player.{name} needs anywidget, which is Boundary Lab's optional “notebook” extra. "
            "Run “pip install anywidget” in the notebook's environment, then reload the page.",
            name="anywidget",
        )
    return getattr(import_module(".hosts.notebook.widgets", __name__), name)
