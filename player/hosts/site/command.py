"""`boundary-lab site`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from core import InputError, Project, load_project
from core.project.links import from_link, opening_project

from . import runtime
from .build import build


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="boundary-lab site",
        description="Write the Playground as static files, which any web server can serve.",
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path("dist/site"), help="default: %(default)s"
    )
    parser.add_argument("--project", help="a project file or a link, for the site to open on")
    parser.add_argument("--app", default="", help="the address of a full app, to link to")
    given = parser.parse_args(arguments)
    try:
        if given.app and not given.app.startswith(("http://", "https://")):
            raise InputError("--app should be an address that starts with http:// or https://.")
        opening = _opening(given.project)
        if not runtime.folder().exists():
            print(f"Fetching Python for the browser, once, into {runtime.folder().parent}")
        build(given.folder, opening, given.app)
    except (InputError, OSError) as error:
        parser.exit(1, f"{error}\n")
    print(
        f"Wrote {given.folder}. To try it at http://localhost:8000:\n"
        f"    python -m http.server --bind localhost --directory {given.folder}"
    )


def _opening(given: str | None) -> Project:
    if given is None:
        return opening_project()
    project = from_link(given) if "?" in given else load_project(Path(given).read_bytes())
    if project.page != "playground":
        print("That project's page needs the full app. The site opens on its data and settings.")
    return project.replace(page="playground")
