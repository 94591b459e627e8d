"""A choice takes effect once, whether Streamlit skips its callback or makes one up."""

from types import SimpleNamespace

import pytest

from ui.widgets import binding


class Rerun(Exception):
    pass


@pytest.fixture
def page(monkeypatch):
    def rerun():
        raise Rerun

    def widget(_label, key, on_change, value):
        session.setdefault(key, value)
        page.key, page.callback = key, on_change

    session = {}
    page = SimpleNamespace(session=session, choices=[])
    page.show = lambda value: binding.bound(widget, "", "k", value, page.choices.append)
    monkeypatch.setattr(binding.st, "session_state", session)
    monkeypatch.setattr(binding.st, "rerun", rerun)
    monkeypatch.setattr(binding, "callback", lambda work: work)
    page.show("a")
    return page


def test_a_callback_with_no_new_value_chooses_nothing(page):
    page.callback()
    for value in "bba":
        page.session[page.key] = value
        page.callback()
    assert page.choices == ["b", "a"]


def test_a_choice_whose_callback_never_ran_is_made_when_the_widget_is_next_shown(page):
    page.session[page.key] = "b"
    with pytest.raises(Rerun):
        page.show("a")
    page.show("b")
    assert (page.choices, page.key) == (["b"], "k-v0")


def test_a_value_changed_by_other_means_gets_a_new_widget_and_the_old_one_falls_silent(page):
    old_key, old_callback = page.key, page.callback
    page.show("c")
    page.session[old_key] = "b"
    old_callback()
    assert (page.choices, page.session[page.key]) == ([], "c")
