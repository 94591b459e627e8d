"""Streamlit's page and the work's page stay the same one."""

import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.harness import ROOT
from tests.ui.app import App


@pytest.mark.parametrize(("query", "optimizer"), [({}, "automatic"), ({"degree": "3"}, "plain")])
def test_as_a_plain_script_the_app_opens_its_address_before_any_request(query, optimizer):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=120)
    app.query_params.update(query)
    assert not app.run().exception
    assert app.session_state["session"].work.project.settings.optimizer == optimizer


def test_the_menu_of_pages_and_the_shell_both_turn_the_page_and_a_restart_keeps_it():
    app = App()
    app.draw()
    app.follow_link("step")
    assert (app.state["page"], app.state["step"]) == ("step", 1)
    app.act("start_lesson", lesson="03-balance")
    app.restart()
    app.settle()
    assert (app.state["page"], app.session.shown) == ("compare", "compare")
    app.act("close_visit")
    assert (app.session.shown, len(app.project.data)) == ("playground", 31)


def test_a_request_from_the_page_just_left_does_not_bring_it_back():
    app = App()
    app.queue("page", page="compare")
    app.carry(app.request())
    app.queue("seek", step=2)
    app.app.switch_page(str(ROOT / "pages/playground.py"))
    app.settle()
    assert (app.state["page"], app.state["step"]) == ("compare", 2)
