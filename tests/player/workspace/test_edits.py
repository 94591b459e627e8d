"""Edits of classes, as they arrive when the user is quicker than the server."""

from tests.player.workspace.shell import Shell


def looks(shell):
    return {each["name"]: (each["color"], each["outline"]) for each in shell.scene["classes"]}


def test_a_new_class_can_be_drawn_with_and_renamed_before_python_has_answered():
    shell = Shell()
    spare = shell.scene["spareClasses"][0]
    shell.queue("add_class", style=spare["style"], name=spare["name"])
    shell.queue("add", points=[[0, 0]], style=3)
    shell.act("rename", style=3, name="Mine")
    assert shell.scene["classes"][3] == spare | {"name": "Mine", "count": 1}
    assert shell.notices == []


def test_a_double_click_deletes_one_class_and_says_that_the_second_did_nothing():
    shell = Shell()
    shell.queue("delete_class", style=0)
    shell.act("delete_class", style=0)
    assert list(looks(shell)) == ["B", "C"]
    assert shell.notices == ["That class is no longer there, so nothing was changed."]


def test_classes_keep_their_looks_through_a_deletion_a_merge_a_link_and_a_reload():
    shell = Shell("/?steps=5&data.size=40&data.classes=4")
    before = looks(shell)
    shell.act("delete_class", style=0)
    shell.act("merge_class", style=1, into=3)
    shell.reload()
    linked = Shell(f"/{shell.state['link']['shared']}")
    assert looks(shell) == looks(linked) == {name: before[name] for name in "CD"}
    shell.act("add_class", **shell.scene["spareClasses"][0])
    assert looks(shell)["A"] == before["A"]


def test_a_stroke_made_before_an_undo_is_answered_goes_to_the_class_that_the_user_saw():
    shell = Shell()
    shell.act("delete_class", style=0)
    chosen = shell.scene["classes"][1]
    shell.queue("undo")
    shell.draw(style=chosen["style"])
    counts = {each["name"]: each["count"] for each in shell.scene["classes"]}
    assert (chosen["name"], counts) == ("C", {"A": 10, "B": 10, "C": 11})


def test_a_name_that_is_taken_is_refused():
    shell = Shell()
    shell.act("rename", style=0, name=" B ")
    assert (len(shell.notices), list(looks(shell))) == (1, ["A", "B", "C"])
