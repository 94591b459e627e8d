import itertools
import os
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.harness import ROOT
from core import InputError
from player.workspace.calls import Call
from player.workspace.host import Pending
from ui.server import jobs


class Interrupted(Exception):
    """As Streamlit ends a script when a setting changes."""


WORK = {}  # By name, since these tests' work is closures, which the cache itself refuses.


def do(name, progress):
    return WORK[name](progress)


def named(name, work):
    WORK[name] = work
    return Call(do, (name,))


@pytest.fixture(autouse=True)
def bar(monkeypatch):
    slot = SimpleNamespace(progress=lambda *_: None, empty=lambda: None)
    monkeypatch.setattr(jobs.st, "session_state", {})
    monkeypatch.setattr(jobs, "PATIENCE", 0.01)
    yield slot
    jobs.clear()
    WORK.clear()


@pytest.fixture
def compute(bar):
    """Each call is a rerun of a visitor who holds no results."""

    def rerun(name, work, *arguments, **more):
        jobs.st.session_state.clear()
        with jobs.serving():
            jobs.show_progress_in(bar)
            return jobs.result(named(name, work), *arguments, **more)

    return rerun


def interrupt(*_):
    raise Interrupted


def test_results_are_kept_and_the_cache_is_bounded_by_size(compute):
    calls = []

    def megabytes(key):
        return compute(("size", key), lambda _: calls.append(key) or bytes(60 << 20), "")

    for key in (1, 1, 2, 3, 3, 1):
        megabytes(key)
    assert calls == [1, 2, 3, 1]


def test_a_visitor_holds_what_their_page_shows_though_the_cache_cannot(bar, monkeypatch):
    calls, session = [], {}
    monkeypatch.setattr(jobs.st, "session_state", session)

    def rerun(*keys):
        with jobs.serving():
            jobs.show_progress_in(bar)
            for key in keys:
                jobs.result(named(key, lambda _, k=key: calls.append(k) or bytes(60 << 20)), "")

    rerun(1, 2, 3)
    rerun(1, 2, 3)
    assert calls == [1, 2, 3]
    rerun(3)
    assert list(session["results"]) == [Call(do, (3,)).cache_key]


def test_long_work_is_served_in_turn_with_each_place_shown_and_short_work_passes(bar, compute):
    said, served, gate = {}, [], threading.Event()
    bar.progress = lambda _, words: said.update({words[0]: words})

    def arrive(name, seconds):
        def work(_):
            served.append(name)
            assert gate.wait(30)
            return b""

        thread = threading.Thread(target=compute, args=(("queue", name), work, name, seconds))
        thread.start()
        while name not in said:
            time.sleep(0.01)
        return thread

    threads = [arrive(name, seconds=10) for name in "abc"]
    assert said == {"a": "a", "b": "b: 1 visitor ahead of you", "c": "c: 2 visitors ahead of you"}
    assert compute("quick", lambda _: b"at once", "") == b"at once"
    threads.append(arrive("d", seconds=1))
    gate.set()
    for thread in threads:
        thread.join()
    assert served == [*"adbc"]


def test_the_arrays_of_a_shared_result_cannot_be_changed(compute):
    _, (array,) = compute("arrays", lambda _: ("words", [np.zeros(3)]), "")
    with pytest.raises(ValueError, match="read-only"):
        array[0] = 1


def test_a_callback_waits_for_its_result_though_no_page_is_being_served():
    def slow(_):
        time.sleep(5 * jobs.PATIENCE)
        return b"done"

    assert jobs.result(named("callback", slow), "", waits=False) == b"done"


def test_a_refusal_reaches_the_page(compute):
    def refuse(_):
        raise InputError("no")

    with pytest.raises(InputError, match="no"):
        compute("refusal", refuse, "")


def test_work_that_nobody_waits_for_stops(bar, compute, monkeypatch):
    monkeypatch.setattr(jobs, "ABANDONED", 0.05)
    stopped = threading.Event()

    def endless(progress):
        try:
            for _ in itertools.repeat(None, 6000):
                time.sleep(0.01)
                progress(0.5)
        except Exception:
            stopped.set()
            raise
        return b""

    bar.progress = interrupt
    with pytest.raises(Interrupted):
        compute("endless", endless, "")
    assert stopped.wait(30)


def test_a_rerun_joins_the_work_under_way(bar, compute):
    starts, may_finish = [], threading.Event()

    def slow(_):
        starts.append(1)
        may_finish.wait(30)
        return b"done"

    bar.progress = interrupt
    with pytest.raises(Interrupted):
        compute("slow", slow, "")
    bar.progress = lambda *_: may_finish.set()
    assert (compute("slow", slow, ""), starts) == (b"done", [1])


def test_work_that_the_shell_asks_about_goes_on_between_its_requests(compute, monkeypatch):
    monkeypatch.setattr(jobs, "ABANDONED", 600)
    starts, may_finish = [], threading.Event()

    def slow(_):
        starts.append(1)
        may_finish.wait(30)
        return b"done"

    for _ in range(2):
        with pytest.raises(Pending) as pending:
            compute("asked", slow, "Training", waits=False)
    may_finish.set()
    assert (pending.value.words, compute("asked", slow, ""), starts) == ("Training", b"done", [1])


def test_the_server_holds_every_blas_to_one_thread():
    check = """
import asyncio, threadpoolctl, app
from ui.server import routes

async def serve():
    async with routes.lifespan(app.app):
        import scipy.linalg
        print({pool["num_threads"] for pool in threadpoolctl.threadpool_info()})

asyncio.run(serve())
"""
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "2"}
    output = subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, env=environment)
    assert output.strip() == b"{1}"
