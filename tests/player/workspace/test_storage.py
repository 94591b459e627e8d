"""A record that cannot be read is never written to, and costs the others nothing."""

import json

import pytest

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
    first.act("name_student", field="name", text="Ada")
    bad = dict.fromkeys(["lecture", "place:lecture", "lessons:answer:plain-v1"], text)
    storage = Storage(first.storage.records | bad)
    shell = Shell(storage=storage)
    shell.act("add_stop", title="New", note="")
    shell.act("start_lecture", stop=0)
    shell.act("answer", lesson=PLAIN.name, text=PLAIN.choices[0])
    assert bad.items() <= storage.records.items()
    for page, kind in (("lectures", "lecture"), ("lessons", "lessons")):
        assert Shell(f"/{page}", storage).state["unreadable"] == [kind]

    page = Shell(f"/lessons?lesson={PLAIN.name}", storage).state["lessons"]
    assert (page["student"], page["shown"]["answer"]) == ("Ada", PLAIN.choices[0])
    assert Shell("/lectures", storage).state["lectures"]["cards"][0]["stops"] == ["New"]


def test_what_another_tab_stores_is_built_on():
    one = Shell()
    other = Shell(storage=one.storage)
    one.act("add_stop", title="First", note="")
    other.act("stored", records=one.storage.records, datasets={})
    other.act("add_stop", title="Second", note="")
    (card, *_) = Shell("/lectures", one.storage).state["lectures"]["cards"]
    assert card["stops"] == ["First", "Second"]


def test_each_version_of_a_dataset_names_the_one_that_it_replaces():
    shell = Shell()
    shell.draw()
    before = shell.project.data.fingerprint
    shell.queue("add", points=[[1, 1]], style=0)
    shell.draw(2)
    assert [effect["base"] for effect in shell.effects_of("dataset")] == [before]
