"""The static site beside the Streamlit app, in headless Chromium with no GPU."""

import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, FilePayload, Page, Position, sync_playwright

from core.lessons.lesson import load_lessons
from core.project.links import opening_project
from player.hosts.site.build import build

from .browser import answer_time, rest_at_end, visit
from .harness import Server, free_port, launch, wait_until_listening
from .reading import digits_csv
from .result import Result

IDLE = "[data-testid=playground][aria-busy=false]"
POINTS_SHOWN = "document.querySelector('.bl-waiting svg') && performance.now()"

# The same runtime in a worker of its folder, with nothing around the training and the packing.
BARE = """async () => {
  const site = JSON.parse(document.getElementById("site").textContent);
  const [folder, runtime] = [site.folder, site.runtime].map((name) => new URL(name, location));
  const python = `
import time
from core import train
from core.project.links import from_link
from player.scenes.outcome import Outcome
from player.scenes.scene import playground_scene

def timed(link):
    project = from_link(link)
    start = time.perf_counter()
    playground_scene(project, Outcome(train(project.data, project.settings))).packed(lambda _: None)
    return 1000 * (time.perf_counter() - start)
timed`;
  const script = `
    const { loadPyodide } = await import("${runtime}/pyodide.js");
    const { default: createPyodideModule } = await import("${runtime}/pyodide.asm.js");
    const options = { indexURL: "${runtime}/", createPyodideModule };
    const pyodide = await loadPyodide(options);
    for (const zip of ["${runtime}/packages.zip", "${folder}/python.zip"])
      pyodide.unpackArchive(await (await fetch(zip)).arrayBuffer(), "zip");
    const timed = pyodide.runPython(${JSON.stringify(python)});
    onmessage = ({ data }) => postMessage(timed(data));
    postMessage(0);`;
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  const reply = () => new Promise((done, fail) => {
    worker.onmessage = ({ data }) => done(data);
    worker.onerror = ({ message }) => fail(new Error(message));
  });
  await reply();
  // The few drawn points are in the browser's storage, which this worker does without.
  const link = () => location.search.replace(/&?kept=\\w+/, "");
  window.bare = () => (worker.postMessage(link()), reply());
  await bare();
}"""


# A page with nothing on it, whose worker starts the site's runtime and imports NumPy.
NUMPY_ALONE = """<!doctype html><script>
  const runtime = new URL("RUNTIME/", location.href).href;
  const script = `
    const numpy = fetch("${runtime}numpy.zip").then((sent) => sent.arrayBuffer());
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
      [import("${runtime}pyodide.js"), import("${runtime}pyodide.asm.js")]);
    const pyodide = await loadPyodide({ indexURL: "${runtime}", createPyodideModule });
    pyodide.unpackArchive(await numpy, "zip");
    pyodide.pyimport("numpy");
    postMessage(0);`;
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  new Worker(address, { type: "module" }).onmessage = () => (window.imported = performance.now());
</script>"""
# When Python's run for the changed setting had been painted, counted from opening the page.
CHANGE_ANSWERED = f"document.querySelector('{IDLE}') && answers.at(-1) + acted"


@contextmanager
def file_server(folder: Path) -> Iterator[str]:
    """Python's folder, on loopback. It compresses nothing and sends no special headers."""
    port = free_port()
    command = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", f"--directory={folder}"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*command, str(port)], stdout=quiet, stderr=quiet) as process:
        try:
            wait_until_listening(process, port)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


def loading(browser: Browser, site_url: str, app_url: str, folder: Path) -> Iterator[Result]:
    def load(address: str) -> float:
        with visit(browser, address) as page:
            return float(page.evaluate("answers[0]"))

    rounds = [(load(site_url), load(app_url)) for _ in range(7)]
    ours, base = (median(times) for times in zip(*rounds, strict=True))
    detail = f"{ours:.0f} ms against {base:.0f} ms"
    yield Result("Site: first picture, against the app", ours / base, "x", detail, at_most=0.5)
    linked = median(load(f"{site_url}/?data=rings") for _ in range(3))
    yield Result("Site: a link's first picture, which waits for Python", linked / 1000, " s", "")

    def points() -> float:
        with browser.new_page() as page:
            page.goto(f"{site_url}/?data=rings", wait_until="commit")
            return float(page.wait_for_function(POINTS_SHOWN).json_value())

    shown = median(points() for _ in range(3))
    yield Result("Site: a link's points, against that", shown / linked, "x", f"{shown:.0f} ms")
    isolated = median(load(f"{(folder / 'index.html').as_uri()}?data=rings") for _ in range(3))
    what = "Site: that link from a disk, as in a sandbox, against a server"
    yield Result(what, isolated / linked, "x", f"{isolated:.0f} ms")


def first_change(browser: Browser, site_url: str, folder: Path, turns: int = 5) -> Result:
    """The visitor picks another loss as soon as the page shows, while Python is still starting."""
    runtime = next(folder.glob("runtime-*"))
    with (
        zipfile.ZipFile(runtime / "packages.zip") as packages,
        zipfile.ZipFile(runtime / "numpy.zip", "w", zipfile.ZIP_DEFLATED) as numpy,
    ):
        for name in packages.namelist():
            if name.startswith("numpy"):
                numpy.writestr(name, packages.read(name))
    (folder / "numpy.html").write_text(NUMPY_ALONE.replace("RUNTIME", runtime.name))

    def change() -> float:
        with visit(browser, site_url) as page:
            page.get_by_role("combobox", name="Loss").click()
            page.get_by_role("option", name="Hinge", exact=True).click()
            answered = page.wait_for_function(CHANGE_ANSWERED, polling=200, timeout=120_000)
            return float(answered.json_value())

    def numpy_alone() -> float:
        with browser.new_page() as page:
            page.goto(f"{site_url}/numpy.html")
            imported = page.wait_for_function("window.imported", polling=200, timeout=120_000)
            return float(imported.json_value())

    rounds = [(change(), numpy_alone()) for _ in range(turns)]
    ours, base = (median(times) for times in zip(*rounds, strict=True))
    what = "Site: a change made as soon as the page shows, against Pyodide importing NumPy"
    return Result(what, ours / base, "x", f"{ours:.0f} ms against {base:.0f} ms", at_most=2)


def tables(browser: Browser, site_url: str, app_url: str) -> Iterator[Result]:
    """Each is a visitor's first table, so the site also fetches its reader."""

    def opening(address: str, raw: bytes) -> float:
        with visit(browser, f"{address}/?steps=5") as page:
            start = time.perf_counter()
            file = FilePayload(name="table.csv", mimeType="text/csv", buffer=raw)
            page.locator("input[type=file]").set_input_files(file)
            page.get_by_test_id("guess").wait_for(timeout=300_000)
            return time.perf_counter() - start

    for rows, columns in ((150, 4), (5000, 200)):
        raw = digits_csv(rows, columns)
        ours, base = opening(site_url, raw), opening(app_url, raw)
        what = f"Site: opening a table of {rows:,} x {columns}, against the app"
        yield Result(what, ours / base, "x", f"{ours:.1f} s against {base:.1f} s")


def changes(browser: Browser, site_url: str, app_url: str) -> Iterator[Result]:
    def stroke(page: Page, turn: int) -> Callable[[], None]:
        return partial(page.locator(".bl-plot").click, position=Position(x=60 + 25 * turn, y=60))

    def setting(page: Page, turn: int) -> Callable[[], None]:
        menu, loss = page.get_by_role("combobox", name="Loss"), ("Hinge", "Softmax")[turn % 2]
        menu.click()
        return page.get_by_role("option", name=loss, exact=True).click

    with visit(browser, site_url) as site, visit(browser, app_url) as app:
        site.locator(IDLE).wait_for(timeout=120_000)
        site.evaluate(BARE)
        for page in (site, app):
            rest_at_end(page)
        acts = {"a finished stroke": stroke, "a changed setting": setting}
        rounds: dict[str, list[list[float]]] = {name: [] for name in acts}
        for turn in range(15):
            for name, act in acts.items():  # Each stroke makes new data, so no run is in a cache.
                times = [answer_time(page, act(page, turn)) for page in (site, app)]
                site.wait_for_timeout(500)
                rounds[name].append([*times, site.evaluate("bare()")])
    for name, measured in rounds.items():
        ours, base, bare = (median(times) for times in zip(*measured, strict=True))
        for against, other, most in (("the app", base, 0.5), ("training and packing", bare, 2)):
            detail = f"{ours:.0f} ms against {other:.0f} ms"
            yield Result(
                f"Site: {name}, against {against}", ours / other, "x", detail, at_most=most
            )


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as name:
        build(folder := Path(name), opening_project(), load_lessons()[0])
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        yield Result("Site: its files", size / 1e6, " MB", "")
        with (
            file_server(folder) as site,
            Server() as app,
            sync_playwright() as playwright,
            launch(playwright) as browser,
        ):
            yield from loading(browser, site, app.url, folder)
            yield first_change(browser, site, folder)
            yield from tables(browser, site, app.url)
            yield from changes(browser, site, app.url)
