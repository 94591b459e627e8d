"""Drives the static site as a user would."""

import json
import zlib
from functools import cache

import numpy as np

from benchmarks.site import IDLE
from player.hosts.site import runtime
from tests.browser.lab import Lab
from tests.browser.needs import missing

LATEST_WORKER = """Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        [window.worker, window.starts] = [this, (window.starts ?? 0) + 1];
        this.addEventListener("message", ({ data }) => data.answer && (self.answer = data.answer));
    }
}"""


@cache
def _why_no_runtime():
    try:
        runtime.fetch()
    except runtime.Unavailable as error:
        return str(error)
    return None


def need_runtime():
    if reason := _why_no_runtime():
        missing(f"runtime for the static site ({reason})")


class SiteLab(Lab):
    def __init__(self, page, url):
        super().__init__(page, url)
        page.add_init_script(LATEST_WORKER)

    def wait_for_page(self, player=True):
        self.settle()
        return self

    def settle(self):
        self.page.locator(IDLE).wait_for(timeout=120_000)
        super().settle()

    def go_to(self, title):
        self.page.get_by_role("navigation", name="Pages").get_by_text(title).click()
        self.settle()

    @property
    def weights(self):
        """Of every step, if the worker's last answer had a scene for the Weights tab."""
        answer = bytes(self.page.evaluate("Array.from(window.answer)"))
        packed = zlib.decompress(answer[4 + int.from_bytes(answer[:4], "little") :])
        start = 8 + int.from_bytes(packed[:8], "little")
        array = json.loads(packed[8:start])["insets"]["weights"]["numbers"]["values"]
        return np.frombuffer(packed, array["dtype"], array["length"], start + array["at"])
