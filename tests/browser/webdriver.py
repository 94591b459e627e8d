"""The system's own Firefox and WebKitGTK, driven by the few WebDriver commands that a test needs.

Playwright drives only its own builds of these. Debian has no geckodriver, but Firefox takes the
same commands over a socket, as Marionette.
"""

import http.client
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from benchmarks.harness import free_port, wait_until_listening
from tests.browser.needs import missing

# Marionette's names, and the paths of the same commands in WebDriver.
PATHS = {
    "Navigate": "url",
    "Refresh": "refresh",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
    "SwitchToFrame": "frame",
}


class Tab:
    def __init__(self, send, version):
        self.send, self.version = send, version
        send("SetWindowRect", width=1366, height=860)

    def evaluate(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])

    def wait_for(self, expression):
        deadline = time.monotonic() + 120
        while not (value := self.evaluate(expression)):
            if time.monotonic() > deadline:
                page = self.evaluate("document.body.innerText")
                raise AssertionError(f"Never true in {self.version}: {expression}\n{page}")
            time.sleep(0.1)
        return value

    def drag(self, selector, *places, text=None):
        """Presses the mouse at the first place and lets go at the last: fractions of an element."""
        matches = "true" if text is None else f"e.innerText.trim() === {json.dumps(text)}"
        left, top, width, height = self.wait_for(
            f"""[...document.querySelectorAll({json.dumps(selector)})]
                .filter((e) => {matches} && !e.disabled)
                .map((e) => e.getBoundingClientRect())
                .map((box) => [box.left, box.top, box.width, box.height])
                .find((box) => box[2] > 0)"""
        )
        first, *rest = (
            {"type": "pointerMove", "x": round(left + x * width), "y": round(top + y * height)}
            for x, y in places
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.send("PerformActions", actions=[{**mouse, "actions": [first, down, *rest, up]}])

    def click(self, selector, text=None):
        self.drag(selector, (0.5, 0.5), text=text)


@contextmanager
def _running(command, home, env=(), **options):
    """A program with a home of its own, which is ended together with the processes it starts."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    env = {**own, "HOME": str(home), **dict(env)}
    with subprocess.Popen(command, env=env, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(home):
    program = shutil.which("firefox-esr") or missing("firefox-esr on PATH")
    port = free_port()
    preferences = {
        "marionette.port": port,
        "network.dns.disabled": True,  # Firefox's own services stay out of reach.
        "network.proxy.type": 0,
        "dom.ipc.processPrelaunch.enabled": False,
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    (home / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", home]
    with _running(command, home) as process:
        wait_until_listening(process, port)
        with socket.create_connection(("127.0.0.1", port), 90) as link, link.makefile("rb") as file:

            def receive():
                length = b"".join(iter(lambda: file.read(1).strip(b":"), b""))
                return json.loads(file.read(int(length)))

            def send(name, **parameters):
                message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                *_, error, result = receive()
                assert not error, error
                return result.get("value", result)

            receive()
            session = send("NewSession", pageLoadStrategy="eager")
            yield Tab(send, f"Firefox {session['capabilities']['browserVersion']}")


@contextmanager
def webkit(home):
    program = shutil.which("WebKitWebDriver") or missing("WebKitWebDriver (webkit2gtk-driver)")
    xvfb = shutil.which("Xvfb") or missing("Xvfb (xvfb) for WebKitGTK")
    port = free_port()

    def post(path, body):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request("POST", path, json.dumps(body))
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    screen = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    with _running(screen, home, stdout=subprocess.PIPE) as display:
        env = {
            "DISPLAY": f":{int(display.stdout.readline())}",
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # There is no GPU.
        }
        with _running([program, f"--port={port}", "--host=127.0.0.1"], home, env) as process:
            wait_until_listening(process, port)
            wanted = {"alwaysMatch": {"pageLoadStrategy": "none"}}
            session = post("/session", {"capabilities": wanted})
            yield Tab(
                lambda name, **body: post(f"/session/{session['sessionId']}/{PATHS[name]}", body),
                f"WebKitGTK {session['capabilities']['browserVersion']}",
            )
