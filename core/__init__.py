"""The mathematics and data handling of Boundary Lab. Imports no user-interface package.

The names in `__all__` are the public API, described in docs/api.md. Submodules are internal.
"""

from .catalog import Recipe
from .dataset import Dataset
from .errors import InputError
from .project import Project
from .project_file import dump_project, load_project
from .run import Run
from .settings import Settings
from .tables import Table, read_table
from .training import train

__all__ = [
    "Dataset",
    "InputError",
    "Project",
    "Recipe",
    "Run",
    "Settings",
    "Table",
    "dump_project",
    "load_project",
    "read_table",
    "train",
]
