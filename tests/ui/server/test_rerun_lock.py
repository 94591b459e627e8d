"""Reruns run one at a time, in order, and a long one holds nobody up."""

import threading
import time

from ui.server import rerun_lock


def queued(lock, work):
    waiting = len(lock._waiting)

    def run():
        with lock.held():
            work()

    (thread := threading.Thread(target=run, daemon=True)).start()
    while len(lock._waiting) == waiting and thread.is_alive():
        time.sleep(0.001)
    return thread


def test_they_wait_for_the_lock_and_take_it_in_order(monkeypatch):
    monkeypatch.setattr(rerun_lock, "LONGEST", 600)
    lock, order = rerun_lock.RerunLock(), []
    with lock.held() as release:
        threads = [queued(lock, lambda i=i: order.append(i)) for i in range(5)]
        assert order == []
        release()
        for thread in threads:
            thread.join(30)
        assert order == [0, 1, 2, 3, 4]


def test_a_lock_that_is_held_too_long_is_passed_on(monkeypatch):
    monkeypatch.setattr(rerun_lock, "LONGEST", 0.01)
    lock, served = rerun_lock.RerunLock(), threading.Event()
    with lock.held():
        queued(lock, served.set)
        assert served.wait(30)
    assert not lock._waiting
