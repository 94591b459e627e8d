"""A result is kept under its function and the whole of its arguments."""

import gc
import weakref
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from core import Recipe, Settings, read_table, train
from core.lessons.lesson import load_lessons
from player.workspace.calls import Call, key_of
from player.workspace.host import Host
from player.workspace.upload import Choice, File, Reading, Upload

DATA = Recipe("rings", size=12).make()
TEXT = b"a;b\n1,234;1,500"


def watched(number, progress):
    progress(0.5)
    return [number]


def unwatched(number):
    return [number]


def make_closure(hidden):
    def closure():
        return hidden

    return closure


def test_a_result_is_kept_for_its_function_and_arguments_and_progress_goes_where_it_is_taken():
    host, reports = Host(), []
    host.progress = reports.append
    first = host.compute(watched, 1, label="")
    assert host.compute(watched, 1, label="") is first
    assert host.compute(unwatched, 1, label="") is not first
    assert (host.compute(watched, 2, label=""), reports) == ([2], [0.5, 0.5])


@pytest.mark.parametrize(
    "function", [lambda: 1, make_closure(1), Recipe().make, partial(unwatched, 1)]
)
def test_a_function_that_may_hide_an_input_is_refused(function):
    with pytest.raises(TypeError, match="more than its arguments"):
        Host().compute(function, label="")


@pytest.mark.parametrize("argument", [[1], {"a": 1}, {1}, object(), (1, [2]), unwatched])
def test_an_argument_that_can_change_or_has_no_content_is_refused(argument):
    with pytest.raises(TypeError, match="not an immutable value"):
        Host().compute(unwatched, argument, label="")


def different_values():
    run, file, lesson = train(DATA, Settings(steps=3)), File("a.csv", TEXT), load_lessons()[0][0]
    moved = run.weights.copy()
    moved[1] += 1
    return [
        *(1, 1.0, True, "1", b"1", (1,), None),
        *(np.zeros(2), np.zeros((1, 2)), np.zeros(2, dtype=int), np.ones(2)),
        *(DATA, DATA.with_columns([1, 0]), Settings(), Settings(seed=1)),
        *(run, replace(run, weights=moved), replace(run, warning="Slow.")),
        *(file, File("b.csv", TEXT), File("a.csv", TEXT + b"1")),
        *(Upload(file), Upload(file).read(decimal="."), Upload(file, choice=Choice({"x": "a"}))),
        *(
            read_table(TEXT),
            read_table(TEXT, decimal="."),
            read_table(TEXT, model_columns=("a", "b")),
        ),
        *(lesson, lesson.model_copy(update={"answer": 9})),
        *(Call(watched, (1,)), Call(unwatched, (1,))),
    ]


def test_keys_are_equal_just_when_the_contents_are():
    keys = list(map(key_of, different_values()))
    assert len(set(keys)) == len(keys)
    assert keys == list(map(key_of, different_values()))


def test_a_key_keeps_no_large_argument_in_memory():
    data = Recipe("rings", size=20).make()
    large = data, train(data, Settings(steps=1)), File("a.csv", TEXT), read_table(TEXT)
    key, watchers = key_of(large), [weakref.ref(value) for value in large]
    del data, large
    gc.collect()
    assert key and [watcher() for watcher in watchers] == [None] * 4


def test_an_upload_is_a_value_whose_origin_is_json():
    file = File("a.csv", TEXT)
    upload = Upload(file, Reading({"decimal": "."}), Choice({"features": ["a", "b"]}))
    assert upload.origin == {
        "file": file.fingerprint,
        "reading": {"decimal": "."},
        "choice": {"features": ["a", "b"]},
    }
    assert {Upload(File("a.csv", TEXT)).with_origin(upload.origin)} == {upload}
    for damaged in ({"colour": 1}, {"seed": "many"}, {"features": [["a"]]}):
        with pytest.raises(TypeError, match="Choice cannot have"):
            Choice(damaged)
