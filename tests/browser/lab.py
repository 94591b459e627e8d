"""Drives the app as a user would."""

import json
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from core.project.links import from_parameters


class Lab:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.player = page.get_by_test_id("player")
        self.plot = page.locator(".bl-plot").first
        self.sent = []
        self._troubles = []
        page.on("pageerror", lambda error: self._troubles.append(str(error)))
        page.on("request", self._check_request)
        page.on("websocket", lambda socket: socket.on("framesent", lambda f: self.sent.append(f)))

    def _check_request(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            self._troubles.append(f"left the machine for {request.url}")

    def troubles(self):
        return self._troubles + self.page.get_by_test_id("stException").all_inner_texts()

    def open(self, path="", player=True):
        self.page.goto(path if "://" in path else f"{self.url}/{path}")
        self.page.locator("[class*=st-key-fold-Share]").wait_for(state="attached")
        if player:
            expect(self.player.first).to_have_attribute("data-sharp", "true")
        self.settle()
        return self

    def settle(self):
        """Wait until the server has answered everything, and the picture is at rest."""
        self.page.wait_for_function(
            """() => {
                const app = document.querySelector("[data-testid=stApp]");
                const busy = (app && app.dataset.testScriptState !== "notRunning") ||
                    document.querySelector(
                        ".bl-player:not([data-sharp=true][data-pending='0']), [aria-busy=true], " +
                        "[data-testid*=Skeleton]");
                window.quietPolls = busy ? 0 : (window.quietPolls ?? 0) + 1;
                return window.quietPolls > 14 && !(window.quietPolls = 0);
            }""",
            polling=20,
            timeout=60_000,
        )

    @property
    def step(self):
        return int(self.player.get_attribute("data-step"))

    @property
    def project(self):
        """What the address bar holds."""
        project, notices = from_parameters(dict(parse_qsl(urlsplit(self.page.url).query)))
        assert notices == []
        return project

    @property
    def box(self):
        return json.loads(self.plot.get_attribute("data-box"))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        self.settle()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def type(self, label, value):
        field = self.page.get_by_label(label, exact=True)
        field.fill(str(value))
        field.press("Enter")
        self.settle()

    def unfold(self, label):
        self.page.locator("summary", has_text=label).click()
        self.settle()

    def go_to(self, title):
        self.page.get_by_role("link", name=title, exact=True).click()
        self.settle()

    def seek(self, step):
        self.player.get_by_role("slider", name="Step").fill(str(step))
        self.settle()

    def pixel(self, across, down):
        """The page's coordinates of a fraction of the way across and down the plot."""
        box = self.plot.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def pixel_of(self, point):
        left, right, bottom, top = self.box
        return self.pixel((point[0] - left) / (right - left), (top - point[1]) / (top - bottom))

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def upload(self, name, content, key="table_file"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator(f".st-key-{key} input[type=file]").set_input_files(file)
        self.page.wait_for_timeout(300)
        self.settle()

    def download(self, label):
        with self.page.expect_download() as started:
            self.button(label).locator("visible=true").click()
        return started.value.path().read_bytes()
