"""Records the README's pictures from the real app: python -m docs.record_media"""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.browser import LAPTOP
from benchmarks.harness import Server, launch

FOLDER = Path(__file__).parent
CURVED = "?data=spirals&basis=radial&centres=5&strategy=all_pairs&view.log_steps=true"
RARE_CLASS = (
    "?data=imbalanced&data.classes=2&data.size=1000&data.noise=1&threshold=0.2&view.log_steps=true"
)


def film(page: Page) -> list[tuple[Image.Image, int]]:
    """Frames and their milliseconds: a run, a stroke of a new class, then curved boundaries."""
    frames = []

    def shoot(duration: int, wait: int = 60) -> None:
        page.wait_for_timeout(wait)
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        frames.append((picture.resize((1024, 576), Image.Resampling.LANCZOS), duration))

    def scrub() -> None:
        for step in (0, 1, 2, 3, 5, 8, 12, 18, 27, 40, 60, 90, 130, 200, 300):
            page.get_by_role("slider", name="Step").fill(str(step))
            page.get_by_test_id("player").focus()
            shoot(900 if step == 300 else 170, wait=300)

    scrub()
    page.get_by_role("button", name="Add class").click()
    page.get_by_title("Draw D").wait_for()
    page.mouse.move(200, 270)
    page.mouse.down()
    for across in range(230, 500, 40):
        page.mouse.move(across, 270 - (across - 200) / 6)
        shoot(110)
    page.mouse.up()
    page.mouse.move(30, 700)
    shoot(1500, wait=1200)
    page.goto(page.url.split("?")[0] + CURVED)
    scrub()
    return frames


with Server() as server, sync_playwright() as playwright, launch(playwright) as browser:
    tab = browser.new_page(viewport=LAPTOP)
    tab.goto(f"{server.url}/{RARE_CLASS}")
    tab.wait_for_timeout(5000)
    tab.screenshot(path=FOLDER / "screenshot.png")
    tab = browser.new_page(viewport=LAPTOP)
    tab.goto(server.url)
    tab.wait_for_timeout(2000)
    (first, *rest), durations = zip(*film(tab), strict=True)
    first.save(FOLDER / "demo.gif", save_all=True, append_images=rest, duration=durations, loop=0)
