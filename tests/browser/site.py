"""Drives the static site as a user would."""

import json
import zlib
from functools import cache

import numpy as np
from playwright.sync_api import expect

from benchmarks.site import IDLE
from player.hosts.site import runtime
from tests.browser.lab import Lab
from tests.browser.needs import missing

LATEST_SCENE = """Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        window.starts = (window.starts ?? 0) + 1;
        this.addEventListener("message", ({ data }) => (window.scene = data.scene ?? window.scene));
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
        page.add_init_script(LATEST_SCENE)

    def wait_for_page(self, player=True):
        self.settle()
        return self

    def settle(self):
        self.page.locator(IDLE).wait_for(timeout=120_000)
        expect(self.player).to_have_attribute("data-pending", "0")
        expect(self.player).to_have_attribute("data-sharp", "true")

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def choose(self, label, option):
        self.field(label).select_option(label=option)
        self.settle()

    def unfold(self, label):
        self.page.locator("summary").get_by_text(label, exact=True).click()

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    @property
    def weights(self):
        """Of every step, as the worker last sent them for the Weights tab."""
        packed = zlib.decompress(bytes(self.page.evaluate("Array.from(window.scene)")))
        start = 8 + int.from_bytes(packed[:8], "little")
        array = json.loads(packed[8:start])["weights"]["values"]
        return np.frombuffer(packed, array["dtype"], array["length"], start + array["at"])
