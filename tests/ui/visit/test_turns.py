"""Reruns run one at a time, in order, and a long one holds nobody up."""

import threading
import time

from ui.visit import turns


def queued(line, work):
    waiting = len(line._waiting)

    def run():
        with line.taken():
            work()

    (thread := threading.Thread(target=run, daemon=True)).start()
    while len(line._waiting) == waiting and thread.is_alive():
        time.sleep(0.001)
    return thread


def test_they_wait_for_the_turn_and_take_it_in_order(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST", 600)
    line, order = turns.Turns(), []
    with line.taken() as end_early:
        threads = [queued(line, lambda i=i: order.append(i)) for i in range(5)]
        assert order == []
        end_early()
        for thread in threads:
            thread.join(30)
        assert order == [0, 1, 2, 3, 4]


def test_a_turn_that_runs_over_is_passed_on(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST", 0.01)
    line, served = turns.Turns(), threading.Event()
    with line.taken():
        queued(line, served.set)
        assert served.wait(30)
    assert not line._waiting
