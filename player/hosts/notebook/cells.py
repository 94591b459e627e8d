"""Tells a Lab from the notebook's others, and knows it again when its cell is run again."""

import hashlib
import sys
from collections import Counter
from pathlib import Path
from types import FrameType

# How many Labs each running of a cell has made from each dataset.
_made: Counter[tuple[str, str]] = Counter()


def cell_name(fingerprint: str, caller: FrameType) -> str:
    """For the Lab that `caller` is making from that data. It is the same after a restart."""
    request = _request_in_jupyter()
    if cell := request.get("metadata", {}).get("cellId"):
        running = request["header"]["msg_id"], fingerprint
        _made[running] += 1
        place = f"{cell} {_made[running]}"
    else:  # marimo names each cell's code as a file of its own.
        place = f"{Path(caller.f_code.co_filename).name} {caller.f_lineno}"
    return hashlib.sha256(place.encode()).hexdigest()[:12]


def _request_in_jupyter() -> dict[str, dict[str, str]]:
    """The message that asked the kernel to run this cell. It is empty outside Jupyter."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return getattr(shell, "parent_header", {})
