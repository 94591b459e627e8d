"""The `boundary-lab` command."""

import sys
from pathlib import Path

from streamlit.web.cli import main as streamlit


def main() -> None:
    """`streamlit run` on the installed app, which finds its theme beside it."""
    app = Path(__file__).parents[2] / "app.py"
    streamlit(["run", str(app), *sys.argv[1:]], prog_name="streamlit")
