"""What the browser keeps of the lessons, and the page that a student hands in."""

import base64
import json
from html.parser import HTMLParser

import pytest

from core import Project, Recipe, load_project
from core.project.links import from_link
from player.workspace.lessons.hand_in import answers_page
from player.workspace.lessons.progress import Answer, LessonProgress, Work
from player.workspace.storage import Records
from tests.player.workspace.shell import CHALLENGE, FIXTURES, PLAIN

SITE = "http://localhost:8501/course/"


def stored(values):
    texts = {name: json.dumps({"version": 1, "value": value}) for name, value in values.items()}
    return LessonProgress(Records(texts))


class Page(HTMLParser):
    def __init__(self, progress):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(answers_page([PLAIN, CHALLENGE], progress, SITE).decode())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name == "href"]

    def handle_data(self, data):
        self.text += data


def test_version_1_progress_opens_and_its_text_stays_text():
    progress = stored(json.loads((FIXTURES / "lessons/progress-v1.json").read_text()))
    progress, _ = progress.claim_unkeyed([PLAIN, CHALLENGE])
    assert (progress.place, progress.was_right(PLAIN)) == ("challenge-v1", False)
    page = Page(progress)
    for words in (
        "Boundary Lab answers: Seat <12>",
        "2 of 2 done. Predictions right: 0 of 1. Goals met: 1 of 1.",
        "About 60%✗ Not right. The answer: Under a third",
        "Sort the <fruit>",
        "<script>alert(1)</script>\n**x** & y",
        "✓ Goal met:All <b>right</b>",
    ):
        assert words in page.text
    assert "script" not in page.tags
    assert page.links == [f"{SITE}?data=rings&degree=2"]


def test_the_explanation_waits_for_an_answer_which_then_stands():
    progress = stored({})
    progress = progress.explain(PLAIN)
    assert not progress.is_begun(PLAIN)
    for choice in PLAIN.choices[1:]:
        progress = progress.give_answer(PLAIN, choice)
    assert progress.was_right(PLAIN) is None
    assert "Right" not in Page(progress).text
    progress = progress.explain(PLAIN)
    progress = progress.give_answer(PLAIN, PLAIN.choices[0])
    assert progress.was_right(PLAIN)
    assert progress.is_done(PLAIN)
    progress = progress.forget([PLAIN])
    assert not progress.is_begun(PLAIN)


def test_the_work_that_met_a_goal_is_not_lost_to_later_play():
    progress = stored({})
    progress = progress.keep_work(CHALLENGE, CHALLENGE.solution(), met=True)
    progress = progress.keep_work(CHALLENGE, CHALLENGE.project())
    assert from_link(*Page(progress).links) == CHALLENGE.solution()


def test_work_too_long_for_a_link_goes_inside_the_page_up_to_a_limit():
    progress, project = stored({}), Project(Recipe(size=3000).make(), recipe=None)
    progress = progress.keep_work(CHALLENGE, project, met=True)
    (link,) = Page(progress).links
    assert load_project(base64.b64decode(link.partition(",")[2])) == project
    progress = progress.keep_work(
        CHALLENGE, project.replace(data=Recipe(size=30_000).make()), met=True
    )
    assert Page(progress).links == [link]


@pytest.mark.parametrize(
    "value",
    [
        "yes",
        [1],
        {"version": 2, "text": "About 60%", "link": "step?", "met": True},
        {"version": 1, "text": 7, "met": "yes"},
        {"version": 1, "text": "No longer a choice", "link": "javascript:alert(1)"},
        {"version": 1, "text": "\ud800", "link": 'step?"><script>'},
    ],
)
def test_a_damaged_record_counts_as_none(value):
    progress = stored({f"lessons:{kind}:plain-v1": value for kind in ("answer", "work")})
    progress, _ = progress.claim_unkeyed([PLAIN])
    assert (progress.answer(PLAIN), progress.work(PLAIN)) == (Answer(), Work())
