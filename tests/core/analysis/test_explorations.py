import numpy as np
import pytest
from sklearn.metrics import log_loss

from core import Dataset, Recipe, Settings, train
from core.analysis import by_hand, convexity, lift, surfaces
from core.analysis.boundaries import boundaries
from core.analysis.suitability import Offer
from core.learning.losses import probabilities
from core.learning.strategies import STRATEGIES
from core.project.extent import fitted_extent, grid

DATA = Recipe("blobs", classes=4, size=80).make()
RINGS = Recipe("rings", size=120).make()
PLACES = grid(fitted_extent(DATA.points), 30, 30)


def test_hand_weights_have_scikit_learns_loss_and_scaling_changes_only_the_loss():
    run = train(DATA, Settings(steps=20, standardize=False))
    weights = np.array([[1, 2, 0], [0, -1, 1], [2, 0, -1], [-1, 1, 1]])
    tried = by_hand.attempt(run, weights.tolist(), scale=4)
    scores = weights @ np.c_[np.ones(len(DATA)), DATA.points].T
    for scale in (0.1, 1):
        expected = log_loss(DATA.labels, probabilities(scale * scores).T)
        assert tried.measured.loss[tried.scales.index(scale)] == pytest.approx(expected)
    assert 4 in tried.scales
    assert set(tried.measured.accuracy) == {(scores.argmax(axis=0) == DATA.labels).mean()}


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_descent_goes_on_from_the_loss_that_the_hand_reached(strategy):
    settings = Settings(strategy=strategy, steps=5, l2=0.1, validation_fraction=0.25)
    run = train(DATA, settings)
    hand = run.weights[2] + 0.3
    tried = by_hand.attempt(run, hand.tolist())
    at = tried.scales.index(2)
    onward = train(DATA, settings.replace(initial_weights=2 * hand))
    assert onward.loss[0] == pytest.approx(tried.measured.loss[at])
    assert onward.validation_accuracy[0] == tried.measured.validation_accuracy[at]
    factors = by_hand.deciding_factors(run.problem, hand)
    np.testing.assert_allclose(factors[:, None] * hand, run.problem.deciding_weights(hand))


def test_the_verdict_compares_with_the_machines_last_step():
    short, long = (train(DATA, Settings(steps=steps)) for steps in (0, 300))

    def verdict(machine, hand):
        tried = by_hand.attempt(machine, hand.weights[-1].tolist())
        return tried.verdicts[tried.scales.index(1)]

    assert verdict(short, long) == "You beat the machine's final loss and its accuracy."
    assert verdict(long, short) == "The machine ends with a lower loss than yours."
    assert "level" in verdict(long, long)
    assert by_hand.attempt(long, [[1, 2, 3]]) is None
    assert by_hand.attempt(long, (1e308 * np.eye(4, 3)).tolist()) is None


def test_joint_boundaries_lie_where_the_prediction_changes():
    run = train(DATA, Settings(steps=50))
    scores, predicted = run.weights[-1] @ run.problem.features(PLACES), run.predict(PLACES)
    found = boundaries(run.problem)
    assert [boundary.name for boundary in found[:2]] == ["A vs B", "A vs C"]
    for boundary in found:
        wins = (boundary.mix @ scores > 0) & (boundary.rivals @ scores > 0).all(axis=0)
        assert (wins == (predicted == boundary.mix.argmax())).all()


def test_a_class_with_no_points_has_no_boundary():
    data = Dataset([[0, 0], [1, 1]], [0, 2], "abc")
    for strategy in ("joint", "all_pairs"):
        found = boundaries(train(data, Settings(strategy=strategy, steps=0)).problem)
        assert [boundary.name for boundary in found] == ["a vs c"]


def test_the_height_range_spans_the_planes_at_each_step():
    run = train(DATA, Settings(strategy="one_vs_all", steps=4))
    ranges = surfaces.height_range(run, grid(fitted_extent(DATA.points), 2, 2))
    lengths = np.linalg.norm(run.weights[..., 1:], axis=-1, keepdims=True)
    distances = run.weights @ run.problem.features(PLACES) / lengths
    np.testing.assert_allclose(ranges.T, [distances.min(axis=(1, 2)), distances.max(axis=(1, 2))])
    assert surfaces.height_name(run.problem) == "distance"


def test_the_lifts_flat_planes_give_the_curved_models_scores():
    start = Settings(optimizer="automatic")
    run = train(RINGS, start.replace(**lift.unsuited(train(RINGS, start).problem).changes))
    assert {"x1^2", "x2^2"} < set(run.problem.features.names)
    assert run.accuracy[-1] > 0.98
    order = run.problem.features.names[:0:-1]
    lifted = lift.Lift(run, order)
    assert lifted.terms == order != lift.Lift(run, ("x1", "no", "x2")).terms
    points = lifted(RINGS.points)
    np.testing.assert_allclose(np.abs(points).max(axis=0), 1 / lift.MARGIN)
    assert np.corrcoef(points[:, 0], RINGS.points[:, 1] ** 2)[0, 1] > 0.99
    flat = lifted.planes @ np.c_[np.ones(len(points)), points].T
    np.testing.assert_allclose(flat, run.weights @ run.problem.features(RINGS.points), atol=1e-9)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_no_segment_comes_back_exactly_where_convexity_is_promised(strategy):
    random, came_back = np.random.default_rng(0), False
    for _ in range(20):
        shape = train(DATA, Settings(strategy=strategy, steps=0)).problem.shape
        start = random.normal(size=shape)
        run = train(DATA, Settings(strategy=strategy, steps=0, initial_weights=start))
        for segment in random.uniform(-8, 8, (15, 4)):
            came_back |= "not convex" in convexity.routes(run, tuple(segment)).sentences[0]
    assert came_back == isinstance(convexity.guarantee(run.problem), Offer)


def test_a_segment_across_the_rings_comes_back_once_they_are_learned():
    run = train(RINGS, Settings(degree=2, optimizer="automatic", initial_weights=np.zeros((3, 6))))
    found = convexity.routes(run, (-4, 0, 4, 0))
    assert found.sentences[found.by_step[0]] == "The segment stays within A."
    assert found.sentences[found.by_step[-1]] == (
        "The segment passes through C, B, A, B and then C. "
        "It comes back to C, so that region is not convex."
    )
    telling = convexity.routes(run, convexity.example_segment(run))
    assert "not convex" in telling.sentences[telling.by_step[-1]]


@pytest.mark.parametrize(
    "check", [by_hand.unsuited, surfaces.unsuited, lift.unsuited, convexity.guarantee]
)
@pytest.mark.parametrize("options", [{"basis": "radial"}, {"degree": 4, "terms_off": ["x1"]}])
def test_one_click_leads_to_a_model_that_suits(check, options):
    settings = Settings(strategy="all_pairs", steps=0, **options)
    offer = check(train(DATA, settings).problem)
    assert not isinstance(check(train(DATA, settings.replace(**offer.changes)).problem), Offer)
