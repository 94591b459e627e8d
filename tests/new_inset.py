"""The inset that docs/extending.md adds, taken from that page so that the page is tested too."""

import re

import numpy as np

from benchmarks.harness import ROOT
from player.scenes.insets import Inset, InsetInput
from player.scenes.packing import Json

_PAGE = (ROOT / "docs/extending.md").read_text("utf-8")
_SECTION = _PAGE.partition("\n## An inset\n")[2]
_python, LENGTHS_DRAWING = re.findall(r"```\w+\n(.*?)```", _SECTION, re.DOTALL)[:2]
_names = {"np": np, "Inset": Inset, "InsetInput": InsetInput, "Json": Json, "INSETS": {}}
exec(_python, _names)
LENGTHS = _names["INSETS"]["lengths"]
