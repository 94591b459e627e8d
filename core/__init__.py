"""The mathematics and data handling of Boundary Lab. Imports no user-interface package.

The names in `__all__` are the public API, described in docs/api.md. Submodules are internal.
"""

from .catalog import Recipe
from .dataset import Dataset
from .errors import InputError
from .run import Run
from .settings import Settings
from .training import train

__all__ = ["Dataset", "InputError", "Recipe", "Run", "Settings", "train"]
