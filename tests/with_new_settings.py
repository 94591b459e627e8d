"""Run by test_extending.py, on a copy of `core` whose `Settings` has four more fields.

The only other change is the mathematics of one of them: `emphasis` weights the first class.
"""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from core import InputError, Project, Recipe, Settings, dump_project, load_project, train
from core.analysis.arithmetic import StepArithmetic
from core.learning.problem import Problem
from core.overfitting.setup import prepare
from core.overfitting.sweeps import converged_run
from core.project.exports import python_script
from core.project.links import from_link, to_link
from core.project.options import Comparison
from tests.player.workspace.shell import Shell
from ui.pages.steps.arithmetic import share_words

DATA = Recipe("blobs", size=90, noise=1.0).make()
SETTINGS = Settings(emphasis=5, l2=0.1, optimizer="whitened")
unweighted = Problem.objective


def with_emphasis(problem):
    objective = unweighted(problem)
    weights = objective.class_weights.copy()
    weights[0] *= problem.settings.emphasis
    return replace(objective, class_weights=weights)


def descent_and_overfitting_both_reach_the_weighted_minimum():
    descended = train(DATA, SETTINGS)
    solved = converged_run(prepare(DATA, SETTINGS).problem(1, SETTINGS.l2)).run
    points = descended.problem.features.standardized(DATA.points)
    model = LogisticRegression(C=1 / (SETTINGS.l2 * len(DATA)), tol=1e-10)
    model.fit(points, DATA.labels, sample_weight=np.where(DATA.labels == 0, 5, 1))
    for run in (descended, solved):
        np.testing.assert_allclose(run.weights[-1, :, 1:], model.coef_, atol=1e-4)


def step_by_step_adds_up_and_says_why():
    run = train(DATA, SETTINGS.replace(batch_size=16, steps=2))
    step = StepArithmetic(run, 2)
    points = [step.point(row) for row in step.batch]
    np.testing.assert_allclose(step.after, run.weights[2])
    np.testing.assert_allclose(sum(each.contribution for each in points), step.data_gradient)
    assert "times its class's weight" in share_words(step, points[0])


def it_travels_in_links_files_and_scripts():
    project = Project(settings=SETTINGS)
    assert from_link(to_link(project)) == load_project(dump_project(project)) == project
    assert "emphasis=5.0," in python_script(train(DATA, SETTINGS), None, 0)


def it_has_a_control_wherever_it_applies():
    shell = Shell("/?steps=3")
    shell.set("emphasis", 4)
    assert shell.project.settings.emphasis == 4
    assert "emphasis" not in Shell("/?steps=3&strategy=one_vs_all").fields
    on_overfitting = Shell("/overfitting").fields
    assert "emphasis" in on_overfitting and "roughness" not in on_overfitting
    compared = Shell('/compare?steps=3&compare.panels=[{"emphasis":1},{"emphasis":3}]')
    assert compared.scene["panels"][1]["title"] == "2. Emphasis 3"


def what_cannot_follow_it_says_so():
    assert prepare(DATA, Settings(roughness=1)).notes == (
        "This page leaves out the Roughness penalty.",
    )
    with pytest.raises(InputError, match="a panel cannot set shuffled"):
        Comparison(({"shuffled": False}, {}))
    with pytest.raises(NotImplementedError, match="No standard control fits mask"):
        Shell("/?steps=3&strategy=all_pairs")


if __name__ == "__main__":
    Problem.objective = with_emphasis
    checks = [
        descent_and_overfitting_both_reach_the_weighted_minimum,
        step_by_step_adds_up_and_says_why,
        it_travels_in_links_files_and_scripts,
        it_has_a_control_wherever_it_applies,
        what_cannot_follow_it_says_so,
    ]
    for check in checks:
        check()
    print(f"{len(checks)} checks passed")
