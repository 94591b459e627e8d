"""Seeded random sequences of actions across the pages meet no exception."""

import random
from typing import Literal, get_args, get_origin, get_type_hints

import numpy as np
import pytest

from core import Dataset, Project, Recipe, Settings, dump_project
from core.controls import Buttons
from core.project.project import PAGES
from core.validation import controls
from player.workspace.actions.settings import ChangeOptions
from player.workspace.actions.visits import ShowExample
from tests.ui.app import App

TABLE = b"a,b,c,kind\n1,2,5,x\n2,1,NA,X\n4,4,1,NA\n5,3,0,y"
TYPED = ["0", "1", "7", "1e-3", "1e200", "-2,5", "1,000", "", "abc"]
SMALL = Recipe(size=40).make()
STARTS = {
    "ordinary": SMALL,
    "empty": Dataset([], [], "AB"),
    "no classes": Dataset([], [], []),
    "one class": Dataset([[0, 1], [2, 3], [1, 1]], [0, 0, 0], "A"),
    "one point a class": Dataset([[0, 0], [1, 0]], [0, 2], "ABC"),
    "32 classes": Recipe("blobs", size=64, classes=32).make(),
    "identical points": Dataset(np.ones((12, 2)), [0, 1] * 6, "AB"),
    "extreme units": Dataset(SMALL.points * [1e9, 1e-9], SMALL.labels, "ABC"),
}


def widget_actions(app, dice):
    """Something that a user could do with each widget on the page."""
    for button in app.button:
        if button.label != "Show me overfitting":  # Its example takes seconds to cross-validate.
            yield button, button.click
    for box in app.selectbox:
        if box.options:
            yield box, lambda box=box: box.select_index(dice.randrange(len(box.options)))
    for toggle in [*app.toggle, *app.checkbox]:
        yield toggle, lambda toggle=toggle: toggle.set_value(not toggle.value)
    for slider in app.slider:
        ends = [type(slider.value)(end) for end in (slider.min, slider.max)]
        yield slider, lambda slider=slider, ends=ends: slider.set_value(dice.choice(ends))
    for field in app.text_input:
        yield field, lambda field=field: field.set_value(dice.choice(TYPED))


def shell_control(app, dice):
    """Any of the shell's controls, but for those that read the table again."""
    fields = [f for f in app.fields.values() if not (f["locked"] or f["kind"] == "caption")]
    field = dice.choice([each for each in fields if not each["name"].startswith("table.")])
    options = [option[0] for option in field.get("options", [])]
    values = {"number": TYPED, "switch": [True, False], "pills": [options[:1], options[1:]]}
    values["slider"] = options[:2]  # High degrees only make it slow.
    value = dice.choice(values.get(field["kind"], options or [None]))
    app.queue("control", name=field["name"], value=value)


def player_edit(app, dice):
    """What the stage sends."""
    place = [dice.uniform(-3, 3), dice.uniform(-3, 3)]
    edits = [
        {"kind": "add", "points": [place], "style": dice.randrange(3)},
        {"kind": "erase", "path": [place], "radii": [2, 2]},
        {"kind": "rename", "style": 0, "name": dice.choice(["**a**", "", "B"])},
        *({"kind": kind} for kind in ("undo", "redo", "fit", "extend")),
        {"kind": "add_class", "style": 9, "name": "J"},
    ]
    app.queue("seek", step=dice.choice([None, 0, 1, 999]))
    tab = dice.choice(["accuracy", "classifiers", "probe", "confusion", "weights"])
    picked = {"point": dice.randrange(50), "pair": (4, dice.randrange(3))}
    app.queue("view", values={"tab": tab, "probe": place, **picked})
    app.queue(**dice.choice(edits))


def change_topic(app, dice):
    """The rows of buttons that pick a page's view."""
    for section, options in app.project.sections().items():
        for name, hint in get_type_hints(type(options)).items():
            if get_origin(hint) is Literal and dice.random() < 0.6:
                app.session.act(ChangeOptions(section, {name: dice.choice(get_args(hint))}))
        for name, described in controls(type(options)).items():
            if isinstance(described, Buttons) and dice.random() < 0.6:
                app.session.act(
                    ChangeOptions(section, {name: dice.choice(list(described.choices))})
                )


@pytest.mark.parametrize("start", STARTS)
def test_no_sequence_of_actions_raises(start):
    dice, app = random.Random(start), App()
    project = Project(STARTS[start], Settings(steps=12, validation_fraction=0.2), recipe=None)
    app.open_file("walk.csv", TABLE)
    app.open_file("walk.json", dump_project(project))
    for page in dice.sample(PAGES, len(PAGES)):
        app.act("page", page=page)
        assert app.state["page"] == page
        for _ in range(0 if page in ("lessons", "lectures") else 6):
            actions = [act for widget, act in widget_actions(app.app, dice) if not widget.disabled]
            if actions and dice.random() < 0.6:
                app.run(dice.choice(actions)())
            else:
                dice.choice([shell_control, player_edit, change_topic])(app, dice)
                app.settle()
            assert not any("does not know" in notice for notice in app.notices)
            if app.project.recipe:  # Some buttons bring an example. The walk is about this data.
                app.session.act(ShowExample(project.replace(page=app.project.page), "Walk"))
