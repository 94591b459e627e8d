import pytest

from tests.player.workspace.shell import Shell


@pytest.mark.parametrize(
    ("lesson", "first"),
    [
        ("24-tame", {"l2", "l1"}),
        ("23-two-terms", {"terms"}),
        ("25-ten-steps", {"exact_rate", "new_rate"}),
    ],
)
def test_more_settings_opens_on_what_a_challenge_leaves_open(lesson, first):
    shell = Shell()
    shell.act("start_lesson", lesson=lesson)
    top, *rest = (
        {field["name"]: field["locked"] for field in group["fields"] if field["kind"] != "caption"}
        for group in shell.state["settings"]
    )
    assert top == dict.fromkeys(first, False)
    assert rest
    assert all(all(group.values()) for group in rest)
