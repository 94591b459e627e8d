"""The `boundary-lab` command. Each of its jobs imports only what it needs."""

import argparse
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

_ROOT = Path(__file__).parents[2]
READY_MADE = _ROOT / "assignments" / "first-classifiers"
_JOBS = """\
boundary-lab [OPTIONS]          runs the app, with the options below
boundary-lab assignment FOLDER  copies a ready-made assignment, to set or to adapt
boundary-lab site               builds the static site
boundary-lab mark HAND_INS      turns students' hand-ins into a gradebook
"""


def main() -> None:
    match sys.argv[1:]:
        case ["site", *arguments]:
            from player.hosts.site import command

            command.main(arguments)
        case ["mark", *arguments]:
            from ui.server import mark

            mark.main(arguments)
        case ["assignment", *arguments]:
            _copy_assignment(arguments)
        case arguments:
            from streamlit.web.cli import main as streamlit

            if "--help" in arguments:
                print(_JOBS)
            # The installed app finds its theme beside it.
            streamlit(["run", str(_ROOT / "app.py"), *arguments], prog_name="streamlit")


def _copy_assignment(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="boundary-lab assignment", description="Copy the ready-made assignment."
    )
    parser.add_argument("folder", type=Path, help="a new folder, whose name students will see")
    folder = parser.parse_args(arguments).folder
    try:
        shutil.copytree(READY_MADE, folder, copy_function=shutil.copyfile)
    except OSError as error:
        parser.exit(1, f"{folder} cannot be made: {error.strerror}. Name a new folder.\n")
    print(
        f"Wrote {folder}. To build its site:\n"
        f"    boundary-lab site --lessons {shlex.quote(str(folder))} --homework"
    )


if __name__ == "__main__":
    main()
