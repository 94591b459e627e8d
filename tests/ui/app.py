"""The whole app in Streamlit's own test harness, with the stand-in for the browser's shell."""

from unittest.mock import patch

from streamlit.testing.v1 import AppTest

from benchmarks.harness import ROOT
from tests.player.workspace.shell import Shell
from ui.server import shell


class App(Shell):
    """The harness cannot run components, so requests and answers go through two stand-ins."""

    waits, most_requests = True, 500

    def restart(self):
        # Beside a pages/ folder, AppTest would run each page without the navigation.
        self.app = AppTest.from_string("import app; app.main()", default_timeout=120)

    def carry(self, request):
        answers = []
        with (
            patch.object(shell, "_inbox", lambda **_: {"request": request}),
            patch.object(shell, "_shell", lambda data, **_: answers.append(data)),
        ):
            assert not self.app.run().exception, self.app.exception[0].stack_trace
        return answers[-1]

    @property
    def session(self):
        return self.app.session_state["session"]

    def run(self, _changed=None):
        """A rerun that a widget or the menu of pages asks for."""
        self.effects = []
        self.take(self.carry(None))
        if self.state["progress"]:
            self.settle()

    def follow_link(self, page):
        self.run(self.app.switch_page(str(ROOT / f"pages/{page}.py")))

    def find(self, kind, label):
        return next(widget for widget in getattr(self.app, kind) if widget.label == label)
