"""Step by step shows the step that Newton's method took."""

import numpy as np
import pytest

from core import Settings, train
from core.analysis.arithmetic import StepArithmetic
from core.learning.strategies import STRATEGIES
from ui.pages.steps import arithmetic
from ui.pages.steps.typeset import Sheet

from .test_arithmetic import DATA, matrices

NEWTON = Settings(optimizer="newton", steps=40, l2=0.01)


def shown(run, t):
    sheet, step = Sheet(run.problem, *map(range, run.problem.shape)), StepArithmetic(run, t)
    return arithmetic.direction(sheet, step) + arithmetic.update(sheet, step)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("options", [{}, {"l1": 0.02}, {"loss": "hinge"}], ids=str)
def test_the_parts_add_up_to_the_runs_next_weights(strategy, options):
    run = train(DATA, NEWTON.replace(strategy=strategy, **options))
    for t in (1, 3, 40):
        html = shown(run, t)
        parts = sum(matrices(html, name).sum(axis=0) for name in ("before", "change", "l1"))
        np.testing.assert_allclose(parts, run.weights[t], atol=1e-3)
    assert "W stays as it is" in html


def test_the_hessian_times_the_direction_is_the_gradient():
    html = shown(train(DATA, NEWTON.replace(strategy="all_pairs")), 2)
    H, d, G = (matrices(html, name)[0] for name in ("hessian", "direction", "total"))
    np.testing.assert_allclose(H @ d[0], G[0], atol=1e-4)
