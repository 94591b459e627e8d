import csv
import io
import runpy
import subprocess
import sys

import numpy as np
import pytest

from core import Dataset, Recipe, Settings, evaluate, train
from core.project import exports

NAMES = ("=1+1", '"; import os', "'''\n\\", "<img src=x>")
DATA = Dataset(Recipe(size=24, classes=4).make().points * 1e-7, [0, 1, 2, 3] * 6, NAMES, NAMES[:2])
SETTINGS = Settings(
    strategy="hierarchical",
    tree=((0, 3), (1, 2)),
    basis="fourier",
    terms_off=["sin(0,1)"],
    optimizer="adam",
    l1=0.01,
    batch_size=5,
    rate_changes=[(3, 0.2)],
    validation_fraction=0.2,
    steps=6,
)


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize("recipe", [None, Recipe("moons", size=40, classes=4, seed=3)])
def test_the_script_reproduces_the_run(recipe, tmp_path, capsys):
    run = train(recipe.make() if recipe else DATA, SETTINGS)
    script = tmp_path / "run.py"
    script.write_text(exports.python_script(run, recipe, 4), encoding="ascii")
    result = runpy.run_path(str(script))
    assert result["data"] == run.data
    assert (result["run"].weights == run.weights).all()
    assert "os" not in result
    assert capsys.readouterr().out.startswith(f"Step 4: loss {run.loss[4]:.6g},")


def test_without_the_package_the_script_says_how_to_get_it(tmp_path):
    (tmp_path / "run.py").write_text(exports.python_script(train(DATA, SETTINGS), None, 0))
    (tmp_path / "core.py").write_text("# Some other module of that name.")
    command = [sys.executable, "-S", "-E", "run.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("This script needs the Boundary Lab package")
    assert "pip install ." in result.stderr


def test_the_history_has_every_step():
    run = train(DATA, SETTINGS)
    table = rows(exports.history_csv(run))
    assert [float(row["training loss"]) for row in table] == run.loss.tolist()
    assert [row["batch size"] for row in table] == ["", *"555555"]
    assert table[4]["learning rate"] == "0.2"
    assert float(table[6]["loss: =1+1 vs <img src=x>"]) == run.classifier_loss[6, 1]


def test_the_weights_file_is_enough_to_predict_and_holds_no_formula():
    run = train(DATA, Settings(steps=5))
    table = rows(exports.weights_csv(run, 3))
    assert table[0]["classifier"] == "'=1+1"
    values = np.array([[float(cell) for cell in list(row.values())[2:]] for row in table])
    z = (DATA.points - values[0, 3:5]) / values[0, 5:]
    assert ((values[:, 0] + z @ values[:, 1:3].T).argmax(1) == run.predict(DATA.points, 3)).all()


WINE = Recipe("wine").make("all")
OWN_COLUMNS = Dataset(WINE.points[::6, :4] * [1, 1e-7, -1e20, 1], WINE.labels[::6], "abc", NAMES)


@pytest.mark.parametrize(
    ("data", "recipe"),
    [
        (WINE, Recipe("wine")),
        (WINE.with_columns([5, 1, 2]), Recipe("wine")),
        (WINE.with_columns([5, 1]), Recipe("wine")),
        (OWN_COLUMNS, None),
    ],
)
def test_the_script_reproduces_a_run_on_any_columns(data, recipe, tmp_path):
    run = train(data, Settings("all_pairs", degree=2, steps=5, validation_fraction=0.2))
    script = tmp_path / "run.py"
    script.write_text(exports.python_script(run, recipe, 4), encoding="ascii")
    result = runpy.run_path(str(script))
    assert result["data"] == data
    np.testing.assert_allclose(result["run"].weights, run.weights, atol=1e-12)


def test_the_weights_file_names_many_columns_and_is_enough_to_predict():
    run = train(WINE, Settings(steps=5))
    for row, scores in zip(
        rows(exports.weights_csv(run, 3)), run.scores(WINE.points, 3).T, strict=True
    ):
        weights, mean, spread = (
            np.array([float(row[name + what]) for name in WINE.axis_names])
            for what in ("", " mean", " spread")
        )
        z = (WINE.points - mean) / spread
        np.testing.assert_allclose(float(row["bias"]) + z @ weights, scores)
    header = list(rows(exports.weights_csv(train(OWN_COLUMNS, Settings(steps=0)), 0))[0])
    assert header[3::4] == ["'=1+1", "'=1+1 mean", "'=1+1 spread"]


def subjects():
    random = np.random.RandomState(0)
    subject = np.repeat(range(40), 3)
    points = random.normal(size=(120, 3))
    labels = points[:, 0] + random.normal(size=120) > 1
    return Dataset(points, labels, NAMES[:2], NAMES[1:], groups=subject, group_name=NAMES[0])


JUDGED = Settings(
    optimizer="newton", steps=6, class_weights="balanced", threshold=0.7, validation_fraction=0.3
)


def test_the_script_predicts_alike_with_groups_a_threshold_class_weights_and_newton(tmp_path):
    run = train(data := subjects(), JUDGED)
    script = tmp_path / "run.py"
    script.write_text(exports.python_script(run, None, 6), encoding="ascii")
    again = runpy.run_path(str(script))["run"]
    assert (again.data, again.settings) == (data, JUDGED)
    assert (again.problem.held_out == run.problem.held_out).all()
    assert (again.predict(data.points) == run.predict(data.points)).all()
    assert rows(exports.weights_csv(run, 6))[0]["threshold on the probability"] == "0.7"


@pytest.mark.parametrize(("fraction", "side"), [(0.3, "validation"), (0, "training")])
def test_the_history_has_the_evaluation_of_every_step(fraction, side):
    run = train(subjects(), JUDGED.replace(validation_fraction=fraction))
    names = ["accuracy: 95% low", "accuracy: 95% high", "baseline", "AUC"]
    names += [f"{measure}: {name}" for measure in ("recall", "precision") for name in NAMES[:2]]
    for step, row in enumerate(rows(exports.history_csv(run))):
        result = evaluate(run, step)
        expected = *result.interval, result.baseline, result.auc, *result.recall, *result.precision
        np.testing.assert_allclose([float(row[f"{side} {n}"] or "nan") for n in names], expected)
