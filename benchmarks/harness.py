"""A server on loopback and a headless Chromium, for the benchmarks and the browser tests."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from playwright.sync_api import Browser, Playwright

ROOT = Path(__file__).parent.parent
STREAMLIT = (sys.executable, "-m", "streamlit", "run")

# The server shows these warnings and no others, whatever a library names its subclass.
_WARNINGS = (
    "ignore,default::DeprecationWarning,default::PendingDeprecationWarning,default::FutureWarning"
)
# Streamlit logs its own deprecations, in these words.
_DEPRECATION = re.compile(r"^.*(?::\d+: \w*Warning: |deprecated|will be removed).*$", re.MULTILINE)


def find_chromium() -> str | None:
    names = (
        os.environ.get("BOUNDARY_LAB_CHROMIUM"),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    return next((path for name in names if name and (path := shutil.which(name))), None)


def launch(playwright: Playwright, *more_flags: str) -> Browser:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    flags = [*quiet, "--disable-gpu", "--disable-quic", "--no-first-run", *more_flags]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_until_listening(process: subprocess.Popen[bytes], port: int) -> None:
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    process.kill()
    process.wait()
    raise RuntimeError(f"This did not start: {process.args!r}")


class Server:
    """Runs the app, or another command that takes Streamlit's flags, for a `with` block.

    The block fails if the server used anything deprecated.
    """

    def __init__(self, command: Sequence[str] = (*STREAMLIT, "app.py"), cwd: Path = ROOT) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        flags = [
            f"--server.port={self.port}",
            "--server.address=127.0.0.1",
            "--server.headless=true",
        ]
        self._command, self._cwd = [*command, *flags], cwd
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self._checked = 0

    def start(self) -> None:
        self.process = subprocess.Popen(
            self._command,
            cwd=self._cwd,
            env={**os.environ, "PYTHONWARNINGS": _WARNINGS},
            stdout=subprocess.DEVNULL,
            stderr=self._log,
        )
        try:
            wait_until_listening(self.process, self.port)
        except RuntimeError as error:
            error.add_note(self._read_log())
            raise

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def deprecations(self) -> list[str]:
        """Those since the last call. All that the server logged is passed on to stderr."""
        log = self._read_log()
        sys.stderr.write(log)
        return _DEPRECATION.findall(log)

    def _read_log(self) -> str:
        self._log.seek(self._checked)
        new = self._log.read()
        self._checked += len(new)
        return new.decode(errors="replace")

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        with self._log:
            if found := self.deprecations():
                raise RuntimeError(f"The server used something deprecated: {found}")
