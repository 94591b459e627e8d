"""The automatic learning rate.

Gradient descent is stable below 2 / L, where L is the objective's greatest curvature in W: the
loss's curvature in s times the largest eigenvalue of the features' second moments, plus lambda.
"""

import numpy as np

from ..arrays import Floats
from .objective import Objective
from .optimizers import OPTIMIZERS, Scales
from .settings import Settings, option_values


def learning_rates(objective: Objective, settings: Settings) -> Floats:
    """The rate of each update. A longer run begins with the rates of a shorter one."""
    n = len(objective.labels)
    size = min(settings.batch_size or n, n)
    if settings.learning_rate is not None:
        rates = np.full(settings.steps, settings.learning_rate)
    else:
        rates = np.full(settings.steps, _automatic_rate(objective, settings, size))
        if objective.loss.scale_free:
            # Like 1 / t, but later with more features to fit or fewer points in a batch.
            patience = (len(objective.features) / 3) ** 2 * np.sqrt(n / size)
            rates /= 1 + np.arange(settings.steps) / patience
        rates = _two_digits(rates)
    for step, rate in settings.rate_changes:
        rates[step:] = rate
    return rates


def _automatic_rate(objective: Objective, settings: Settings, size: int) -> float:
    loss, optimizer = objective.loss, OPTIMIZERS[settings.optimizer]
    if objective.binary:
        tuned_curvature = loss.binary_curvature / loss.binary_rate_factor
    else:
        tuned_curvature = loss.joint_curvature / loss.joint_rate_factor
    scales = Scales(
        stable_rate=1.9 / (tuned_curvature * _largest_moment(objective, size) + settings.l2),
        feature_size=float(np.median(np.linalg.norm(objective.features, axis=0))),
        full_batch=size == len(objective.labels),
    )
    return optimizer.automatic_rate(scales, **option_values(settings, optimizer))


def _largest_moment(objective: Objective, batch_size: int) -> float:
    """The features' largest second moment, for the worst classifier on batches of this size."""
    h, labels, n = objective.features, objective.labels, len(objective.labels)
    weights, seen = objective.class_weights, objective.seen
    classes = np.split(h, np.searchsorted(labels, range(1, len(weights))), axis=1)
    moments = np.tensordot(weights.T / seen[:, None], np.array([c @ c.T for c in classes]), 1)
    whole = np.linalg.eigvalsh(moments)[:, -1]

    # A small batch may hold little but the most extreme point. The mean is most at risk on an
    # epoch's short last batch, the sum on a full one.
    longest = np.array([(c * c).sum(axis=0).max(initial=0) for c in classes])
    extreme = (weights * longest[:, None]).max(axis=0)
    size = (n % batch_size or batch_size) if objective.mean else batch_size
    own = np.maximum(1, size * seen / n)  # Of the batch, the points that each objective sees.
    noise = (n - size) / max(n - 1, 1) / own
    moment: Floats = whole + noise * np.maximum(extreme - whole, 0)
    return float((moment if objective.mean else moment * own).max())


def _two_digits(rates: Floats) -> Floats:
    """Rounded, so that a student can check a step by hand."""
    distinct, positions = np.unique(rates, return_inverse=True)
    return np.array([float(f"{rate:.2g}") for rate in distinct])[positions]
