"""Two classes have one score, whatever the strategy."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from core import InputError, Recipe, Settings, train
from core.learning.losses import LOSSES

DATA = Recipe("imbalanced", size=200, classes=2, noise=1).make()
PLACES = np.random.default_rng(0).normal(0, 5, (500, 2))
MODELS = [
    Settings("joint"),
    Settings("one_vs_all"),
    Settings("one_vs_all", confidence="score"),
    Settings("all_pairs"),
    Settings("hierarchical", tree=(0, 1)),
    Settings("hierarchical", tree=(1, 0)),
]


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("model", MODELS)
def test_the_sign_of_the_score_is_the_decision_at_every_step(model, loss):
    run = train(DATA, model.replace(loss=loss, steps=4, degree=2))
    for step in range(5):
        assert ((run.boundary_scores(PLACES, step) > 0) == run.predict(PLACES, step)).all()


@pytest.mark.parametrize("model", MODELS)
def test_under_the_logistic_loss_it_is_the_log_odds(model):
    run = train(DATA, model.replace(balance=False, optimizer="whitened", steps=1500))
    reference = LogisticRegression(C=np.inf, tol=1e-10).fit(DATA.points, DATA.labels)
    scores = run.boundary_scores(PLACES)
    np.testing.assert_allclose(scores, reference.decision_function(PLACES), atol=1e-3)
    np.testing.assert_allclose(run.probabilities(PLACES), expit(np.outer(scores, [-1, 1])))


def test_more_classes_have_no_single_score():
    with pytest.raises(InputError, match="this data has 3"):
        train(Recipe().make(), Settings(steps=0)).boundary_scores(PLACES)
