"""Drives the app as a user would."""

import json
import time
from contextlib import contextmanager, nullcontext
from urllib.parse import urlsplit

from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from core import dump_project
from core.project.links import from_parameters, split_link

LATEST_SOCKET = """WebSocket = class extends WebSocket {
    frames = 0;
    constructor(...given) {
        super(...given);
        this.addEventListener("message", () => this.frames++);
    }
    send(frame) { window.socket = this; this.frames++; super.send(frame); }
}"""
# Once what has arrived is drawn: any exception, the part of the page that says it is still at
# work, and how many messages it has sent and had. Waiting in the page costs less than asking again.
# React shows a rerun as over before it hands components their data, in a task that is still queued.
# A background task runs only when no other is.
SIGNALS = """async () => {
    const unfinished = () => document.querySelector(`
        [data-testid=stApp]:not([data-test-script-state=notRunning]), [data-testid*=Skeleton],
        [aria-busy=true], .stElementContainer[class*="-player "]:not(:has(.bl-player)),
        .bl-player:not([data-sharp=true][data-pending='0'])`)?.cloneNode().outerHTML;
    for (let i = 0; i < 50 && unfinished(); i++) await new Promise((done) => setTimeout(done, 10));
    for (const wait of [requestAnimationFrame, setTimeout]) await new Promise((done) => wait(done));
    await scheduler.postTask(() => {}, { priority: "background" });
    const crash = document.querySelector("[data-testid=stException]")?.textContent;
    return [crash, unfinished(), window.socket?.frames];
}"""


class Lab:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.player = page.get_by_test_id("player")
        self.plot = page.locator(".bl-plot").first
        self.sent = []
        self._troubles = []
        self._begun = self._answered = False
        self._reruns = self._frames = 0
        page.on("pageerror", lambda error: self._troubles.append(str(error)))
        page.add_init_script(LATEST_SOCKET)
        page.on("request", self._check_request)
        page.on("websocket", self._listen)

    def _check_request(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            self._troubles.append(f"left the machine for {request.url}")

    def troubles(self):
        return self._troubles + self.page.get_by_test_id("stException").all_inner_texts()

    def open(self, path="", player=True):
        self.page.goto(path if "://" in path else f"{self.url}/{path}")
        return self.wait_for_page(player)

    def load(self, project):
        """Opens a project file, which is quicker than loading the page again."""
        self.upload("project.json", dump_project(project))
        return self

    def forget(self):
        """Leaves the app, and makes this a new visitor's tab."""
        self.page.mouse.up()
        self.page.goto(f"{self.url}/_stcore/health")
        self.page.evaluate("sessionStorage.clear()")
        browser = self.page.context.new_cdp_session(self.page)
        stores = {"origin": self.url, "storageTypes": "local_storage,indexeddb"}
        browser.send("Storage.clearDataForOrigin", stores)
        browser.detach()
        self.sent.clear()
        self._troubles.clear()

    def wait_for_page(self, player=True):
        self.page.locator(".bl-bar").wait_for(state="attached", timeout=60_000)
        if player:
            self.player.first.and_(self.page.locator("[data-sharp]")).wait_for()
        self.settle()
        return self

    def settle(self):
        """Wait until the server has answered everything, and the picture is at rest.

        The app says when it is busy. Streamlit does not say that it has asked for a rerun, so that
        much is read from its socket.
        """
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            crash, unfinished, frames = self.page.evaluate(SIGNALS)
            assert not crash
            # The site and the exported page have no socket.
            answered = frames is None or (self._answered and frames == self._frames)
            if answered and not unfinished:
                return
        raise TimeoutError(f"Still at work: {unfinished or 'the server'}")

    @contextmanager
    def answered(self):
        """For an action that asks the server for a rerun, though perhaps only after a while."""
        asked = self._reruns
        yield
        deadline = time.monotonic() + 60
        while self._reruns == asked:
            assert time.monotonic() < deadline, "The action never reached the server."
            self.page.evaluate("new Promise(requestAnimationFrame)")
        self.settle()

    def _listen(self, socket):
        self._frames = 0

        def sent(frame):
            self.sent.append(frame)
            self._frames += 1
            if BackMsg.FromString(frame).HasField("rerun_script"):
                self._begun, self._answered, self._reruns = False, False, self._reruns + 1

        def received(frame):
            self._frames += 1
            message = ForwardMsg.FromString(frame)
            self._begun |= message.HasField("new_session")
            if self._begun and message.HasField("script_finished"):
                self._answered = message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN

        socket.on("framesent", sent)
        socket.on("framereceived", received)

    @property
    def step(self):
        return int(self.player.get_attribute("data-step"))

    @property
    def address(self):
        """Playwright's own `page.url` can lag behind."""
        return self.page.evaluate("location.href")

    @property
    def link(self):
        """The one under Share, or the address if the work is too large for one."""
        return self.page.evaluate("history.state?.link ?? location.href")

    @property
    def project(self):
        """What the link holds."""
        project, notices = from_parameters(split_link(self.link)[1])
        assert notices == []
        return project

    @property
    def box(self):
        return json.loads(self.plot.get_attribute("data-box"))

    def readout(self, chart):
        """The number in large type over the loss chart or the accuracy chart."""
        number = self.page.get_by_test_id(f"{chart}-chart").locator("b").first
        return float(number.inner_text().strip("%"))

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise(requestAnimationFrame)")
        self.settle()

    def tab_to(self, control):
        control = control.element_handle()
        for _ in range(80):
            if control.evaluate("control => control.matches(':focus')"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError("Tab does not reach it.")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        self.settle()

    def choose(self, label, option):
        """From one of the bar's menus, one of the browser's own, or one of Streamlit's."""
        box = self.page.get_by_role("combobox", name=label, exact=True)
        if box.evaluate("box => box.tagName") == "SELECT":
            box.select_option(label=option)
        elif box.input_value() != option:
            box.click()
            own = box.get_attribute("aria-haspopup") == "dialog"
            with nullcontext() if own else self.answered():
                self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def type(self, label, value):
        field = self.page.get_by_label(label, exact=True)
        field.fill(str(value))
        field.press("Enter")
        self.settle()

    def unfold(self, label):
        """Opens a menu, or one of Streamlit's expanders."""
        openers = self.page.locator(".bl-menu > :first-child, summary")
        named = self.page.get_by_label(label, exact=True).and_(openers)
        named.or_(openers.filter(has_text=label)).locator("visible=true").first.click()

    def go_to(self, title):
        with self.answered():
            self.page.get_by_role("link", name=title, exact=True).click()

    def explore(self, name):
        self.unfold("Explore")
        self.press(name)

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

    def touch(self, *places):
        """A finger lands on the first place, and is lifted from the last."""
        screen = self.page.context.new_cdp_session(self.page)
        screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
        for i, (x, y) in enumerate(places):
            kind, points = "touchMove" if i else "touchStart", [{"x": x, "y": y}]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()
        screen.detach()

    def upload(self, name, content):
        """A table, a project or a lecture."""
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        chooser = self.page.locator("input[type=file]")
        chooser.set_input_files(file)
        expect(chooser).to_have_value("")  # It has been read.
        self.settle()

    def draw_point(self, across, down):
        """Adds one point of the chosen class, without waiting for the server."""
        self.button("Point").click()
        self.page.mouse.click(*self.pixel(across, down))

    def menu(self, label):
        """The options that a select box offers."""
        box = self.page.get_by_role("combobox", name=label, exact=True)
        box.click()
        options = self.page.get_by_role("listbox").get_by_role("option")
        expect(options.first).to_be_visible()
        names = options.evaluate_all("all => all.map((one) => one.ariaLabel ?? one.innerText)")
        self.page.keyboard.press("Escape")
        return names

    def download(self, label):
        with self.page.expect_download() as started:
            self.button(label).locator("visible=true").click()
        return started.value.path().read_bytes()
