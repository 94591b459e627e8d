"""The Two classes page's mathematics, against scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from scipy.stats import norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, LogisticRegression, Perceptron
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from core import Dataset, InputError, Project, Recipe, dump_project, load_project
from core.project.links import from_parameters, to_parameters
from core.project.two_class_options import TwoClassOptions
from core.two_classes import examples, fisher, solvers
from core.two_classes.far_points import drag
from core.two_classes.geometry import cut
from core.two_classes.landscape import COSTS, survey
from core.two_classes.pair import MOST_POINTS, Pair, usable_classes
from core.two_classes.perceptron import converge, visiting_order
from core.two_classes.squares import solve
from core.two_classes.tree import mistakes_by_depth, staircase

SEPARABLE = Pair.of(examples.SEPARABLE.make())
OVERLAPPING = Pair.of(examples.OVERLAPPING.make())
UNEQUAL = Pair.of(examples.UNEQUAL.make())
PENGUINS = Pair.of(Recipe("penguins").make(), (1, 0))
pairs = pytest.mark.parametrize("pair", [SEPARABLE, OVERLAPPING, UNEQUAL, PENGUINS])


def made(first, second):
    return Pair.of(Dataset([*first, *second], [0] * len(first) + [1] * len(second), "ab"))


def weights_of(model):
    return np.append(model.intercept_, model.coef_)


def test_a_pair_keeps_its_classes_names_and_places():
    data = Recipe(classes=32, size=320).make()
    pair = Pair.of(data, (31, 4))
    assert (pair.classes, pair.data.class_names) == ((31, 4), ("AF", "E"))
    assert_allclose(pair.in_data_units(pair.z[pair.t > 0]), data.points[data.labels == 31])


@pytest.mark.parametrize(
    ("wanted", "used"), [((3, 0), (3, 0)), ((1, 0), (2, 0)), ((2, 2), (2, 0)), ((9, 8), (0, 2))]
)
def test_missing_empty_and_repeated_classes_are_replaced(wanted, used):
    assert usable_classes(Dataset(np.eye(3, 2), [0, 2, 3], "abcd"), wanted) == used


@pytest.mark.parametrize(
    ("points", "labels", "words"),
    [([], [], "two classes"), ([[1, 2]], [1], "two classes"), ([[0.1, 2]] * 3, [0, 1, 1], "same")],
)
def test_data_with_nothing_to_tell_apart_is_refused(points, labels, words):
    with pytest.raises(InputError, match=words):
        Pair.of(Dataset(points, labels, "ab"))


@pytest.mark.parametrize(("rare", "kept"), [(5000, 250), (30, 20), (3, 3)])
def test_big_data_is_sampled_without_losing_a_rare_class(rare, kept):
    points = np.random.RandomState(0).normal(size=(20_000, 2))
    pair = made(points[rare:], points[:rare])
    assert (pair.total, pair.data.counts.tolist()) == (20_000, [MOST_POINTS - kept, kept])


def test_a_cut_divides_the_box():
    parts = cut((0, 2, 0, 2), np.array([1.0, -1, -3, -1]))
    assert parts.positive.tolist() == [[0, 0], [1, 0], [0, 1]]
    assert len(parts.negative) == 5
    assert [len(part) for part in cut((0, 1, 0, 1), np.ones(4))] == [0, 4, 0]
    assert [len(part) for part in cut((0, 1, 0, 1), np.zeros(4))] == [0, 0, 0]


@pairs
def test_logistic_matches_sklearn(pair):
    model = LogisticRegression(C=1 / solvers.LOGISTIC_L2, solver="newton-cholesky", tol=1e-12)
    assert_allclose(solvers.logistic(pair.signed), weights_of(model.fit(pair.z, pair.t)), atol=1e-4)


@pytest.mark.parametrize("seed", range(12))
def test_separability_matches_a_linear_program(seed):
    signed = Pair.of(Recipe(size=100, classes=2, noise=0.7, seed=seed).make()).signed
    feasible = linprog(np.zeros(3), -signed, -np.ones(len(signed)), bounds=(None, None)).success
    assert (solvers.widest_margin(signed) is not None) == feasible


@pairs
def test_heights_are_the_costs_of_the_boundary_at_that_place(pair):
    for cost in COSTS:
        land = survey(pair, cost)
        scores = pair.h @ land.weights(land.axis[[70, 20]])
        expected = {
            "mistakes": (np.sign(scores) != pair.t).sum(),
            "hinge": np.maximum(0, 1 - pair.t * scores).mean(),
            "perceptron": np.abs(scores[np.sign(scores) != pair.t]).sum() / len(scores),
            "quadratic": mean_squared_error(pair.t, scores) / 2,
            "softmax": log_loss(pair.t, 1 / (1 + np.exp(-scores))),
        }
        assert land.heights[20, 70] == pytest.approx(expected[cost])


@pairs
@pytest.mark.parametrize("cost", ["perceptron", "quadratic", "softmax"])
def test_descent_goes_straight_downhill_on_the_slice(pair, cost):
    land = survey(pair, cost)
    path = max((land.descend(np.array([side * 2.0, side * 1.5])) for side in (1, -1)), key=len)
    assert (np.diff([land.height(place) for place in path]) < 0).all()
    for place, step in zip(path[:3], np.diff(path[:4], axis=0), strict=True):
        fall = np.array([land.height(place - d) - land.height(place + d) for d in 1e-6 * np.eye(2)])
        assert_allclose(step / np.hypot(*step), fall / np.hypot(*fall), atol=1e-5)


def test_descent_ends_at_the_slices_minimum():
    start = np.array([1.5, 2.0])
    for cost, model in [
        ("quadratic", LinearRegression(fit_intercept=False)),
        ("softmax", LogisticRegression(C=1e12, fit_intercept=False, tol=1e-10)),
    ]:
        land = survey(OVERLAPPING, cost)
        model.fit(OVERLAPPING.z - land.pivot, OVERLAPPING.t)
        assert_allclose(land.descend(start)[-1], model.coef_.ravel(), atol=2e-3)
    assert len(survey(OVERLAPPING, "mistakes").descend(start)) == 1


def test_the_wedge_is_exactly_where_the_perceptrons_cost_is_zero():
    land = survey(SEPARABLE, "perceptron")
    around = fisher.unit(np.arange(0, 360, 0.1))
    inside = (np.linalg.solve(land.cone.T, around) > 0).all(axis=0)
    assert inside.any()
    assert inside.tolist() == [land.height(place) == 0 for place in around.T]
    assert all(land.height(land.descend(2 * place)[-1]) == 0 for place in around.T[::200])
    assert survey(OVERLAPPING, "perceptron").cone is None


@pytest.mark.parametrize("seed", range(4))
def test_the_perceptron_matches_sklearn_and_keeps_within_the_bound(seed):
    run, order = converge(SEPARABLE.signed, seed), visiting_order(200, seed)
    model = Perceptron(shuffle=False, tol=None, max_iter=200)
    assert_allclose(run.weights[-1], weights_of(model.fit(SEPARABLE.z[order], SEPARABLE.t[order])))
    assert_allclose(np.diff(run.weights, axis=0), SEPARABLE.signed[run.culprits])
    assert run.converged and 1 < run.updates <= run.bound
    floor, ceiling = run.limits(np.arange(run.updates + 1))
    assert (floor <= run.lengths).all() and (run.lengths <= ceiling + 1e-12).all()


def test_gamma_is_the_margin_of_a_hard_svm():
    # Mirrored through the origin, the points leave the SVM no use for a bias of its own.
    signed = SEPARABLE.signed
    model = SVC(kernel="linear", C=1e8, tol=1e-7).fit([*signed, *-signed], np.repeat([1, -1], 200))
    assert converge(signed).gamma == pytest.approx(1 / np.linalg.norm(model.coef_), rel=1e-3)


def test_the_perceptron_never_settles_on_overlapping_classes():
    run = converge(OVERLAPPING.signed)
    assert run.bound is None and not run.converged
    assert 0 < OVERLAPPING.mistakes(run.weights[run.pocket]) == run.mistakes.min()


@pairs
@pytest.mark.parametrize("kind", ["signs", "fisher"])
def test_least_squares_matches_sklearn_and_descent_arrives_there(pair, kind):
    fit, (n1, n2) = solve(pair, kind), pair.data.counts
    targets = pair.t if kind == "signs" else (n1 + n2) / np.where(pair.t > 0, n1, -n2)
    assert_allclose(fit.solution, weights_of(LinearRegression().fit(pair.z, targets)), atol=1e-10)
    weights = np.zeros(3)
    for step in range(5):
        assert_allclose(fit.path[step], weights, atol=1e-10)
        assert fit.costs[step] == pytest.approx(mean_squared_error(targets, pair.h @ weights) / 2)
        weights = weights - fit.rate * (pair.h @ weights - targets) @ pair.h / len(targets)
    assert_allclose(fit.path[-1], fit.solution, atol=1e-6)
    assert fit.costs[-1] == pytest.approx(fit.least_cost)
    angle = np.degrees(np.arctan2(fit.solution[2], fit.solution[1])) % 180
    assert angle == pytest.approx(fisher.best_angle(pair))


def test_the_targets_matter_on_the_unequal_example():
    signs, fishers = (solve(UNEQUAL, kind).solution for kind in ("signs", "fisher"))
    assert fishers[0] == 0 and UNEQUAL.mistakes(signs) != UNEQUAL.mistakes(fishers)


def test_far_points_drag_least_squares_alone():
    pair, result = SEPARABLE, drag(SEPARABLE, 30, 8)
    far = pair.features(result.points).T
    assert (far @ result.before.T > 0).all()
    model = LinearRegression().fit([*pair.z, *far[:, 1:]], [*pair.t, *[1] * 30])
    assert_allclose(result.after[0], weights_of(model))
    assert result.switched[0] >= 10 and result.switched[1:] == (0, 0)
    assert_allclose(result.after[1:], result.before[1:], atol=1e-3)
    assert drag(OVERLAPPING, 0, 8).switched == (0, 0, 0)


@pairs
def test_fishers_direction_matches_lda_and_maximises_the_criterion(pair):
    best = fisher.best_angle(pair)
    lda = LinearDiscriminantAnalysis().fit(pair.data.points, pair.t).coef_[0]
    assert abs(fisher.in_data_units(pair, best) @ lda) == pytest.approx(np.hypot(*lda), rel=1e-10)
    angles = np.linspace(0, 180, 1801)
    assert angles[fisher.criterion(pair, angles).argmax()] == pytest.approx(best, abs=0.06)


@pairs
@pytest.mark.parametrize("angle", [0, 30, 125])
def test_thresholds_are_where_the_fitted_densities_cross(pair, angle):
    seen = fisher.project(pair, angle)
    first, second = (norm(*norm.fit(seen.values[pair.t == t])) for t in (1, -1))
    assert len(set(seen.thresholds)) == 2
    assert_allclose(first.logpdf(seen.thresholds), second.logpdf(seen.thresholds))
    places, curves = seen.curves(-3, 3)
    assert_allclose(curves, [first.pdf(places), second.pdf(places)])
    model = QuadraticDiscriminantAnalysis(priors=[0.5, 0.5]).fit(seen.values[:, None], pair.t)
    assert (seen.signs(seen.values) == model.predict(seen.values[:, None])).mean() > 0.98


def test_thresholds_in_the_special_cases():
    def thresholds(first, second):
        pair = made([[x, 0] for x in first], [[x, 0] for x in second])
        return sorted(pair.in_data_units(fisher.project(pair, 0).thresholds[:, None])[:, 0])

    assert thresholds([0, 2], [10, 12]) == pytest.approx([6])  # Equal spreads.
    assert thresholds([1], [4, 6]) == pytest.approx([3])  # No spread.
    assert thresholds([0, 2], [0, 2]) == []
    crossing = np.sqrt(8 * np.log(2) / 3)  # Equal means, with spreads of 1 and 2.
    assert thresholds([-1, 1], [-2, 2]) == pytest.approx([-crossing, crossing])


def test_fisher_with_a_singular_scatter_or_equal_means():
    assert fisher.best_angle(made([[0, 0], [5, 0]], [[1, 1], [9, 1]])) == pytest.approx(90)
    assert fisher.best_angle(made([[0, 7], [1, 7]], [[3, 7], [5, 7]])) == pytest.approx(0)
    assert fisher.best_angle(made([[0, 0], [1, 1]], [[0, 1], [1, 0]])) is None


@pytest.mark.parametrize("depth", [1, 3, 6])
def test_the_staircase_is_sklearns_tree(depth):
    data, stairs = OVERLAPPING.data, staircase(OVERLAPPING, depth)
    model = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(data.points, data.labels)
    x, y = data.points.T
    drawn = stairs.cells[stairs.y.searchsorted(y) - 1, stairs.x.searchsorted(x) - 1]
    assert drawn.tolist() == model.predict(data.points).tolist()
    assert stairs.mistakes == (drawn != data.labels).sum()
    assert stairs.mistakes == mistakes_by_depth(OVERLAPPING)[depth - 1]


def test_a_slanted_gap_needs_stairs():
    assert SEPARABLE.mistakes(solvers.logistic(SEPARABLE.signed)) == 0
    assert mistakes_by_depth(SEPARABLE)[2] > 0
    stump = staircase(made([[0, 0], [0, 1]], [[2, 0], [2, 1]]), 1)
    assert_allclose(stump.outline[:2], [[1, stump.y[0]], [1, stump.y[-1]]])


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), ((1e9, 1e-9), 0), (1, 1e9)])
def test_units_change_nothing(scale, shift):
    def results(pair):
        fits = [*solve(pair, "signs").solution, *drag(pair, 30, 8).switched]
        return [
            *fits,
            converge(pair.signed).bound,
            fisher.best_angle(pair),
            *mistakes_by_depth(pair),
        ]

    data = SEPARABLE.data
    moved = Pair.of(Dataset(data.points * scale + shift, data.labels, data.class_names))
    assert results(moved) == pytest.approx(results(SEPARABLE), rel=1e-4, abs=1e-5)


def test_options_travel_in_links_and_files():
    options = TwoClassOptions((2, 0), "fisher", place=(-1, 0.5), update=3, angle=None)
    project = Project(two_classes=options)
    assert from_parameters(to_parameters(project)) == (project, [])
    assert load_project(dump_project(project)) == project
    for bad in ({"depth": 0}, {"angle": 181}, {"place": (np.nan, 0)}, {"classes": (0, 32)}):
        with pytest.raises(InputError):
            options.replace(**bad)


@pytest.mark.parametrize(
    ("name", "classes", "pays"),
    [("separable", (0, 1), "for_ever"), ("moons", (0, 2), "for_now"), ("moons", (0, 1), "no")],
)
def test_whether_larger_weights_pay_follows_from_the_logistic_cost(name, classes, pays):
    pair = Pair.of(Recipe(name).make(), classes)
    land = survey(pair, "softmax")
    end = land.descend(np.array([1.5, 2]))[-1]
    margins = pair.signed @ land.weights(end)
    now, doubled, huge = (np.logaddexp(0, -times * margins).mean() for times in (1, 2, 100))
    assert land.growing_pays(end) == pays
    assert (doubled < now, huge < now) == (pays != "no", pays == "for_ever")
