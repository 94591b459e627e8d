"""Seeded random sequences of actions across the pages meet no exception."""

import random
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from core import Dataset, InputError, Project, Recipe
from core.controls import Buttons
from core.project.project import PAGES
from core.validation import controls
from player.edits import apply_edit
from ui.visit.state import Visit
from ui.visit.upload import Upload

APP = Path(__file__).parents[2] / "app.py"
FOLDS = (
    "Training",
    "Features",
    "Penalties",
    "Strategy options",
    "Validation",
    "Share and export",
    "My lecture",
)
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
        yield button, button.click
    for box in app.selectbox:
        if box.label != "Data" and box.options:
            yield box, lambda box=box: box.select_index(dice.randrange(len(box.options)))
    for toggle in [*app.toggle, *app.checkbox]:
        yield toggle, lambda toggle=toggle: toggle.set_value(not toggle.value)
    for slider in app.slider:
        ends = [type(slider.value)(end) for end in (slider.min, slider.max)]
        yield slider, lambda slider=slider, ends=ends: slider.set_value(dice.choice(ends))
    for field in app.text_input:
        values = ["0", "1", "7", "1e-3", "1e200", "-2,5", "1,000", "", "abc"]
        yield field, lambda field=field, v=values: field.set_value(dice.choice(v))


def player_edit(work, dice):
    """What the stage sends."""
    place = [dice.uniform(-3, 3), dice.uniform(-3, 3)]
    edits = [
        {"kind": "add", "points": [place], "label": dice.randrange(3)},
        {"kind": "erase", "path": [place], "radii": [2, 2]},
        {"kind": "rename", "label": 0, "name": dice.choice(["**a**", "", "B"])},
        *({"kind": kind} for kind in ("undo", "redo", "fit", "add_class", "extend")),
    ]
    work.seek(dice.choice([None, 0, 1, 999]))
    tab = dice.choice(["accuracy", "classifiers", "probe", "confusion", "weights"])
    work.change("view", tab=tab, probe=place, point=dice.randrange(50), pair=(4, dice.randrange(3)))
    try:
        apply_edit(work, dice.choice(edits))
    except InputError as error:
        work.notices = [str(error)]


def change_topic(work, dice):
    """The rows of buttons that pick a page's view."""
    for section, options in work.project.sections().items():
        for name, hint in get_type_hints(type(options)).items():
            if get_origin(hint) is Literal and dice.random() < 0.6:
                work.change(section, **{name: dice.choice(get_args(hint))})
        for name, described in controls(type(options)).items():
            if isinstance(described, Buttons) and dice.random() < 0.6:
                work.change(section, **{name: dice.choice(list(described.choices))})


def test_the_app_runs_as_a_plain_script():
    app = AppTest.from_file(APP, default_timeout=120).run()
    assert [box.value for box in app.selectbox] == ["slanted", "joint", "softmax"]


@pytest.mark.parametrize("start", STARTS)
def test_no_sequence_of_actions_raises(start):
    dice = random.Random(start)
    # Beside a pages/ folder, AppTest would run each page without the navigation.
    app = AppTest.from_string("import app; app.main()", default_timeout=120)
    project = Project(data=STARTS[start], recipe=None).with_options("settings", steps=12)
    work = app.session_state["workspace"] = Visit(project)
    work.upload = Upload("a,b,c,kind\n1,2,5,x\n2,1,NA,X\n4,4,1,NA\n5,3,0,y", "walk.csv")
    work.upload.read()
    trail = []
    for page in dice.sample(PAGES, len(PAGES)):
        work.go_to(page)
        for turn in range(7):
            actions = [pair for pair in widget_actions(app, dice) if not pair[0].disabled]
            if turn and actions and dice.random() < 0.6:
                widget, act = dice.choice(actions)
                trail.append(widget.label)
                act()
            elif turn:
                dice.choice([player_edit, change_topic])(work, dice)
            for fold in FOLDS:
                app.session_state[f"fold-{fold}"] = True
            app.run()
            assert not app.exception, (page, trail, app.exception[0].stack_trace)
            assert turn or work.project.page == page
            # Examples and lessons bring data of their own; the walk is about this data.
            if work.project.recipe:
                work.open(project.replace(page=work.project.page))
