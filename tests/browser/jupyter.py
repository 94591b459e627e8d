"""A real JupyterLab on loopback, and a notebook in it."""

import ast
import json
import os
import secrets
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from benchmarks.harness import free_port, wait_until_listening
from core import load_project
from tests.browser.lab import Lab
from tests.browser.proxy import held_back

KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"


@contextmanager
def jupyterlab(folder, python, cells, modules):
    """The address of a notebook of these cells, whose kernel is that Python with `modules`."""
    kernel = folder / "data/kernels/lab"
    kernel.mkdir(parents=True)
    argv = [python, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"display_name": "Lab", "language": "python"}
    launch = {"argv": argv, "env": {"PYTHONPATH": str(modules)}}
    (kernel / "kernel.json").write_text(json.dumps(spec | launch))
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


class Within:
    """Stands in for the page, and finds only what is inside `root`."""

    def __init__(self, root):
        self.root = root

    def __getattr__(self, name):
        finds = name == "locator" or name.startswith("get_by")
        return getattr(self.root if finds else self.root.page, name)


class Part(Lab):
    """One player among several on a page: in a notebook's cell, or in a frame."""

    def __init__(self, root):
        self.page = Within(root)
        self.player, self.plot = root.get_by_test_id("player"), root.locator(".bl-plot")

    def settle(self):
        expect(self.player).to_have_attribute("data-pending", "0", timeout=120_000)
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0, timeout=120_000)
        expect(self.player).to_have_attribute("data-sharp", "true")
        return self


class Notebook(Part):
    """JupyterLab, driven as the Lab in its first cell."""

    PAGES = ("Playground",)

    def __init__(self, page, url):
        self.url, self._troubles = url, []
        self.cells = page.locator(".jp-CodeCell")
        super().__init__(self.cells.first)
        page.on("pageerror", self._check_error)
        page.on("request", self._check_request)

    def _check_error(self, error):
        if "blob:" in (error.stack or ""):  # The rest are JupyterLab's own.
            self._troubles.append(error.stack)

    def start(self):
        self.page.goto(self.url)
        self._wait_for_kernel()
        return self.widget(0)

    def _wait_for_kernel(self):
        connected = f"{KERNEL}?.connectionStatus === 'connected'"
        self.page.wait_for_function(connected, timeout=120_000)
        self.evaluate("0")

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
        return Part(self.run(index).get_by_test_id("boundary-lab")).settle()

    def evaluate(self, expression, code=""):
        """Its value in the kernel, after `code` has run."""
        ask = f"""async ([value, code]) => (await {KERNEL}
            .requestExecute({{ code, user_expressions: {{ value }} }}).done).content"""
        reply = self.page.evaluate(ask, [expression, code])
        assert reply["status"] == "ok", reply
        return ast.literal_eval(reply["user_expressions"]["value"]["data"]["text/plain"])

    @property
    def project(self):
        """What Python has."""
        dumped = self.evaluate("core.dump_project(core.Project(lab.data, lab.settings))")
        return load_project(dumped)

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self._wait_for_kernel()
        self.settle()

    def restart_kernel(self):
        self.page.evaluate(f"{KERNEL}.restart()")
        self._wait_for_kernel()

    @contextmanager
    def disconnected(self):
        with held_back(self.page, lost=True):
            yield
        self.page.evaluate(f"{KERNEL}.reconnect()")
        self.settle()
