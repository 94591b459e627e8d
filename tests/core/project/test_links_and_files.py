"""Links and project files."""

import base64
import json
import tracemalloc
import zlib
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from core import Dataset, InputError, Project, Recipe, Settings, dump_project, load_project, train
from core.data.catalog import DATASETS
from core.learning.bases import BASES
from core.learning.losses import LOSSES
from core.learning.optimizers import OPTIMIZERS
from core.learning.strategies import STRATEGIES
from core.project.links import from_link, from_parameters, pack_points, to_parameters
from core.project.options import Calculator, Comparison, View
from core.project.project import PAGES, usable_settings

FIXTURES = Path(__file__).parents[2] / "fixtures"
seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)

numbers = some.floats(-1e9, 1e9)
# Any of Unicode would have Hypothesis spend seconds on its tables in each fresh checkout.
AWKWARD = "aZ09 \t\n\0\"'\\/&=+%#?,:<é字😀\u0301\u202e\u2028"
names = some.text(some.sampled_from(AWKWARD), min_size=1, max_size=8).filter(str.strip)
any_settings = some.builds(
    Settings,
    strategy=some.sampled_from(list(STRATEGIES)),
    loss=some.sampled_from(list(LOSSES)),
    basis=some.sampled_from(list(BASES)),
    optimizer=some.sampled_from(list(OPTIMIZERS)),
    steps=some.integers(0, 1000),
    seed=some.integers(0, 2**32 - 1),
    learning_rate=some.none() | some.floats(1e-12, 1e3),
    batch_size=some.none() | some.integers(1, 50),
    l1=some.floats(0, 10),
    standardize=some.booleans(),
    validation_fraction=some.floats(0, 0.9),
    initial_weights=some.none() | some.lists(some.tuples(numbers, numbers), min_size=1, max_size=3),
    tree=some.sampled_from([None, (0, (2, 1))]),
    rate_changes=some.lists(some.tuples(some.integers(0, 99), some.floats(0.01, 1)), max_size=2),
    terms_off=some.lists(some.sampled_from(["x1", "x1^2 x2", "g(1,2)"]), max_size=2),
)


@some.composite
def projects(draw):
    recipe = draw(some.none() | some.builds(Recipe, some.sampled_from(list(DATASETS))))
    classes = draw(some.lists(names, min_size=1, max_size=4, unique=True))
    points = draw(some.lists(some.tuples(numbers, numbers), max_size=6))
    labels = [draw(some.integers(0, len(classes) - 1)) for _ in points]
    panels = [{"learning_rate": None, "tree": (1, 0)}, {"loss": draw(any_settings).loss}]
    styles = draw(some.permutations(range(4)))[: len(classes)]
    drawn = Dataset(points, labels, classes, [draw(names)] * 2, styles)
    return Project(
        data=recipe.make() if recipe else drawn,
        recipe=recipe,
        settings=draw(any_settings),
        step=draw(some.none() | some.integers(0, 1000)),
        frame=draw(some.sampled_from([None, (-1, 1e-9, 3, 4)])),
        lesson=draw(some.sampled_from(["", "123", "null"])),
        view=View(probe=draw(some.none() | some.tuples(numbers, numbers)), layers=["batch"]),
        compare=Comparison(panels),
        calculator=Calculator(point=draw(some.tuples(numbers, numbers)), tab="start"),
    )


@seeded
@given(projects())
def test_a_link_round_trips(project):
    parameters = to_parameters(project)
    if project.recipe is None:
        parameters["points"] = pack_points(project.data)
    assert from_parameters(dict(parse_qsl(urlencode(parameters)))) == (project, [])


@seeded
@given(projects(), some.sampled_from(PAGES))
def test_a_project_file_round_trips(project, page):
    project = project.replace(page=page)
    assert load_project(dump_project(project)) == project


def test_the_version_1_file_opens_whole_and_gives_the_same_run():
    raw = (FIXTURES / "project-v1.json").read_bytes()
    project, saved = load_project(raw), json.loads(raw)
    again = json.loads(dump_project(project))
    for section, values in saved.items():
        if section != "version":
            kept = (
                {k: again[section][k] for k in values} if type(values) is dict else again[section]
            )
            assert kept == values
    expected = json.loads((FIXTURES / "project-v1-weights.json").read_text())
    run = train(project.data, project.settings)
    np.testing.assert_allclose(run.weights[-1], expected, rtol=1e-9, atol=1e-12)


def test_the_defaults_and_datasets_that_links_rely_on_never_change():
    frozen = json.loads((FIXTURES / "link-defaults.json").read_text())
    opened = json.loads(dump_project(from_parameters({})[0]))
    for section, values in frozen["defaults"].items():
        assert {name: opened[section][name] for name in values} == values
    for name, total in frozen["coordinate_sums"].items():
        assert np.abs(Recipe(name).make().points).sum() == pytest.approx(total, abs=0.05)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("degree", "99"),
        ("steps", "NaN"),
        ("steps", "9" * 5000),
        ("learning_rate", "abc"),
        ("data", "../secret"),
        ("data.size", "1e9"),
        ("step", "-1"),
        ("tree", "[" * 3000),
        ("frame", "[1,1,0,1]"),
        ("view.zoom", '{"a":1}'),
        ("compare.panels", '[{"seed":1},{}]'),
        ("compare.panels", '[{"degree":0},{}]'),
        ("calculator.weights", "[[1,2]]"),
        ("points", pack_points(Recipe("iris").make())[:-9]),
        ("points", "é"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_parameter_gives_a_notice_and_its_default(key, value):
    project, notices = from_parameters({key: value, "loss": "hinge", "utm_source": "mail"})
    assert project == Project().with_options("settings", loss="hinge")
    assert len(notices) == 1
    assert key in notices[0]


@pytest.mark.parametrize(
    ("link", "cause"), [("/?kept=247afdef&loss=hinge", "not whole"), ("hello world", "not a link")]
)
def test_what_is_no_whole_link_is_refused(link, cause):
    with pytest.raises(InputError, match=cause):
        from_link(link)


@pytest.mark.parametrize("link", ["", "compare", "http://localhost:8501/compare#top"])
def test_a_link_with_no_query_opens_the_defaults(link):
    assert from_link(link) == Project(page="compare" if link else "playground")


def edited(**changes):
    return json.dumps(json.loads(dump_project(Project())) | changes)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"\x80\x04pickle", "^This is not a project file"),
        (dump_project(Project())[:-30], "cut short"),
        ("[1]", "not a Boundary Lab project"),
        (edited(version=4), "version 4"),
        (edited(settings={"degree": 40}), "Degree cannot be 40"),
        (edited(settings={"colour": 1}), "colour"),
        (edited(settings=[]), "damaged"),
        (edited(data={"x": [1]}), "no plain list named “y”"),
        (edited(data=None), "“data”, which should hold the points, is missing"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "^This is not a project file"),
        (
            edited(settings={"learning_rate": "abc"}),
            "Learning rate cannot be “abc”: it should be a n",
        ),
        (
            edited(calculator={"cases": [["quadratic", 2, 0.0]]}),
            "Rate cannot be 0: it should be abo",
        ),
        (edited(recipe={"size": None}), "Points cannot be empty"),
        (edited(view={"zoom": [1]}), "Zoom cannot be used: it has the wrong number of parts"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_project_file_names_its_fault(raw, cause):
    with pytest.raises(InputError, match=cause):
        load_project(raw)


def test_millions_of_points_are_refused_before_anything_is_built():
    values = ",".join(["1.5"] * 2_000_000)
    data = f'{{"x":[{values}],"y":[{values}]}}'.encode()
    file = b'{"format":"boundary-lab-project","version":1,"data":%b}' % data
    link = {"points": base64.urlsafe_b64encode(zlib.compress(data, 1)).decode()}
    tracemalloc.start()
    with pytest.raises(InputError, match="more than 200,000 points"):
        load_project(file)
    project, (notice,) = from_parameters(link)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (project, "more than 200,000 points" in notice) == (Project(), True)
    assert peak < 50e6


def test_the_largest_dataset_still_travels():
    # Its text is as long as any can be, but repeats, so that it is quick to deflate.
    points = np.full((200_000, 2), -1.2345678901234567e-100)
    project = Project(Dataset(points, np.arange(200_000) % 32, map(str, range(32))), recipe=None)
    assert from_parameters({"points": pack_points(project.data)}) == (project, [])


def test_a_project_saved_again_by_notepad_opens():
    assert load_project(dump_project(Project()).decode().encode("utf-16")) == Project()


def test_a_function_basis_cannot_be_saved():
    with pytest.raises(InputError, match="Python function"):
        dump_project(Project(settings=Settings(basis=np.sin)))


def test_hand_made_parts_are_set_aside_when_they_stop_fitting():
    own = Settings(strategy="hierarchical", tree=(0, (1, 2)), initial_weights=np.ones((2, 3)))
    assert usable_settings(Recipe().make(), own) == (own, "")
    usable, note = usable_settings(Recipe(classes=4).make(), own)
    assert usable == Settings(strategy="hierarchical")
    assert "tree" in note
    assert "starting weights" in note


def test_one_point_over_the_limit_is_too_large_and_not_damaged():
    zeros = [0] * 200_001
    data = {"x": zeros, "y": zeros, "labels": zeros, "class_names": ["a"], "axis_names": "xy"}
    with pytest.raises(InputError, match=r"^There are more than 200,000 points"):
        load_project(edited(data=data))
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(data).encode())).decode()
    _, (notice,) = from_parameters({"points": packed})
    assert "more than 200,000 points" in notice and "damaged" not in notice


def test_half_a_character_in_a_name_or_a_refusal_becomes_a_question_mark():
    names = {"class_names": ["a\ud800", "🌳"], "axis_names": ["\udc00x", "y"]}
    data = load_project(edited(data={"x": [1], "y": [2], "labels": [0], **names})).data
    assert (data.class_names, data.axis_names) == (("a?", "🌳"), ("?x", "y"))
    assert data.to_frame()["label"].tolist() == ["a?"]
    with pytest.raises(InputError, match=r"holds “\?”"):
        load_project(edited(settings={"\ud800": 1}))
