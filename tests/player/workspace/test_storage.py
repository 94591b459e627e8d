"""A record that cannot be read is never written to, and costs the others nothing."""

import json

import pytest

from core import Project
from player.workspace.storage import SavedDatasets
from tests.player.workspace.shell import PLAIN, Shell, Storage

UNREADABLE = [
    "{cut sh",
    "null",
    "[" * 5000,
    json.dumps({"version": 2, "value": {}}),
    json.dumps({"version": 1, "value": "text"}),
    json.dumps({"version": 1, "value": {"format": "boundary-lab-lecture", "version": 3}}),
    '{"version": 1, "value": {"stop": 1e999, "click": 0}}',
]


@pytest.mark.parametrize("text", UNREADABLE, ids=range(len(UNREADABLE)))
def test_an_unreadable_record_is_left_alone_while_the_others_load_and_work_goes_on(text):
    first = Shell()
    first.lesson("student", text="Ada")
    bad = dict.fromkeys(["lecture", "place:lecture", "lessons:answer:plain-v1"], text)
    storage = Storage(first.storage.records | bad)
    shell = Shell(storage=storage)
    shell.lecture("add", title="New", note="")
    shell.lecture("show", stop=0)
    shell.lesson("answer", PLAIN.name, PLAIN.choices[0])
    assert bad.items() <= storage.records.items()
    assert {"lecture", "lessons"} <= set(shell.state["unreadable"])

    page = Shell(f"/lessons?lesson={PLAIN.name}", storage).state["lessons"]
    assert (page["student"], page["shown"]["answer"]) == ("Ada", PLAIN.choices[0])
    assert Shell("/lectures", storage).state["lectures"]["cards"][0]["stops"] == ["New"]


def test_what_another_tab_stores_is_built_on():
    one = Shell()
    other = Shell(storage=one.storage)
    one.lecture("add", title="First", note="")
    other.act("stored", records=one.storage.records, datasets={})
    other.lecture("add", title="Second", note="")
    (card, *_) = Shell("/lectures", one.storage).state["lectures"]["cards"]
    assert card["stops"] == ["First", "Second"]


def test_a_report_from_the_browser_that_is_older_than_a_stroke_does_not_drop_it():
    datasets, data = SavedDatasets(), Project().data
    key = datasets.add("Mine", data, None)
    datasets.update({key: None, "other": ["Rings", "1", ""]})
    assert [effect["dataset"]["name"] for effect in datasets.take_effects()] == ["Mine"]
    datasets.update({key: None})
    assert list(datasets.by_id) == ["other"]


def test_each_version_of_a_dataset_names_the_one_that_it_replaces():
    shell = Shell()
    shell.draw()
    before = shell.project.data.fingerprint
    shell.queue("add", points=[[1, 1]], label=0)
    shell.draw(2)
    assert [effect["base"] for effect in shell.effects_of("dataset")] == [before]
