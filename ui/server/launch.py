"""The `boundary-lab` command."""

import sys
from pathlib import Path

from streamlit.web.cli import main as streamlit

from player.hosts.site import command as site


def main() -> None:
    """`streamlit run` on the installed app, which finds its theme beside it; or `site`."""
    if sys.argv[1:2] == ["site"]:
        site.main(sys.argv[2:])
    else:
        app = Path(__file__).parents[2] / "app.py"
        streamlit(["run", str(app), *sys.argv[1:]], prog_name="streamlit")


if __name__ == "__main__":
    main()
