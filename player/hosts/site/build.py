"""Writes the site: one page, a folder of our own files, and the runtime."""

import base64
import hashlib
import html
import io
import json
import re
import shutil
import zipfile
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from string import Template
from urllib.parse import quote

from core import InputError, Project, dump_project
from core.lessons.lesson import Lesson
from core.project.links import to_link

from ... import assets
from ...scenes.packing import Json
from ...workspace.session import Session
from . import runtime, worker

_ROOT = Path(__file__).parents[3]
# "boundary_lab/" once installed, since the wheel's imports have that name in them.
_PACKAGE = __name__.rpartition("player.")[0].replace(".", "/")
_SOURCES = ("core/**/[!.]*.py", "player/**/[!.]*.py", "sample_data/[!.]*.csv")
_ENTRIES = ("hosts/site/site.js", "hosts/site/worker.js")
_FONTS = ("SourceSansPro-Regular.otf", "SourceSansPro-Semibold.otf", "LICENSE.txt")
_OUR_PAGE = b'<meta name="generator" content="Boundary Lab" />'
_OUR_FOLDER = re.compile(r"(lab|runtime)-[0-9a-f]{12}")


def build(
    target: Path,
    opening: Project,
    lessons: Sequence[Lesson] = (),
    lessons_first: bool = False,
    app: str = "",
) -> None:
    """`app` is the address of a full app to link to. Other files in `target` are left alone."""
    page = target / "index.html"
    if page.exists() and _OUR_PAGE not in page.read_bytes():
        raise InputError(f"{page} is not this command's, and stays. Choose another folder.")
    packed = [_pack(lesson) for lesson in lessons] if any(map(runs_here, lessons)) else []
    first = Session(worker.SiteHost(packed), opening, name="built")
    first.open_address("?page=lessons" if lessons_first else "")
    fetched = runtime.fetch()
    web = assets.files("site")
    fonts = resources.files("font_source_sans_pro") / "files"
    files = {
        **{name: assets.joined(name, web).encode() for name in _ENTRIES},
        **{f"fonts/{name}": (fonts / name).read_bytes() for name in _FONTS},
        "python.zip": _python(
            {worker.OPENING: dump_project(opening), worker.LESSONS: json.dumps(packed).encode()}
        ),
    }
    # A folder's name changes with its contents, so a browser never mixes two builds.
    own = f"lab-{hashlib.sha256(b''.join(files.values())).hexdigest()[:12]}"
    site = {"own": own, "runtime": fetched.name, "app": app.rstrip("/")}
    text = _page(web, first, site)

    for old in target.glob("*-*"):
        if _OUR_FOLDER.fullmatch(old.name):
            shutil.rmtree(old)
    shutil.copytree(fetched, target / fetched.name)
    for name, content in files.items():
        (target / own / name).parent.mkdir(parents=True, exist_ok=True)
        (target / own / name).write_bytes(content)
    page.write_text(text, encoding="utf-8")


def runs_here(lesson: Lesson) -> bool:
    return lesson.project().page in worker.PAGES


def _pack(lesson: Lesson) -> Json:
    """With its table read into its link, since the site has no reader; and with no solution."""
    left_out: Json = {"data": True, "goal": {"solution"}}
    packed = lesson.model_dump(by_alias=True, exclude_defaults=True, exclude=left_out)
    return packed | {"link": to_link(lesson.project())}


def _python(more: dict[str, bytes]) -> bytes:
    """This very copy of `core` and `player`. The archive has no dates, so builds repeat."""
    paths = sorted(path for pattern in _SOURCES for path in _ROOT.glob(pattern))
    files = {_PACKAGE + path.relative_to(_ROOT).as_posix(): path.read_bytes() for path in paths}
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, source in (files | more).items():
            archive.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _page(web: dict[str, str], first: Session, places: Json) -> str:
    """The opening run is in it, so the first picture does not wait for Python."""
    opening = base64.b64encode(first.answer()).decode()
    site = {**places, "module": worker.__name__, "opening": opening}
    return Template(web["hosts/site/index.html"]).substitute(
        own=places["own"],
        icon=html.escape(f"data:image/svg+xml,{quote(assets.ICON)}"),
        styles=f"<style>{assets.styles(web)}</style>",
        # No user's name may end the script element.
        site=json.dumps(site).replace("<", "\\u003c"),
    )
