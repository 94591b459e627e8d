"""A tab's work outlasts a reload, whatever has become of its record."""

import json
from urllib.parse import urlencode

import pytest

from core import Dataset, Recipe, read_table
from core.project.links import pack_points
from player.workspace import migrations
from player.workspace.actions.action import read_action
from tests.player.workspace.shell import FIXTURES, TABLE, Shell, Storage, as_json

STORED = json.loads((FIXTURES / "browser-storage-v1.json").read_text())
JUNK = [None, "junk", [-1], {"unknown": {}}]


def version_1(address="/?visit", **changes):
    """As web/sync/tab.js hands it over."""
    session, prefix = STORED["session"], "boundary-lab:attachment:"
    return Shell(
        address,
        Storage(datasets={each["id"]: dict(each) for each in STORED["datasets"]}),
        record=json.loads(session["boundary-lab:visit"]) | changes,
        attachments={key.removeprefix(prefix): text for key, text in session.items()},
    )


def busy():
    """A shell with something in every part of its record."""
    shell = Shell()
    shell.open_file("mine.csv", TABLE)
    for x in range(2):
        shell.draw(x)
    shell.set("loss", "hinge")
    shell.act("start_lesson", lesson="09-learning-rate")
    shell.draw()
    shell.act("undo")
    return shell


def test_a_record_brings_back_the_work_its_history_and_what_was_set_aside():
    shell = busy()
    work, state = shell.work, shell.state
    shell.reload()
    assert (shell.project, shell.state, shell.notices) == (work.project, state, [])
    assert shell.work == work
    assert work.mine.undo and work.visit.document.redo and work.mine.source.upload
    shell.act("close_visit")
    assert (shell.state["gallery"]["name"], shell.scene["total"]) == ("mine.csv", 6)
    assert shell.project.settings.loss == "hinge"


def test_points_that_could_not_be_stored_give_way_to_an_example_with_a_notice():
    shell = Shell()
    shell.draw()
    shell.attachments, shell.storage, shell.address = {}, Storage(), shell.address.split("#")[0]
    shell.reload()
    assert (shell.project.data, shell.project.frame) == (Recipe().make(), None)
    assert "no room to keep your points" in shell.notices[0]


def test_what_version_1_stored_opens_whole():
    shell = version_1()
    assert (shell.project.data.counts.tolist(), shell.project.settings.loss) == ([4, 3], "hinge")
    assert (shell.state["gallery"]["name"], shell.notices) == ("mine.csv", [])
    assert [shell.fields[f"table.{name}"]["value"] for name in "xy"] == ["a", "c"]
    shell.act("undo")
    assert shell.project.data == read_table(shell.document.source.upload.file.raw).to_dataset(
        "a", "c"
    )
    shell.act("undo")
    assert (shell.state["gallery"]["name"], shell.scene["total"]) == ("Your data (Rings)", 13)
    assert shell.counts == {"mine.csv": 6, "Your data (Rings)": 13}


def test_a_link_that_version_1_kept_part_of_opens_only_where_that_part_is():
    address, text = f"/?kept={STORED['kept']}", STORED["session"]["boundary-lab:kept"]
    shell = Shell(address, attachments={STORED["kept"]: text})
    assert (shell.project.data, shell.notices) == (Dataset([[0, 1], [2, 3]], [0, 1], "ab"), [])
    assert "Ask for the project file" in Shell(address).notices[0]


def test_version_1_keeps_the_sound_parts_of_its_view_and_its_place_in_a_lecture():
    place = {"lecture": {"name": "2-many-classes"}, "stop": 2, "click": 0}
    shell = version_1(view={"unknown": 1, "tab": "gone", "log": True}, step=4, presenting=place)
    assert (shell.project.view.log, shell.state["step"], shell.notices) == (True, 4, [])
    assert shell.state["presenting"]["stop"]["place"].startswith("Stop 3 /")


def test_actions_that_a_release_left_unconfirmed_are_still_applied():
    stored = json.loads((FIXTURES / "browser-storage-v2-drawing.json").read_text())
    (work,) = (json.loads(text) for key, text in stored["session"].items() if key.count(":") == 4)
    attachments = {key.rpartition(":")[2]: text for key, text in stored["session"].items()}
    shell = Shell(record=work["record"], attachments=attachments)
    before = shell.project.data
    shell.record = work["record"]
    for old in (
        {"kind": "delete_class", "label": 0, "of": "A"},
        {"kind": "add", "points": [[9, 9]], "label": 0},
        {"kind": "add_class", "new": {"name": "Z", "style": 7}},
        {"kind": "change", "section": "settings", "values": {"steps": 3}},
        {"kind": "lesson", "act": "student_id", "lesson": "", "text": "a1"},
        {"kind": "lecture", "act": "add", "title": "Kept", "note": ""},
        {"kind": "page", "page": "lessons"},
    ):
        shell.queue(**old)
    shell.reload()
    data = shell.project.data
    assert (data.class_names, data.counts[0]) == (("B", "C", "Z"), before.counts[1] + 1)
    assert (shell.project.settings.steps, shell.state["lessons"]["studentId"]) == (3, "a1")
    assert shell.notices == ["My lecture now has 1 stop, the last “Kept”."]


def test_a_record_from_a_later_release_is_set_aside_and_the_address_opens():
    shell = Shell("/?loss=hinge&steps=5", record={"version": 4})
    assert shell.effects_of("set_aside") and "could not be read" in shell.notices[0]
    assert shell.project.settings.loss == "hinge"


def damaged(value):
    """Copies of a record, each with junk in one place."""
    yield from JUNK
    if isinstance(value, dict):
        for key, part in value.items():
            yield from (value | {key: each} for each in damaged(part))
    elif isinstance(value, list) and value and isinstance(value[-1], dict):
        yield from ([*value[:-1], each] for each in damaged(value[-1]))


def test_no_junk_in_a_record_breaks_the_tab():
    shell = Shell("/data?steps=1&data.size=30")
    shell.open_file("mine.csv", TABLE)
    shell.draw()
    shell.act("start_lesson", lesson="09-learning-rate")
    for each in damaged(shell.record):
        storage = Storage(datasets=as_json(shell.storage.datasets))
        again = Shell("/data?steps=1", storage, record=each, attachments=shell.attachments)
        for kind in ("undo", "redo", "close_visit", "clear"):
            again.queue(kind)
        again.draw()
        assert len(again.linked.data) == 1, each


@pytest.mark.parametrize("size", [30, 3000])
def test_an_own_dataset_that_is_opened_by_its_address_has_its_name_and_is_not_copied(size):
    data = Recipe(size=size).make()
    shell = Shell(f"/?steps=1&{urlencode({'points': pack_points(data)})}")
    shell.draw()
    shell.rename_dataset("From a link", "Mine")
    assert bool(shell.state["link"]["shared"]) == (size == 30)
    other = Shell(f"/?{shell.state['link']['query']}", shell.storage)
    assert (other.state["gallery"]["name"], other.notices) == ("Mine", [])
    other.draw(1)
    other.set("data", "rings")
    assert other.counts == {"Mine": size + 2}


def test_an_opening_that_the_release_left_unconfirmed_keeps_its_extent():
    old = {"kind": "open", "id": "a", "points": "", "frame": [0, 1, 2, 3]}
    assert read_action(migrations.upgraded_action(old, Recipe().make())).extent == (0, 1, 2, 3)
