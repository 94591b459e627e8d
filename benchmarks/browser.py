"""Playback, changes and loading, in headless Chromium with no GPU."""

import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, Position, ViewportSize, sync_playwright

from core.learning.losses import LOSSES

from .harness import ROOT, STREAMLIT, Server, launch
from .result import Result

LAPTOP = ViewportSize(width=1366, height=768)
PULL = 'view.layers=["pull"]'
ALL_LOSSES = json.dumps([{"loss": name} for name in LOSSES])
PLAYBACK = [
    ("the default example", "?", 90),
    ("3,000 points, 5 classes, degree 5", "?data=blobs&data.size=3000&data.classes=5&degree=5", 90),
    ("Digits, with the weights as images", "?data=digits&columns=all&view.tab=weights", 90),
    ("four compared panels", "compare?", 90),
    ("who pulls, on the default example", f"?{PULL}", 90),
    ("who pulls and margins, 3,000 points", f"?data=blobs&data.size=3000&loss=hinge&{PULL}", 90),
    ("who pulls, all five losses", f"compare?compare.panels={ALL_LOSSES}&{PULL}", 90),
    (
        "10 classes, all-pairs, degree 3",
        "?data=blobs&data.size=3000&data.classes=10&strategy=all_pairs&degree=3",
        60,
    ),
]

# Notes when the user last acted, and when the frame with the answer had been painted.
STOPWATCH = """
window.answers = [];
for (const kind of ["pointerup", "keydown"]) {
  addEventListener(kind, () => (window.acted = performance.now()), true);
}
const answered = () => requestAnimationFrame(() => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => answers.push(performance.now() - (window.acted ?? 0));
  channel.port2.postMessage(0);
});
addEventListener("boundary-lab:scene", answered);
let text;
const watcher = new MutationObserver(() => {
  const now = document.querySelector("[data-testid=stText]")?.textContent;
  if (now && now !== text) answered();
  text = now;
});
if (YARDSTICK) watcher.observe(document, {subtree: true, childList: true, characterData: true});
"""
# The Result tab's figures are replaced in the same frame as the picture.
THRESHOLD_STOPWATCH = """() => {
  let seen;
  new MutationObserver(() => {
    if (seen === acted) return;
    seen = acted;
    const channel = new MessageChannel();
    channel.port1.onmessage = () => (window.thresholdShown = performance.now() - acted);
    channel.port2.postMessage(0);
  }).observe(document.querySelector(".bl-result-summary"), {childList: true});
}"""
FRAME_RATE = """async (seconds) => {
  const start = await new Promise(requestAnimationFrame);
  let [frames, now] = [0, start];
  for (; now - start < 1000 * seconds; frames++) now = await new Promise(requestAnimationFrame);
  return (1000 * frames) / (now - start);
}"""


@contextmanager
def visit(browser: Browser, url: str, yardstick: bool = False) -> Iterator[Page]:
    """A first visit, with an empty cache."""
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        page.add_init_script(STOPWATCH.replace("YARDSTICK", str(yardstick).lower()))
        page.goto(url)
        page.wait_for_function("answers.length", polling=100)
        yield page


def answer_time(page: Page, act: Callable[[], None]) -> float:
    page.wait_for_timeout(700)
    page.evaluate("answers = []")
    act()
    page.wait_for_function("answers.length", polling=200)
    return float(page.evaluate("answers[0]"))


def rest_at_end(page: Page) -> None:
    """The bare address plays by itself. This stops that, and takes up the Point tool."""
    page.get_by_role("slider", name="Step").fill("300")
    page.get_by_role("button", name="Point", exact=True).click()


def playback(browser: Browser, url: str) -> Iterator[Result]:
    for name, path, target in PLAYBACK:
        with visit(browser, f"{url}/{path}&steps=500") as page:
            page.get_by_label("Speed and steps").click()
            page.get_by_role("combobox", name="Speed").select_option("60")  # A step in every frame.
            page.keyboard.press("Escape")
            page.wait_for_timeout(1000)
            idle = page.evaluate(FRAME_RATE, 2)
            page.get_by_role("button", name="Play", exact=True).click()
            playing = page.evaluate(FRAME_RATE, 6)
            scale = page.get_by_test_id("regions").first.evaluate("c => c.width / c.offsetWidth")
        detail = f"{playing:.0f} against {idle:.0f} frames a second; regions at {scale:.0%} size"
        yield Result(f"Playback, {name}", 100 * playing / idle, "%", detail, at_least=target)


def changes(browser: Browser, url: str, yardstick_url: str) -> Iterator[Result]:
    times: dict[str, list[float]] = {"button": [], "A changed setting": [], "A finished stroke": []}
    sizes: list[int] = []
    back: list[float] = []
    with visit(browser, yardstick_url, True) as plain, visit(browser, url) as page:
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda f: sizes.append(len(f)))
        )
        page.reload()
        rest_at_end(page)
        plot = page.locator(".bl-plot")
        for turn in range(15):
            times["button"].append(answer_time(plain, plain.get_by_role("button", name="Go").click))
            # Each stroke makes new data, so no run comes from the cache.
            place = Position(x=60 + 25 * turn, y=60)
            times["A finished stroke"].append(
                answer_time(page, partial(plot.click, position=place))
            )
            page.get_by_role("combobox", name="Loss").click()
            option = page.get_by_role("option", name=("Hinge", "Softmax")[turn % 2], exact=True)
            sizes.clear()
            times["A changed setting"].append(answer_time(page, option.click))
        sent = sum(sizes)
        for turn in range(1, 10):
            page.get_by_role("combobox", name="Loss").click()
            option = page.get_by_role("option", name=("Hinge", "Softmax")[turn % 2], exact=True)
            back.append(answer_time(page, option.click))
    base = median(times.pop("button"))
    for name, own in times.items():
        detail = f"{median(own):.0f} ms against {base:.0f} ms"
        yield Result(f"{name} to the new picture", median(own) / base, "x", detail, at_most=3.5)
    yield Result("Going back to a setting just seen", median(back[1:]), " ms", "")
    yield Result("Data sent for a change", sent / 1000, " KB", "", at_most=150)


def moved_threshold(browser: Browser, url: str, yardstick_url: str) -> Iterator[Result]:
    """On a run that takes long to train, so that training again would show."""
    address = f"{url}/?data=imbalanced&data.classes=2&data.size=10000&data.noise=1&degree=3"
    base, shown, whole = [], [], []
    with visit(browser, yardstick_url, True) as plain, visit(browser, address) as page:
        page.evaluate(THRESHOLD_STOPWATCH)
        lower = partial(page.get_by_role("slider", name="Threshold").press, "ArrowLeft")
        for _ in range(15):
            base.append(answer_time(plain, plain.get_by_role("button", name="Go").click))
            whole.append(answer_time(page, lower))
            shown.append(page.evaluate("thresholdShown"))
    detail = f"{median(shown):.0f} ms against {median(base):.0f} ms, with 10,000 points"
    what = "A moved threshold to the new picture and figures"
    yield Result(what, median(shown) / median(base), "x", detail, at_most=1)
    yield Result("The same for every other step, from Python", median(whole), " ms", "")


def rerun_with_defaults(browser: Browser) -> Result:
    """The yardstick as Streamlit configures it, with a garbage collection after each rerun."""
    command = (*STREAMLIT, "one_button.py", "--browser.gatherUsageStats=false")
    with Server(command, ROOT / "benchmarks") as server, visit(browser, server.url, True) as page:
        times = [answer_time(page, page.get_by_role("button", name="Go").click) for _ in range(15)]
    return Result("The one-button rerun under Streamlit's defaults", median(times), " ms", "")


def first_picture(browser: Browser, url: str, yardstick_url: str) -> Result:
    def load(address: str) -> float:
        with visit(browser, address, address == yardstick_url) as page:
            return float(page.evaluate("answers[0]"))

    rounds = [(load(url), load(yardstick_url)) for _ in range(7)]
    ours, base = (median(times) for times in zip(*rounds, strict=True))
    detail = f"{ours:.0f} ms against {base:.0f} ms"
    return Result("First picture", ours / base, "x", detail, at_most=1.5)


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        # The yardstick gets the app's own configuration, so that only the page differs.
        shutil.copy(ROOT / "benchmarks/one_button.py", folder)
        shutil.copytree(ROOT / ".streamlit", Path(folder, ".streamlit"))
        with (
            Server() as app,
            Server((*STREAMLIT, "one_button.py"), Path(folder)) as yardstick,
            sync_playwright() as playwright,
            launch(playwright) as browser,
        ):
            yield first_picture(browser, app.url, yardstick.url)
            yield from changes(browser, app.url, yardstick.url)
            yield from moved_threshold(browser, app.url, yardstick.url)
            yield rerun_with_defaults(browser)
            yield from playback(browser, app.url)
