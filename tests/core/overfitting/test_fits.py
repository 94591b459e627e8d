"""Converged fits, sweeps and cross-validation, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC, LinearSVC

from core import Dataset, InputError, Project, Recipe, Settings, train
from core.data.folds import stratified_folds
from core.learning.penalties import l2_gradient
from core.learning.problem import Problem
from core.learning.solvers import interior_point, newton
from core.learning.solvers.minimum import SOLVED_LOSSES, minimum
from core.learning.strategies import STRATEGIES
from core.lessons.lesson import LESSON_FOLDER, read_lesson
from core.overfitting.cross_validation import CrossValidation, checked_seconds, cross_validate
from core.overfitting.descent_plan import plan_descent
from core.overfitting.setup import MOST_POINTS, example, prepare
from core.overfitting.sweeps import converged_run, sweep_degree, sweep_penalty

DATA = Recipe("imbalanced", size=90, noise=1).make()
SPLIT = Settings(validation_fraction=0.3)


def pipeline(degree, model):
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree, include_bias=False), model)


def logistic(l2, n, **more):
    return LogisticRegression(C=1 / (l2 * n), solver="newton-cholesky", tol=1e-10, **more)


def weights_of(*models):
    return np.vstack([np.column_stack([m.intercept_, np.atleast_2d(m.coef_)]) for m in models])


def cost(problem, weights):
    return (problem.objective()(weights)[0] + problem.penalty(weights)).sum()


def solved(data=DATA, **settings):
    problem = Problem(data, Settings(**{"degree": 3, "l2": 0.01, **settings}))
    weights, converged = minimum(problem)
    assert converged
    return problem, weights


def test_joint_softmax_is_logistic_regression():
    model = pipeline(3, logistic(0.01, len(DATA))).fit(DATA.points, DATA.labels)[-1]
    np.testing.assert_allclose(solved()[1], weights_of(model), atol=1e-4)


def test_joint_quadratic_is_ridge():
    model = pipeline(8, Ridge(0.01 * len(DATA), solver="svd"))
    model.fit(DATA.points, np.eye(3)[DATA.labels])
    weights = solved(loss="quadratic", degree=8)[1]
    np.testing.assert_allclose(weights, weights_of(model[-1]), atol=1e-8)


@pytest.mark.parametrize("balance", [False, True])
@pytest.mark.parametrize("loss", ["softmax", "quadratic", "hinge"])
def test_one_vs_all_equals_scikit_learn(loss, balance):
    n, weighting = len(DATA), "balanced" if balance else None
    binary = {
        "softmax": logistic(0.01, n, class_weight=weighting),
        "quadratic": RidgeClassifier(0.01 * n, class_weight=weighting),
        "hinge": SVC(C=1 / (0.01 * n), kernel="linear", tol=1e-7, class_weight=weighting),
    }[loss]
    model = pipeline(3, OneVsRestClassifier(binary)).fit(DATA.points, DATA.labels)[-1]
    weights = solved(strategy="one_vs_all", loss=loss, balance=balance)[1]
    np.testing.assert_allclose(weights, weights_of(*model.estimators_), atol=2e-3)


def test_all_pairs_equals_scikit_learn():
    data = Recipe("blobs", size=90, noise=1).make()
    model = pipeline(3, OneVsOneClassifier(logistic(0.01, 60))).fit(data.points, data.labels)[-1]
    weights = solved(data, strategy="all_pairs")[1]
    np.testing.assert_allclose(-weights, weights_of(*model.estimators_), atol=1e-4)


def test_crammer_singer_is_as_low_as_liblinear_gets():
    # Liblinear penalises the bias too, which a large constant feature makes almost free.
    svm = LinearSVC(multi_class="crammer_singer", C=1 / (0.1 * len(DATA)), intercept_scaling=20)
    svm.set_params(tol=1e-6, max_iter=10**6, random_state=0)
    theirs = weights_of(pipeline(2, svm).fit(DATA.points, DATA.labels)[-1])
    problem, ours = solved(loss="crammer_singer", degree=2, l2=0.1)
    assert cost(problem, ours) <= cost(problem, theirs) < 1.001 * cost(problem, ours)


def test_joint_hinge_equals_a_general_quadratic_programme():
    data = Recipe("blobs", size=24, noise=1).make()
    problem, ours = solved(data, loss="hinge", degree=1)
    h, labels = problem.points(problem.training_rows)
    wrong = np.arange(3)[:, None] != labels

    def room(v):
        s = v[:9].reshape(3, 3) @ h
        return v[9:] - (1 + s - s[labels, range(24)])[wrong]

    result = minimize(
        lambda v: v[9:].sum() / 24 + 0.005 * (v[:9].reshape(3, 3)[:, 1:] ** 2).sum(),
        np.r_[np.zeros(9), np.ones(48)],
        method="SLSQP",
        bounds=[(None, None)] * 9 + [(0, None)] * 48,
        constraints={"type": "ineq", "fun": room},
        options={"ftol": 1e-12, "maxiter": 500},
    )
    assert cost(problem, ours) == pytest.approx(result.fun, rel=1e-6)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("loss", ["softmax", "quadratic"])
def test_the_playgrounds_gradient_vanishes_at_degree_ten(strategy, loss):
    problem, weights = solved(strategy=strategy, loss=loss, degree=10, l2=1e-8)
    objective = problem.objective()
    gradient = objective(weights)[1] + l2_gradient(weights, 1e-8)
    assert np.abs(gradient / np.abs(objective.features).mean(axis=1)).max() < 1e-6


def test_sweeps_give_scikit_learns_errors_and_weight_sizes():
    held = Problem(DATA, SPLIT).held_out
    rest, tested = DATA.subset(~held), DATA.subset(held)
    by_degree = sweep_degree(DATA, SPLIT, l2=0.01)
    by_penalty = sweep_penalty(DATA, SPLIT, 3, [1, 1e-4])
    cases = [(by_degree, 0, 1, 0.01), (by_degree, 4, 5, 0.01), (by_penalty, 0, 3, 1e-4)]
    for sweep, i, degree, l2 in cases:
        model = pipeline(degree, logistic(l2, len(rest))).fit(rest.points, rest.labels)
        errors = [1 - model.score(part.points, part.labels) for part in (rest, tested)]
        assert [sweep.training_error[i], sweep.validation_error[i]] == pytest.approx(errors)
        assert sweep.weight_size[i] == pytest.approx(np.linalg.norm(model[-1].coef_), rel=1e-4)


def test_the_example_overfits_and_cross_validation_avoids_it():
    project = example(Project())
    sweep = sweep_degree(project.data, project.settings)
    errors = sweep.validation_error
    assert all(sweep.converged)
    assert sweep.training_error[5:].max() == 0
    assert min(errors[0], errors[5:].min()) > errors.min() + 0.1
    # Cross-validating takes seconds, and the lessons' tests do it for this claim.
    lesson = read_lesson(LESSON_FOLDER / "10-overfitting.toml")
    settings = lesson.project().settings.replace(degree=1, optimizer="plain")  # A sweep's own.
    assert (lesson.project().data, settings) == (project.data, project.settings)
    (claim,) = (each for each in lesson.claims if each.measure == "cross_validated_error")
    assert claim.at_most < errors[5:].min() - 0.05


def test_cross_validation_equals_cross_val_score_on_the_same_folds():
    # One far point changes the scaling so much that scaling before the split would show.
    data = Dataset([*DATA.points[:-1], [60, 0]], DATA.labels, DATA.class_names)
    settings = Settings(validation_fraction=1 / 3, seed=4)
    rest = data.subset(~Problem(data, settings).held_out)
    assert len(rest) == 60 and rest.points.max() == 60
    folds = PredefinedSplit(stratified_folds(rest.labels, 4, seed=4))
    scores = cross_validate(data, settings, 4, degrees=[1, 2], penalties=[0.01, 1])
    for i, j in np.ndindex(2, 2):
        model = pipeline(scores.degrees[i], logistic(scores.penalties[j], 45))
        expected = 1 - cross_val_score(model, rest.points, rest.labels, cv=folds)
        np.testing.assert_allclose(scores.errors[i, j], expected, atol=1e-12)


def test_folds_share_out_each_class_evenly():
    fold = stratified_folds(DATA.labels, 5, seed=0)
    table = np.array([np.bincount(fold[DATA.labels == k], minlength=5) for k in range(3)])
    assert np.ptp(table, axis=1).max() == 1
    assert table.sum(axis=0).tolist() == [18] * 5


def test_a_tie_goes_to_the_simplest_model():
    errors = np.array([[0.3, 0.2, 0.4], [0.1, 0.1, 0.2], [0.1, 0.1, 0.1]])[..., None]
    assert CrossValidation((1, 2, 3), (0.1, 1, 10), errors, errors > 0, ()).winner == (2, 1)


def test_small_classes_are_handled_and_named():
    data = Dataset(DATA.points[:4], [0, 1, 1, 1], ["lone", "few"])
    scores = cross_validate(data, Settings(), 5, degrees=[1])
    assert scores.errors.shape[-1] == 3
    assert "3 folds" in scores.notes[0] and "never tested: “lone”" in scores.notes[1]
    data = Dataset(DATA.points[:12], [0] * 10 + [1] * 2, ["many", "few"])
    (note,) = cross_validate(data, Settings(), 5, degrees=[1]).notes
    assert "“few”" in note and "many" not in note
    with pytest.raises(InputError, match="at least two training points"):
        cross_validate(Dataset([[0, 0], [1, 1]], [0, 1], "ab"), Settings())


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("loss", SOLVED_LOSSES)
def test_one_point_a_class_with_a_constant_column_and_an_empty_class(strategy, loss):
    data = Dataset([[0, 0.1], [1, 0.1], [3, 0.1]], [0, 2, 3], "abcd")
    problem, weights = solved(data, strategy=strategy, loss=loss, degree=10, l2=1e-8)
    assert problem.predict(weights, data.points).tolist() == [0, 2, 3]


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_units_do_not_matter(unit):
    scaled = Dataset(unit * DATA.points, DATA.labels, DATA.class_names)
    ours = sweep_degree(scaled, SPLIT.replace(standardize=False), 0.01)
    np.testing.assert_allclose(ours.weight_size, sweep_degree(DATA, SPLIT, 0.01).weight_size, 1e-5)


@pytest.mark.parametrize(("labels", "words"), [([], "no points"), ([1, 1], "Only one class")])
def test_too_little_data_is_refused_in_words(labels, words):
    with pytest.raises(InputError, match=words):
        sweep_degree(Dataset(DATA.points[: len(labels)], labels, "ab"), SPLIT)


def test_big_data_is_bounded_and_the_perceptron_replaced_with_a_note_for_each():
    setup = prepare(Recipe("blobs", 5000, 32).make(), Settings(loss="perceptron"))
    assert len(setup.data) == MOST_POINTS and setup.data.counts.min() == 31
    assert (setup.degrees, setup.settings.loss) == ((1, 2, 3), "crammer_singer")
    for note, words in zip(setup.notes, ["of 5,000 points", "W = 0", "stops at 3"], strict=True):
        assert words in note


@pytest.mark.parametrize("loss", ["softmax", "hinge"])
def test_an_unfinished_fit_is_reported(monkeypatch, loss):
    for solver in (newton, interior_point):
        monkeypatch.setattr(solver, "MOST_ITERATIONS", 2)
    assert sweep_penalty(DATA, Settings(loss=loss), 3, [1e-4]).converged == (False,)
    assert not cross_validate(DATA, Settings(loss=loss), 2, degrees=[3]).converged.any()


@pytest.mark.parametrize("unfinished", range(3))
def test_any_one_unfinished_classifier_makes_the_fit_unfinished(monkeypatch, unfinished):
    finished = (at != unfinished for at in range(3))
    monkeypatch.setattr(
        "core.learning.solvers.minimum.newton", lambda _, start, __: (start, next(finished))
    )
    assert not minimum(Problem(DATA, Settings("one_vs_all", l2=0.01)))[1]


def test_progress_rises_and_is_reported_from_inside_the_solver():
    seen = []
    scores = cross_validate(DATA, SPLIT, 2, seen.append, degrees=[1, 2], penalties=[0.01, 1])
    assert seen == sorted(seen) and 0.8 < seen[-1] <= 1
    assert len(seen) > 3 * scores.errors.size


@pytest.mark.parametrize(
    ("loss", "degree", "l2", "descends"),
    [("softmax", 2, 0.01, True), ("quadratic", 9, 1e-3, True), ("hinge", 9, 1e-6, False)],
)
def test_the_playground_arrives_at_the_fit_or_says_how_near_it_comes(loss, degree, l2, descends):
    goal, _ = converged_run(prepare(DATA, SPLIT.replace(loss=loss)).problem(degree, l2))
    plan = plan_descent(DATA, goal)
    run = train(DATA, plan.settings)
    agreement = (run.predict(DATA.points) == goal.predict(DATA.points)).mean()
    assert plan.descends == descends
    assert (run.loss[-1] == pytest.approx(goal.loss[0], rel=0.01) and agreement >= 0.99) == descends
    assert descends or f"{agreement:.1%} of the points" in plan.note


def test_the_winners_settings_are_named_and_suit_other_data():
    penguins = Recipe("penguins").make()
    goal, _ = converged_run(prepare(penguins, SPLIT.replace(loss="hinge")).problem(4, 1e-4))
    plan = plan_descent(penguins, goal)
    assert plan.settings == goal.settings.replace(optimizer="automatic", steps=plan.settings.steps)
    assert (plan.settings.learning_rate, plan.settings.initial_weights) == (None, None)
    assert (
        f"Hinge loss, degree 4, L2 penalty 0.0001, and {plan.settings.steps:,} steps" in plan.note
    )
    assert train(Recipe("rings").make(), plan.settings).accuracy[-1] > 0.98


def test_too_costly_a_cross_validation_is_refused_with_a_number_of_folds_that_fits():
    labels = np.arange(1000) % 32
    data = Dataset(
        np.random.default_rng(0).normal(size=(1000, 2)), labels, [str(k) for k in range(32)]
    )
    setup = prepare(data, Settings(strategy="all_pairs", loss="hinge"))
    with pytest.raises(InputError, match="Use at most 2 folds"):
        checked_seconds(setup, 5)
    assert checked_seconds(setup, 2) > checked_seconds(prepare(DATA, Settings(loss="hinge")), 10)
