"""The address bar only names a user's own data. A link carries it, where no server sees it."""

from html import unescape
from urllib.parse import parse_qsl

import pytest

from core import Dataset, InputError, Project
from core.project.links import from_link, shared_link, to_link
from player.workspace.address import link_state, page_of
from tests.player.workspace.shell import LESSONS, SITE, Shell

DATA = Dataset([[7001, 7002], [7003, 7004]], [0, 1], ["ill", "well"], ["dose", "age"])
PLACES = {"probe": (7005, 7006), "segment": (7007, 7008, 7009, 7010), "hand": ((7011, 0, 1),)}
MINE = Project(DATA, recipe=None, frame=(7000, 7020, 7000, 7020)).with_options("view", **PLACES)


def test_only_what_follows_the_hash_tells_of_the_users_data():
    project = MINE.replace(page="compare").with_options("settings", loss="hinge")
    link = link_state(project, SITE)
    public = {"loss": "hinge", "split": "together", "kept": DATA.fingerprint}
    assert dict(parse_qsl(link["query"])) == public
    assert dict(parse_qsl(link["shared"][1:].partition("#")[0])) == public | {"page": "compare"}
    assert from_link(link["shared"]) == project
    with pytest.raises(InputError, match="Copy the link under Share"):
        from_link(f"?{link['query']}")


def test_the_address_of_an_example_is_its_whole_link():
    project = Project(frame=(0, 1, 0, 1)).with_options("view", probe=(2, 3))
    link = link_state(project, SITE)
    assert link["shared"] == f"?{link['query']}"
    assert from_link(link["shared"]) == project


@pytest.mark.parametrize("link", [shared_link, to_link])
def test_points_open_from_either_side_of_the_hash(link):
    shell = Shell(f"/{link(MINE)}")
    assert (shell.linked, shell.notices) == (MINE, [])


def test_a_link_that_has_lost_its_end_says_so():
    (notice,) = Shell(f"/{shared_link(MINE).partition('#')[0]}").notices
    assert "the link under Share" in notice


def test_the_address_of_a_lessons_own_points_opens_in_any_browser():
    project = LESSONS["04-all-pairs"].project()
    shell = Shell(f"/?{link_state(project, SITE)['query']}")
    assert (shell.linked.data, shell.notices) == (project.data, [])


@pytest.mark.parametrize("has_paths", [True, False])
def test_a_link_keeps_its_page_on_either_host(has_paths):
    assert page_of(f"{SITE}/{shared_link(Project(page='compare'))}", has_paths) == "compare"


class Early(Shell):
    """The app opens the address before the tab speaks. Streamlit's has no last slash, and no #."""

    def restart(self):
        super().restart()
        self.session.open_address(self.address.replace("/?", "?").partition("#")[0])


def test_a_server_that_has_opened_the_query_still_takes_in_the_rest():
    assert Early(f"/?steps=5#{to_link(MINE).partition('?')[2]}").linked.data == DATA


def test_the_links_of_a_hand_in_start_with_the_address_that_the_browser_has():
    shell = Early("/?steps=5")
    shell.act("start_lesson", lesson="21-draw-all-pairs")
    shell.draw()
    shell.act("hand_in")
    link = unescape(shell.downloaded.decode().partition('<a href="')[2].partition('"')[0])
    assert link.startswith(f"{SITE}/?") and "points=" not in link.partition("#")[0]
    assert from_link(link).data.points.tolist() == [[0, 0.5]]
