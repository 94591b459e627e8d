"""The Two classes page on awkward data, in Streamlit's own test harness."""

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from core import Dataset, Project, Recipe
from core.project.two_class_options import TOPICS, TwoClassOptions


def _page():
    import runpy

    import streamlit as st

    from player.workspace.document import Document
    from player.workspace.work import Workspace
    from ui.server import jobs, sessions

    mine = Document(st.session_state["project"])
    sessions.begin_rerun().work = Workspace(mine, sessions.AppHost())
    with jobs.serving():
        jobs.show_progress_in(st.empty())
        runpy.run_module("pages.two_classes")


def two(first, second):
    return Dataset([*first, *second], [0] * len(first) + [1] * len(second), "ab")


CLOUD = np.random.RandomState(0).normal(size=(20, 2))
AWKWARD = {
    "empty": (two([], []), "needs two classes"),
    "one class": (two(CLOUD, []), "needs two classes"),
    "one place": (two([[1, 2]], [[1, 2]]), "same place"),
    "a point each": (two([[0, 0]], [[1, 2]]), "no spread"),
    "identical": (two(CLOUD, CLOUD), "same mean"),
    "constant column": (two(CLOUD * [1, 0], CLOUD * [1, 0] + [1, 0]), "Equal spreads"),
    "extreme units": (two(CLOUD * [1e9, 1e-9], (2 * CLOUD + 3) * [1e9, 1e-9]), "cross twice"),
    "many": (Recipe(size=30_000, classes=32).make(), "stratified sample of 1,000"),
}
FAR_OUT = {"classes": (31, 31), "place": (-20, 20), "update": 20_000, "step": 299, "angle": 180}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_gets_words_and_never_a_traceback(name):
    (data, words), said = AWKWARD[name], []
    for topic in TOPICS:
        app = AppTest.from_function(_page, default_timeout=60)
        options = TwoClassOptions(topic=topic, **FAR_OUT)
        app.session_state["project"] = Project(data, recipe=None, two_classes=options)
        assert not app.run().exception
        said += [part.value for part in (*app.main.markdown, *app.main.caption, *app.main.warning)]
    assert words in " ".join(said).replace("\\", "")
    assert "nan" not in " ".join(said)
