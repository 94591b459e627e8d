"""JavaScript's type check knows Python's actions. tests/player/web/actions.check.js is its half."""

from player.workspace import action_types


def test_the_javascript_types_are_those_of_todays_actions():
    written = action_types.FILE.read_text(encoding="utf-8")
    assert written == action_types.source(), "Run: python -m player.workspace.action_types"
