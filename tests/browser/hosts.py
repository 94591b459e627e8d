"""The app and the site, with what `Notebook` also has: ways to start, reload and lose Python."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.lab import Lab
from tests.browser.proxy import held_back
from tests.browser.site import SiteLab

TABLE = b"a,b,c,kind\n1,2,9,p\n2,1,7,p\n2,2,8,p\n6,7,8,q\n7,6,7,q\n6,5,9,q\n"
STORED_COUNTS = """() => new Promise((resolve) => {
    indexedDB.open("boundary-lab").onsuccess = ({ target }) => {
        const request = target.result.transaction("datasets").objectStore("datasets").getAll();
        request.onsuccess = () =>
            resolve(Object.fromEntries(request.result.map(({ name, count }) => [name, count])));
    };
})"""
SLOW_RUN = """() => worker.dispatchEvent(
    new MessageEvent("message", { data: { kind: "progress", fraction: 0.01, elapsed: 5000 } }),
)"""


def shown(lab, label):
    return lab.page.get_by_role("combobox", name=label, exact=True)


class App(Lab):
    PAGES = ("Playground", "Data", "Lessons", "Compare")

    def start(self):
        return self.open("?data=rings")

    def wait_for_page(self, player=True):
        self.page.locator(".bl-shell[aria-busy=false]").wait_for(timeout=120_000)
        self.settle()
        return self

    def reload(self):
        self.page.reload()
        self.wait_for_page()

    @contextmanager
    def disconnected(self):
        """An offline browser may never finish closing its socket, so only the way back is shut."""
        app, state = self.page.get_by_test_id("stApp"), "data-test-connection-state"
        self.page.route("**/_stcore/health", lambda route: route.abort())
        self.page.evaluate("window.socket.close()")
        expect(app).not_to_have_attribute(state, "CONNECTED")
        yield
        self.page.unroute("**/_stcore/health")
        expect(app).to_have_attribute(state, "CONNECTED", timeout=90_000)
        self.settle()

    @contextmanager
    def restarting(self):
        """Python is lost, with whatever the block sends to it."""
        with self.disconnected():
            yield
            self.server.stop()
            self.server.start()


class Site(SiteLab):
    PAGES = ("Playground", "Lessons", "Compare")
    start, reload = App.start, App.reload

    @contextmanager
    def disconnected(self):
        """A worker loses nothing, but may be late."""
        with held_back(self.page):
            yield
        self.settle()

    @contextmanager
    def restarting(self):
        """The page ends its worker when it hears of a long run that is already out of date."""
        starts = self.page.evaluate("starts")
        with held_back(self.page, lost=True):
            self.button("Step back").click()
            self.page.wait_for_function("held.length")
            yield
        self.page.evaluate(SLOW_RUN)
        self.settle()
        assert self.page.evaluate("starts") == starts + 1
