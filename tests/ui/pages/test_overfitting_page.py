from urllib.parse import urlencode

from core import Dataset
from core.project.links import pack_points
from tests.ui.app import App


def opened(query):
    app = App(f"/overfitting?{query}")
    app.follow_link("overfitting")
    return app


def words(app):
    elements = (*app.app.markdown, *app.app.warning, *app.app.info, *app.app.caption)
    return " ".join(each.value for each in elements).replace("\\", "").replace("\u2060", "")


def test_no_split_and_the_perceptron_are_explained():
    app = opened("data.size=30&validation_fraction=0&loss=perceptron&overfitting.l2=0.037")
    assert "lowest at W = 0" in words(app)
    assert "No point is held out" in words(app)
    assert "Solved to the minimum. The Playground stops after 300 steps" in words(app)
    app.run(app.find("button", "Hold out half").click())
    assert "of 15 validation points" in words(app)


def test_too_little_data_gets_words():
    empty = Dataset([], [], "ab")
    assert "There are no points" in words(opened(urlencode({"points": pack_points(empty)})))
    few = pack_points(Dataset([[0, 0], [1, 1], [2, 0]], [0, 0, 1], ["a", "b"]))
    query = urlencode({"points": few, "overfitting.view": "cross_validation"})
    assert "never tested: “b”" in words(opened(query))
