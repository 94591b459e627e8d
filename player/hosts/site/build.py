"""Writes the site: one page, a folder of our own files, and the runtime."""

import base64
import hashlib
import html
import io
import json
import re
import shutil
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from string import Template
from urllib.parse import quote

from core import Dataset, InputError, Project, Recipe, dump_project
from core.analysis.layout import flattened
from core.data.catalog import DATASETS, SAMPLES
from core.data.sampling import stratified_sample
from core.lessons.lesson import Lesson
from core.project.links import opening_project, pack_points, to_link

from ... import assets, palette
from ...embedding import data_element
from ...pictures import example_thumbnails
from ...scenes.packing import Json
from ...workspace.prose import render_beforehand
from ...workspace.session import Session
from . import runtime, worker
from .scripts import as_scripts

_ROOT = Path(__file__).parents[3]
# "boundary_lab/" once installed, since the wheel's imports have that name in them.
_PACKAGE = __name__.rpartition("player.")[0].replace(".", "/")
_SOURCES = ("core/**/[!.]*.py", "player/**/[!.]*.py", "sample_data/[!.]*.csv")
_SCRIPT, _WORKER = "hosts/site/site.js", "hosts/site/worker.js"
# Modules that are fetched when they are first imported, with the start of their files' paths.
_ON_DEMAND = {"core.tables": ("core/tables/",), "player.assets": ("player/assets.", "player/web/")}
_MOST_PREVIEWED = 2000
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
    for_worker = {
        _WORKER: assets.joined(_WORKER, web).encode(),
        **_python(
            {
                worker.OPENING: dump_project(opening),
                worker.LESSONS: json.dumps(packed).encode(),
                worker.THUMBNAILS: json.dumps(example_thumbnails()).encode(),
            }
        ),
    }
    previews = _previews(opening)
    files = {
        # Not a module, since a sandboxed frame may load none.
        _SCRIPT: f'(() => {{\n"use strict";\n{assets.joined(_SCRIPT, web)}}})();\n'.encode(),
        **{f"fonts/{name}": (fonts / name).read_bytes() for name in _FONTS},
        **for_worker,
        **previews,
        **as_scripts(for_worker | previews),
    }
    # A folder's name changes with its contents, so a browser never mixes two builds.
    folder = f"lab-{hashlib.sha256(b''.join(files.values())).hexdigest()[:12]}"
    sizes = {f"{folder}/{name}": len(content) for name, content in for_worker.items()}
    sizes |= {f"{fetched.name}/{f.name}": f.stat().st_size for f in sorted(fetched.glob("*.*"))}
    site = {
        "folder": folder,
        "runtime": fetched.name,
        "app": app.rstrip("/"),
        "sizes": sizes,
        "onDemand": {name: f"{fetched.name}/{name}.zip" for name in runtime.ON_DEMAND}
        | {_PACKAGE.replace("/", ".") + name: f"{folder}/{name}.zip" for name in _ON_DEMAND},
        "project": opening.data.fingerprint if opening != opening_project() else "",
        "example": Recipe().name,
        "colors": palette.COLORS,
        "outlines": list(palette.OUTLINES.values()),
    }
    text = _page(web, first, site)

    for old in target.glob("*-*"):
        if _OUR_FOLDER.fullmatch(old.name):
            shutil.rmtree(old)
    shutil.copytree(fetched, target / fetched.name)
    for name, content in files.items():
        (target / folder / name).parent.mkdir(parents=True, exist_ok=True)
        (target / folder / name).write_bytes(content)
    page.write_text(text, encoding="utf-8")


def runs_here(lesson: Lesson) -> bool:
    return lesson.project().page in worker.PAGES


def _pack(lesson: Lesson) -> Json:
    """With no solution. Its table and its texts are read here, so that it needs no reader."""
    left_out: Json = {"data": True, "goal": {"solution"}}
    packed = lesson.model_dump(by_alias=True, exclude_defaults=True, exclude=left_out)
    texts = ["", lesson.title, lesson.question, *lesson.choices, lesson.task, lesson.explanation]
    return packed | {"link": to_link(lesson.project()), "prose": render_beforehand(texts)}


def _previews(opening: Project) -> dict[str, bytes]:
    """The points that a link may only name, to show while Python loads."""
    named = {name: Recipe(name).make() for name in DATASETS} | {"project": opening.data}
    named |= {f"{name}-all": Recipe(name).make("all") for name in SAMPLES}
    return {f"points/{name}.txt": pack_points(_flat(data)).encode() for name, data in named.items()}


def _flat(data: Dataset) -> Dataset:
    """Few enough points to draw at once, and in two columns."""
    few = data.subset(stratified_sample(data.labels, _MOST_PREVIEWED))
    if few.is_plain_pair:
        return few
    flat = flattened(few)
    return flat.with_points(flat.points.round(3), flat.labels)


def _python(more: dict[str, bytes]) -> dict[str, bytes]:
    """This very copy of `core` and `player`: python.zip, and the archives fetched later."""
    paths = sorted(path for pattern in _SOURCES for path in _ROOT.glob(pattern))
    files = {path.relative_to(_ROOT).as_posix(): path.read_bytes() for path in paths}
    sources = {path: files.pop(path) for path in list(files) if path.endswith(".py")}
    files |= runtime.compiled(sources)
    web = assets.FILES | {"icon.svg": assets.ICON}  # For an exported player.
    files |= {f"player/web/{name}": text.encode() for name, text in web.items()}
    archives: dict[str, dict[str, bytes]] = defaultdict(dict, python=dict(more))
    for path, content in files.items():
        part = next((name for name, starts in _ON_DEMAND.items() if path.startswith(starts)), None)
        archives[part or "python"][_PACKAGE + path] = content
    return {f"{name}.zip": _zipped(members) for name, members in archives.items()}


def _zipped(files: dict[str, bytes]) -> bytes:
    """The archive has no dates, so builds repeat."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, source in files.items():
            archive.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _page(web: dict[str, str], first: Session, places: Json) -> str:
    """The opening run is in it, so the first picture does not wait for Python."""
    opening = base64.b64encode(first.answer()).decode()
    site = places | {
        "module": worker.__name__,
        "opening": opening,
        "page": first.work.page,
        "showsProgress": first.work.page == "lessons" or bool(first.work.project.lesson),
    }
    return Template(web["hosts/site/index.html"]).substitute(
        folder=places["folder"],
        icon=html.escape(f"data:image/svg+xml,{quote(assets.ICON)}"),
        styles=f"<style>{assets.styles(web)}</style>",
        site=data_element("site", site),
    )
