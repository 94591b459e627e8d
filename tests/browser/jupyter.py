"""A real JupyterLab on loopback, and a notebook in it."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from benchmarks.harness import free_port, wait_until_listening
from tests.browser.lab import Lab


@contextmanager
def jupyterlab(folder, python, cells):
    """The address of a notebook of these cells, whose kernel is that Python."""
    kernel = folder / "data/kernels/lab"
    kernel.mkdir(parents=True)
    argv = [python, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"display_name": "Lab", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec | {"argv": argv}))
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "cells": [blank | {"source": source.strip()} for source in cells],
        "metadata": {"kernelspec": spec | {"name": "lab"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    (folder / "test.ipynb").write_text(json.dumps(notebook))
    settings = folder / "config/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    port, token = free_port(), secrets.token_hex()
    flags = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        "--expose-app-in-browser",
        "--LanguageServerManager.autodetect=False",
        # Each of these would otherwise reach for the network.
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    env = {f"JUPYTER_{name.upper()}_DIR": name for name in ("config", "data", "runtime")}
    env = {name: str(folder / path) for name, path in (env | {"IPYTHONDIR": "ipython"}).items()}
    process = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *flags],
        cwd=folder,
        # With no programs on its path, it spends no time on Node.js.
        env=os.environ | env | {"JUPYTER_TOKEN": token, "PATH": str(folder)},
    )
    try:
        wait_until_listening(process, port)
        yield f"http://127.0.0.1:{port}/doc/tree/test.ipynb?token={token}"
    finally:
        process.terminate()  # It then stops its kernels.
        process.wait()


class Notebook:
    def __init__(self, page, url):
        self.page, self.troubles = page, []
        self.cells = page.locator(".jp-CodeCell")
        page.on("pageerror", self._check_error)
        page.on("request", self._check_request)
        page.goto(url)
        expect(page.get_by_text("Lab | Idle")).to_be_attached(timeout=90_000)

    def _check_error(self, error):
        if "blob:" in (error.stack or ""):  # The rest are JupyterLab's own.
            self.troubles.append(error.stack)

    def _check_request(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            self.troubles.append(f"left the machine for {request.url}")

    def command(self, name, **arguments):
        run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(run, [name, arguments])

    def run(self, index):
        """Runs a cell, and gives its output."""
        self.page.evaluate(
            "index => { jupyterapp.shell.currentWidget.content.activeCellIndex = index; }", index
        )
        self.command("notebook:run-cell")
        return self.cells.nth(index).locator(".jp-OutputArea")

    def widget(self, index):
        return Widget(self.run(index).get_by_test_id("boundary-lab")).settle()


class Widget(Lab):
    """One player among several on a page."""

    def __init__(self, root):
        self.root, self.page = root, root.page
        self.player, self.plot = root.get_by_test_id("player"), root.locator(".bl-plot")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def settle(self):
        expect(self.player).to_have_attribute("data-pending", "0")
        expect(self.root.locator("[aria-busy=true]")).to_have_count(0)
        expect(self.player).to_have_attribute("data-sharp", "true")
        return self
