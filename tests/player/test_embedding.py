"""Markup in any text of a project stays text in the pages that are written from it."""

import json
from dataclasses import fields, is_dataclass, replace
from html.parser import HTMLParser
from typing import get_args, get_type_hints

import pytest

from core import InputError, Project, Recipe, Settings
from player import assets
from player.embedding import data_element
from player.exports.page import scene_html
from player.hosts.site import build, worker
from player.scenes.scene import playground_scene
from player.workspace.host import Host
from player.workspace.session import Session

# Each is short enough for the shortest field, and upsets a page in its own way.
MARKUP = ("</script><img src=a>", "<!--<script>", "</title>\"'><b>$place")
PLAIN = Project(Recipe("rings").make(), Settings(steps=2), recipe=Recipe("rings"))


def holds_text(hint):
    return hint is str or any(holds_text(part) for part in get_args(hint))


def text_fields(value, path=()):
    """The path to each field whose type has room for text, however deep it lies."""
    hints = get_type_hints(type(value))
    for field in fields(value):
        part = getattr(value, field.name)
        if is_dataclass(part):
            yield from text_fields(part, (*path, field.name))
        elif holds_text(hints[field.name]):
            yield (*path, field.name)


def marked_up(value, markup):
    """A value of the same shape, with markup for its text."""
    if isinstance(value, dict):
        return dict.fromkeys(value, markup)
    if isinstance(value, tuple):
        parts = value or ("",)
        return tuple(marked_up(part, markup + "x" * i) for i, part in enumerate(parts))
    return markup if value is None or isinstance(value, str) else value


def with_markup(value, path, markup):
    name, *rest = path
    part = getattr(value, name)
    changed = with_markup(part, rest, markup) if rest else marked_up(part, markup)
    return replace(value, **{name: changed})


def accepted():
    """Projects with markup in one field. A field that refuses it, as a menu's does, is safe."""
    for path in text_fields(PLAIN):
        for markup in MARKUP:
            try:
                project = with_markup(PLAIN, path, markup)
            except InputError:
                continue
            yield pytest.param(project, id=".".join(path))


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.elements, self.scripts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        if self.cdata_elem == "script":
            self.scripts.append(data)


def exported(project, text):
    scene = playground_scene(project, Host().outcome(project.data, project.settings))
    return Page(scene_html(project, scene, text).decode())


def site(project, text):
    session = Session(worker.SiteHost([]), project)
    session.open_address("")
    return Page(build._page(assets.files("site"), session, {"folder": "lab", "app": text}))


def test_the_fields_that_take_any_text_are_found():
    found = {case.id for case in accepted()}
    assert found >= {"data.class_names", "data.axis_names", "lesson", "view.lift"}


@pytest.mark.parametrize("write", [exported, site])
@pytest.mark.parametrize("project", list(accepted()))
def test_markup_in_a_project_adds_nothing_to_a_page(write, project):
    page = write(project, "".join(MARKUP))
    assert page.elements == write(PLAIN, "Plain").elements
    assert page.scripts
    for script in page.scripts:
        assert "<" not in script
        json.loads(script)


def test_data_comes_back_as_it_went_in():
    value = {markup: [markup, "\u2028\ud800 é \\u003c &lt;"] for markup in MARKUP}
    assert [json.loads(script) for script in Page(data_element("a", value)).scripts] == [value]
