"""The mathematics and data handling of Boundary Lab. Imports no user-interface package.

The names in `__all__` are the public API, described in docs/api.md. Submodules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .analysis.cross_validation import cross_validate
from .analysis.evaluation import Evaluation, evaluate
from .analysis.weight_table import weight_table
from .data.catalog import Recipe
from .data.dataset import Dataset
from .errors import InputError
from .learning.fitting import fit
from .learning.replaying import replay
from .learning.run import Run
from .learning.settings import Settings
from .learning.training import train
from .project.file import dump_project, load_project
from .project.project import Project

if TYPE_CHECKING:
    from .tables import Table, read_table

__all__ = [
    "Dataset",
    "Evaluation",
    "InputError",
    "Project",
    "Recipe",
    "Run",
    "Settings",
    "Table",
    "cross_validate",
    "dump_project",
    "evaluate",
    "fit",
    "load_project",
    "read_table",
    "replay",
    "train",
    "weight_table",
]


def __getattr__(name: str) -> Any:
    """The table reader is large, and training does not need it, so it loads when first used."""
    if name in ("Table", "read_table", "tables"):
        tables = import_module(".tables", __name__)
        return tables if name == "tables" else getattr(tables, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
