"""What is sent, and what the server keeps."""

import asyncio
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser, sync_playwright

from core import Dataset, Project, Recipe, Settings, train
from core.learning.losses import LOSSES
from core.progress import no_progress
from player.exports.page import scene_html
from player.scenes.outcome import Outcome
from player.scenes.scene import Scene, playground_scene

from .harness import STREAMLIT, Server, launch
from .result import Result
from .visitors import visit

LAPSE_SECONDS = 15  # In place of Streamlit's two minutes, so as not to wait for those.
CHANGES = 300


def exported() -> Iterator[Result]:
    for size, classes, steps in ((300, 3, 300), (300, 3, 100_000), (5000, 10, 20_000)):
        data, settings = Recipe("blobs", size, classes).make(), Settings(steps=steps, batch_size=32)
        project, outcome = Project(data, recipe=None), Outcome(train(data, settings))
        page = scene_html(project, playground_scene(project, outcome, every_tab=True), "A run")
        what = f"Exported page, {size:,} points, {classes} classes, {steps:,} steps"
        yield Result(what, len(page) / 1e6, " MB", "", at_most=15)


def compared() -> Result:
    dice, labels = np.random.default_rng(0), np.arange(320) % 32
    points = 4 * dice.normal(size=(32, 2))[labels] + dice.normal(size=(320, 2))
    data = Dataset(points, labels, [str(k) for k in range(32)])
    runs = [train(data, Settings(strategy="all_pairs", degree=6, loss=loss)) for loss in LOSSES]
    project, outcomes = Project(data, recipe=None), [Outcome(run) for run in runs]
    scene = Scene.of(project, "compare", outcomes, titles=[(loss, "") for loss in LOSSES])
    what = "Compare's scene: 32 classes, all-pairs, degree 6, all losses"
    return Result(what, len(scene.packed(no_progress)) / 1e6, " MB", f"{len(scene.steps)} steps")


def _upload(browser: Browser, server: Server, rows: int, seed: int) -> int:
    dice = np.random.default_rng(seed)
    kinds = dice.integers(3, size=rows)
    table = pd.DataFrame(dice.normal(size=(rows, 30)) + kinds[:, None]).add_prefix("size ").round(7)
    with tempfile.TemporaryDirectory() as folder, browser.new_context() as context:
        path = Path(folder, "table.csv")
        table.assign(kind=np.array(["a", "b", "c"])[kinds]).to_csv(path, index=False)
        page = context.new_page()
        page.goto(f"{server.url}/data")
        page.locator("input[type=file]").set_input_files(path)
        page.get_by_text("Predicting").first.wait_for(timeout=120_000)
        page.locator("[data-test-script-state=notRunning]").wait_for(timeout=120_000)
        return path.stat().st_size


def memory() -> Result:
    command = (*STREAMLIT, "app.py", f"--server.disconnectedSessionTTL={LAPSE_SECONDS}")
    with Server(command) as server, sync_playwright() as playwright, launch(playwright) as browser:
        process = psutil.Process(server.process.pid)
        _upload(browser, server, 300, 0)  # The libraries that read and score tables are loaded.
        start, peak = process.memory_info().rss / 1e6, 0.0
        for seed in range(1, 6):
            size = _upload(browser, server, 148_000, seed)
            peak = max(peak, process.memory_info().rss / 1e6)
        time.sleep(LAPSE_SECONDS + 5)
        end = process.memory_info().rss / 1e6
    what = f"Memory kept after five uploads of {size / 1e6:.0f} MB"
    detail = f"{start:.0f} MB before, {peak:.0f} MB during, {end:.0f} MB after"
    return Result(what, end - start, " MB", detail, at_most=100)


async def long_visit() -> Result:
    """Each change is new, so none is answered from the cache, which is full before the count."""
    with Server() as server:
        process, sizes = psutil.Process(server.process.pid), []
        async with visit(server, 0) as visitor:
            await visitor.arrive()
            for first in (1, CHANGES + 1):
                for seed in range(first, first + CHANGES):
                    await visitor.choose("seed", str(seed))
                sizes.append(process.memory_info().rss / 1e3)
    detail = f"{sizes[0] / 1e3:.0f} MB after {CHANGES} changes, {sizes[1] / 1e3:.0f} MB after twice as many"
    growth = (sizes[1] - sizes[0]) / CHANGES
    return Result("Memory for each change of a long visit", growth, " KB", detail, at_most=10)


def measure() -> Iterator[Result]:
    yield from exported()
    yield compared()
    yield asyncio.run(long_visit())
    yield memory()
