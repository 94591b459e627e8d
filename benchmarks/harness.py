"""A server on loopback and a headless Chromium, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from playwright.sync_api import Browser, Playwright

ROOT = Path(__file__).parent.parent
STREAMLIT = (sys.executable, "-m", "streamlit", "run")


def find_chromium() -> str | None:
    names = (
        os.environ.get("BOUNDARY_LAB_CHROMIUM"),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    return next((path for name in names if name and (path := shutil.which(name))), None)


def launch(playwright: Playwright) -> Browser:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    flags = [*quiet, "--disable-gpu", "--disable-quic", "--no-first-run"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


class Server:
    """Runs the app, or another command that takes Streamlit's flags, for a `with` block."""

    def __init__(self, command: Sequence[str] = (*STREAMLIT, "app.py"), cwd: Path = ROOT) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        flags = [
            f"--server.port={self.port}",
            "--server.address=127.0.0.1",
            "--server.headless=true",
        ]
        self._command, self._cwd = [*command, *flags], cwd

    def start(self) -> None:
        self.process = subprocess.Popen(self._command, cwd=self._cwd, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"The server did not start: {self._command}")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
