"""The automatic learning rate.

Gradient descent is stable below 2 / L, where L is the objective's greatest curvature in W: the
loss's curvature in s times the largest eigenvalue of the features' second moments, plus lambda.
Whitening makes that eigenvalue 1, whatever the features.
"""

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats
from .moments import features_by_class, largest_moments, second_moments
from .objective import Objective
from .optimizers import Scales
from .problem import Problem
from .settings import Settings, option_values

_MANY_FEATURES = 100  # Past so many, a table's largest eigenvalue is estimated.


def learning_rates(problem: Problem, objective: Objective) -> Floats:
    """The rate of each update. A longer run begins with the rates of a shorter one."""
    settings, n = problem.settings, len(objective.labels)
    size = _batch_size(objective, settings)
    if settings.learning_rate is not None:
        rates = np.full(settings.steps, settings.learning_rate)
    else:
        rates = np.full(settings.steps, automatic_rate(problem, objective))
        if objective.loss.scale_free:
            # Like 1 / t, but later with more features to fit or fewer points in a batch.
            patience = (len(objective.features) / 3) ** 2 * np.sqrt(n / size)
            rates /= 1 + np.arange(settings.steps) / patience
        rates = _two_digits(rates)
    for step, rate in settings.rate_changes:
        rates[step:] = rate
    return rates


def automatic_rate(problem: Problem, objective: Objective) -> float:
    """At the first step, and before rounding."""
    settings, loss, optimizer = problem.settings, problem.loss, problem.optimizer
    size = _batch_size(objective, settings)
    if objective.binary:
        tuned_curvature = loss.binary_curvature / loss.binary_rate_factor
    else:
        tuned_curvature = loss.joint_curvature / loss.joint_rate_factor
    if optimizer.whitens:
        # The loss and the penalty share a whitened curvature of 1, so the steeper of them counts.
        whole, extreme, penalty = _whitened_sizes(problem, objective, size)
        curvature = tuned_curvature * _largest_moment(objective, size, whole, extreme)
        curvature += penalty * max(0, 1 - curvature)
    else:
        moment = _largest_moment(objective, size, *_sizes(problem, objective))
        curvature = tuned_curvature * moment + settings.l2
    scales = Scales(
        stable_rate=1.9 / curvature,
        feature_size=_feature_size(objective, settings),
        full_batch=size == len(objective.labels),
    )
    return optimizer.automatic_rate(scales, **option_values(settings, optimizer))


def _feature_size(objective: Objective, settings: Settings) -> float:
    """A typical |h|. Where the classes count equally, so do their typical points."""
    groups = features_by_class(objective) if settings.class_weights else [objective.features]
    return float(np.mean([np.median(np.linalg.norm(h, axis=0)) for h in groups if h.size]))


def _batch_size(objective: Objective, settings: Settings) -> int:
    return min(settings.batch_size or len(objective.labels), len(objective.labels))


def _sizes(problem: Problem, objective: Objective) -> tuple[Floats, Floats]:
    """For each classifier, the largest eigenvalue of its mean h h^T, and its largest |h|^2."""
    weights = objective.class_weights
    whole: NDArray[np.floating]
    if not problem.data.is_plain_pair and len(objective.features) > _MANY_FEATURES:
        whole = largest_moments(objective, weights / objective.seen)
    else:
        whole = np.linalg.eigvalsh(second_moments(objective, weights / objective.seen))[:, -1]
    longest = np.array([(h * h).sum(axis=0).max(initial=0) for h in features_by_class(objective)])
    return whole.astype(float), (weights * longest[:, None]).max(axis=0)


def _whitened_sizes(
    problem: Problem, objective: Objective, batch_size: int
) -> tuple[Floats, Floats, float]:
    """The same two for the whitened features, whose |h|^2 is h^T M^-1 h; and the L2 penalty's
    greatest curvature among them, which is at most 1.
    """
    inverse, weights = problem.whitening.inverse, objective.class_weights
    whole: Floats = np.ones(len(inverse)) if objective.mean else 1 / objective.seen
    extreme = np.zeros(len(inverse))
    if batch_size < len(objective.labels):
        classes = features_by_class(objective)
        for k, j in np.argwhere(weights):
            lengths = (classes[k] * (inverse[j] @ classes[k])).sum(axis=0)
            extreme[j] = max(extreme[j], weights[k, j] * lengths.max(initial=0))
    l2 = problem.settings.l2
    penalty = l2 * np.linalg.eigvalsh(inverse[:, 1:, 1:]).max(initial=0) if l2 else 0
    return whole, extreme, float(penalty)


def _largest_moment(objective: Objective, batch_size: int, whole: Floats, extreme: Floats) -> float:
    """The features' largest second moment, for the worst classifier on batches of this size.

    A small batch may hold little but the most extreme point. The mean is most at risk on an
    epoch's short last batch, the sum on a full one.
    """
    n = len(objective.labels)
    size = (n % batch_size or batch_size) if objective.mean else batch_size
    seen = np.maximum(1, size * objective.seen / n)  # The batch's points that each objective sees.
    noise = (n - size) / max(n - 1, 1) / seen
    moment: Floats = whole + noise * np.maximum(extreme - whole, 0)
    return float((moment if objective.mean else moment * seen).max())


def _two_digits(rates: Floats) -> Floats:
    """Rounded, so that a student can check a step by hand."""
    distinct, positions = np.unique(rates, return_inverse=True)
    return np.array([float(f"{rate:.2g}") for rate in distinct])[positions]
