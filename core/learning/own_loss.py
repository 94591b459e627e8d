"""A loss that the user wrote: checked against finite differences, and fitted to the engine.

The function takes scores and one-hot targets, both (points, classes). It returns each point's loss,
and that loss's derivative in the scores.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from .losses import Loss, LossAndSlope, softmax

LossFunction = Callable[[Floats, Floats], Any]

TRIED_POINTS = 200
NUDGE = 1e-3  # Large enough for a function that works in single precision.
TOLERANCE = 0.01  # As a share of the point's steepest slope.
LARGEST_SCORE = 1000  # Beyond it, a nudge is lost in rounding.
FORGIVEN_POINTS = 2  # A point may lie between two kinks.


def own_loss(function: LossFunction, n_classes: int, binary: bool) -> Loss:
    """The function as a `Loss`, once it has passed the checks."""
    call = partial(_checked_call, function)
    scores, targets = _trial_points(2 if binary else n_classes)
    with _checking(n_classes, binary):
        losses, slopes = call(scores, targets)
        _check_finite(scores, losses, slopes)
        _check_points_apart(call, scores, targets, losses)
        _check_derivative(call, scores, targets)
        curvature = _curvature(call, scores, targets)
        scale_free = np.allclose(call(2 * scores, targets)[0], 2 * losses)
    return Loss(
        getattr(function, "__name__", "Your own"),
        "A Python function.",
        partial(_joint, call),
        partial(_binary, call),
        joint_tex="f(s, y)",
        binary_tex="f((ts, 0), (1, 0))",
        joint_curvature=curvature,
        binary_curvature=curvature,
        # The curvature is only an estimate, so the rate keeps a margin.
        joint_rate_factor=1 / 2,
        binary_rate_factor=1 / 2,
        mechanism="probabilities" if _is_softmax(scores, targets, slopes) else "offenders",
        scale_free=bool(scale_free),
    )


def check_at_scores(
    function: LossFunction, scores: Floats, targets: Floats, n_classes: int, binary: bool
) -> None:
    """Checks the derivative again at scores that a run reached, which made-up ones may not.

    Of many rows it takes those with the largest scores, and others of every size.
    """
    size = np.abs(scores).max(axis=1)
    rows = np.argsort(size)[: np.count_nonzero(size < LARGEST_SCORE)]
    rows = np.union1d(rows[-TRIED_POINTS:], rows[:: 1 + len(rows) // TRIED_POINTS])
    tried_scores, tried_targets = _trial_points(scores.shape[1])
    scores = np.vstack([tried_scores, scores[rows]])
    targets = np.vstack([tried_targets, targets[rows]])
    call = partial(_checked_call, function)
    with _checking(n_classes, binary):
        # A guard such as log(p + 1e-9) flattens the softmax loss far out, and does no harm.
        if not _is_softmax(scores, targets, call(scores, targets)[1]):
            _check_derivative(call, scores, targets)


@contextmanager
def _checking(n_classes: int, binary: bool) -> Iterator[None]:
    try:
        with np.errstate(all="ignore"):
            yield
    except InputError as error:
        if binary and n_classes > 2:
            error.args = (f"{error} This strategy gives it two classes at a time.",)
        raise


def _is_softmax(scores: Floats, targets: Floats, slopes: Floats) -> bool:
    misses = np.abs(slopes - softmax(scores.T, targets.T)[1].T)
    return not (misses > 1e-4).any()  # NaN, where exp overflowed, is no evidence.


def _joint(call: LossFunction, s: Floats, y: Floats) -> LossAndSlope:
    """The engine keeps a point in a column, and may stack several steps."""
    scores, targets = np.broadcast_arrays(s.swapaxes(-1, -2), y.swapaxes(-1, -2))
    losses, slopes = call(scores.reshape(-1, s.shape[-2]), targets.reshape(-1, s.shape[-2]))
    return losses.reshape(scores.shape[:-1]), slopes.reshape(scores.shape).swapaxes(-1, -2)


def as_two_classes(m: Floats) -> tuple[Floats, Floats]:
    """Scores and targets for margins: the true class scores the margin, and the other 0.

    That turns each built-in joint loss into exactly its binary form.
    """
    scores = np.column_stack([m.ravel(), np.zeros(m.size)])
    return scores, np.broadcast_to([1.0, 0.0], scores.shape)


def _binary(call: LossFunction, m: Floats) -> LossAndSlope:
    losses, slopes = call(*as_two_classes(m))
    return losses.reshape(m.shape), slopes[:, 0].reshape(m.shape)


def _checked_call(function: LossFunction, scores: Floats, targets: Floats) -> LossAndSlope:
    try:
        result = function(scores.copy(), targets.copy())  # It may work in place.
    except Exception as error:
        raise InputError(
            f"Your loss function raised {type(error).__name__}: {str(error).strip(' .')}. "
            f"It was called with (scores, targets), both of the shape {scores.shape}: a row for "
            "each point and a column for each class."
        ) from error
    if not (isinstance(result, tuple | list) and len(result) == 2):
        raise InputError(
            "Your loss function must return two things: each point's loss, and its derivative in "
            "the scores. End it with “return losses, derivative”."
        )
    try:
        losses, slopes = (np.asarray(part, dtype=np.float64) for part in result)
    except (TypeError, ValueError) as error:
        raise InputError("Your loss function must return two arrays of numbers.") from error
    if losses.shape == (len(scores), 1):
        losses = losses[:, 0]
    if losses.shape != scores.shape[:1]:
        hint = "Sum over the classes, with axis=1."
        if losses.ndim == 0:
            hint = "Take no mean or sum over the points: sum over the classes, with axis=1."
        elif slopes.shape == scores.shape[:1]:
            hint = "Return the losses first, and the derivative second."
        raise InputError(
            f"Your loss function must give a loss for each point, in the shape {scores.shape[:1]}, "
            f"but gave {losses.shape or 'one number'}. {hint}"
        )
    if slopes.shape != scores.shape:
        turned = slopes.shape == scores.shape[::-1]
        hint = "Transpose it." if turned else "It is taken in the scores, not in the weights."
        raise InputError(
            f"Your loss function's derivative must have the scores' shape, {scores.shape}, but has "
            f"the shape {slopes.shape}. {hint}"
        )
    return losses, slopes


def _trial_points(n_classes: int) -> tuple[Floats, Floats]:
    """Scores from small to fairly large, and every class as the true one."""
    spread = np.linspace(0.2, 2, TRIED_POINTS)[:, None]
    scores = spread * np.random.default_rng(0).normal(size=(TRIED_POINTS, n_classes))
    return scores, np.eye(n_classes)[np.arange(TRIED_POINTS) % n_classes]


def _check_finite(scores: Floats, losses: Floats, slopes: Floats) -> None:
    for name, values in (("loss", losses[:, None]), ("derivative", slopes)):
        if len(rows := np.flatnonzero(~np.isfinite(values).all(axis=1))):
            what = "NaN" if np.isnan(values[rows[0]]).any() else "infinite"
            raise InputError(
                f"Your loss function's {name} is {what} at the scores {_row(scores[rows[0]])}. "
                "Scores are not probabilities: they can be negative. Look for a logarithm, a root "
                "or a division that cannot take them."
            )


def _check_points_apart(
    call: LossFunction, scores: Floats, targets: Floats, losses: Floats
) -> None:
    half = len(scores) // 2
    alone = call(scores[:half], targets[:half])[0]
    if not np.allclose(alone, losses[:half], rtol=1e-4, atol=1e-5 * np.abs(losses).max()):
        raise InputError(
            "Your loss function gives a point another loss when other points come with it. Each "
            "row must stand alone: take sums and maxima with axis=1, use no random numbers, and "
            "do not divide by the number of points, since training takes the mean."
        )


def _check_derivative(call: LossFunction, scores: Floats, targets: Floats) -> None:
    """A derivative must lie between the slopes to its left and right, which differ at a kink.

    The first rows are the trial points. A row that overflows proves nothing.
    """
    losses, slopes = call(scores, targets)
    nudges = NUDGE * np.eye(scores.shape[1])
    right = np.column_stack([call(scores + h, targets)[0] - losses for h in nudges]) / NUDGE
    left = np.column_stack([losses - call(scores - h, targets)[0] for h in nudges]) / NUDGE
    measured = (left + right) / 2
    steepest = np.abs(measured).max(axis=1, keepdims=True)
    usual = steepest[:TRIED_POINTS].mean()
    size = np.abs(losses)[:, None] + usual * np.abs(scores).max(axis=1, keepdims=True)
    rounding = 5e-7 * size / NUDGE
    slack = np.abs(right - left) / 2 + TOLERANCE * (steepest + usual / 10) + rounding

    def misses(derivative: Floats) -> Floats:
        return np.nan_to_num(np.abs(derivative - measured) - slack, posinf=0)

    def passes(derivative: Floats, rows: slice = slice(None)) -> bool:
        return bool((misses(derivative)[rows] > 0).any(axis=1).sum() <= FORGIVEN_POINTS)

    if passes(slopes):
        return
    clear = (np.abs(measured) > 5 * slack) & np.isfinite(slopes)
    ratio = float(np.median(slopes[clear] / measured[clear])) if clear.any() else 0
    if ratio and passes(slopes / ratio):
        cause = _wrong_factor(ratio, *scores.shape)
    else:
        wrong = misses(slopes) > 0
        cause = "does not match its loss."
        if not wrong[targets == 0].any():
            cause = "is wrong for the true class's score, and right for the others."
        elif not wrong[targets == 1].any():
            cause = "is right for the true class's score, and wrong for the others."
    if passes(slopes, slice(TRIED_POINTS)):
        cause = "is right at small scores, but not at those that this run reached."
    row = int(misses(slopes).max(axis=1).argmax())
    raise InputError(
        f"Your loss function's derivative {cause} At the scores {_row(scores[row])} with the "
        f"targets {_row(targets[row])} it gives {_row(slopes[row])}, but nudging each score "
        f"changes the loss at the rates {_row(measured[row])}."
    )


def _wrong_factor(ratio: float, n_points: int, n_classes: int) -> str:
    def is_about(factor: float) -> bool:
        return abs(ratio / factor - 1) < TOLERANCE

    if is_about(-1):
        return "has the wrong sign. Return the way uphill: training subtracts it."
    if is_about(1 / n_points):
        return "is divided by the number of points. Leave that out: training takes the mean."
    hints = []
    if is_about(2) or is_about(1 / 2):
        hints.append("a missing 2 or ½")
    if is_about(n_classes) or is_about(1 / n_classes):
        hints.append("a mean over the classes where a sum belongs")
    hint = " or ".join(hints) or "a factor that only one of the two has"
    return f"is {ratio:.3g} times the slope of its loss. Look for {hint}."


def _curvature(call: LossFunction, scores: Floats, targets: Floats) -> float:
    """The most that the derivative changes over a distance of 1, so that a kink counts too."""
    near = scores / 4
    # Each point moves the way that matters most: its true class against another.
    away = (targets - np.roll(targets, 1, axis=1)) / np.sqrt(2)
    ends = [call(near + side * away, targets)[1] for side in (-1, 0, 1)]
    change = np.linalg.norm(np.diff(ends, axis=0), axis=-1)
    most = change[np.isfinite(change)].max(initial=0)
    # A loss that is flat here, or nearly, goes by its slope instead.
    return float(max(most, np.abs(ends[1]).max() / 2)) or 1.0


def _row(values: Floats) -> str:
    return f"[{', '.join(f'{value + 0.0:.3g}' for value in values)}]"
