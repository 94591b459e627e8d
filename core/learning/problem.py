"""A dataset and settings made ready for training: the split, encoding, features and code."""

import re
from copy import copy
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints
from ..data.dataset import Dataset, require_dataset
from ..data.frames import cells_by_name
from ..data.splits import held_out_rows
from ..errors import InputError
from . import blocks
from .encoding import Encoding
from .features import FeatureMap, unsuited
from .losses import LOSSES, Loss, probabilities
from .moments import Whitening, whitening
from .objective import Objective, balanced_class_weights, balanced_weights
from .optimizers import OPTIMIZERS
from .own_loss import own_loss
from .penalties import l1_penalty, l2_penalty
from .settings import Settings
from .strategies import STRATEGIES
from .trees import Tree, default_tree, leaves
from .weighting import weighting

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def optimizer_in_use(settings: Settings) -> str:
    """The name of the optimiser that takes the steps on two columns, which is never "automatic".

    >>> [optimizer_in_use(Settings(optimizer="automatic", degree=d)) for d in (1, 2)]
    ['plain', 'whitened']
    """
    is_linear = not callable(settings.basis) and FeatureMap(np.zeros((1, 2)), settings).is_linear
    return _optimizer_for(settings, is_linear)


def _optimizer_for(settings: Settings, is_linear: bool) -> str:
    if not (choices := OPTIMIZERS[settings.optimizer].chooses):
        return settings.optimizer
    straight, curved = choices
    return straight if is_linear else curved


def _lengths(weights: Floats) -> Floats:
    """(..., 1): each row's length without its bias, and never quite zero."""
    return np.maximum(np.hypot.reduce(weights[..., 1:], axis=-1, keepdims=True, initial=0), 1e-25)


class Problem:
    """Knows how to score and classify with any weights, and nothing of how they are found."""

    def __init__(self, data: Dataset, settings: Settings) -> None:
        if not len(require_dataset(data)):
            raise InputError("There are no points to learn from yet.")
        if data.n_classes < 2:
            raise InputError("A classifier needs at least two classes, and this data has one.")
        if reason := unsuited(settings, data):
            raise InputError(f"{reason} Use the polynomial basis of degree 1, or fewer columns.")
        self.data, self.settings = data, settings
        self.strategy = STRATEGIES[settings.strategy]
        self.held_out = held_out_rows(
            data, settings.validation_fraction, settings.seed, settings.split
        )
        # Rows of the data, sorted by class as the objectives need them.
        by_class = np.argsort(data.labels, kind="stable")
        self.training_rows = by_class[~self.held_out[by_class]]
        self.validation_rows = by_class[self.held_out[by_class]]
        self.encoding = Encoding(data, self.training_rows)
        numbers = self.numbers(self.training_rows)
        self.features = FeatureMap(numbers, settings, self.encoding.category_groups)
        is_linear = not callable(settings.basis) and self.features.is_linear
        self.optimizer = OPTIMIZERS[_optimizer_for(settings, is_linear)]
        self.tree = self._tree() if "tree" in self.strategy.options else None
        self.code = self.strategy.code(data.n_classes, self.tree or 0)
        self.check_threshold()

    def check_threshold(self) -> None:
        if (threshold := self.settings.threshold) is None:
            return
        if not self.has_one_boundary:
            raise InputError(
                f"A threshold is for two classes, and this data has {self.data.n_classes}."
            )
        if self.has_probabilities and not 0 < threshold < 1:
            raise InputError(
                f"The threshold cannot be {threshold:g}: under the logistic loss it is a "
                "probability, so it should be between 0 and 1."
            )

    def _tree(self) -> Tree:
        tree, data, rows = self.settings.tree, self.data, self.training_rows
        if tree is None:
            points = self.features.standardized(self.numbers(rows))
            return default_tree(points, data.labels[rows], data.n_classes)
        if sorted(leaves(tree)) != list(range(data.n_classes)):
            raise InputError(
                f"The tree must hold each class from 0 to {data.n_classes - 1} exactly once. "
                "Correct it, or leave it out for the default tree."
            )
        return tree

    @property
    def shape(self) -> tuple[int, int]:
        """Of the weights: (classifiers, features)."""
        return self.code.shape[1], len(self.features.names)

    @cached_property
    def loss(self) -> Loss:
        loss = self.settings.loss
        if isinstance(loss, str):
            return LOSSES[loss]
        return own_loss(loss, self.data.n_classes, self.strategy.binary)

    @property
    def loss_label(self) -> str:
        return self.loss.label_for(self.strategy.is_binary_for(self.data.n_classes))

    @cached_property
    def classifier_names(self) -> tuple[str, ...]:
        names = self.data.class_names
        if not self.strategy.binary:
            return names
        if not self.strategy.votes:
            return tuple(f"{name} vs the rest" for name in names)
        return tuple(
            " vs ".join(", ".join(names[k] for k in np.flatnonzero(column == t)) for t in (1, -1))
            for column in self.code.T
        )

    @cached_property
    def feature_names(self) -> tuple[str, ...]:
        """The features in the user's words: "1", "hue", "hue²", "hue × Sex is female"."""
        names = self.encoding.names

        def in_words(factor: str) -> str:
            if not (found := re.fullmatch(r"x(\d+)(?:\^(\d+))?", factor)):
                return factor
            return names[int(found[1]) - 1] + (found[2] or "").translate(_SUPERSCRIPTS)

        return tuple(" × ".join(map(in_words, name.split())) for name in self.features.names)

    def numbers(self, rows: Ints | None = None) -> Floats:
        """(rows, terms): some rows of the data, or all, encoded. `features` takes these."""
        return self.encoding(self.data.points if rows is None else self.data.points[rows])

    def points(self, rows: Ints) -> tuple[Floats, Ints]:
        """The features and labels of some rows of the data."""
        with np.errstate(over="ignore", invalid="ignore"):
            features = self.features(self.numbers(rows))
        if not -1e150 < features.min(initial=0) <= features.max(initial=0) < 1e150:
            raise InputError(
                "Some features are too large or undefined. Switch standardising on, lower the "
                "degree, or check the basis function."
            )
        return features, self.data.labels[rows]

    @cached_property
    def class_weights(self) -> Floats:
        """(classes, classifiers): the weight of one point of a class, or 0 if it is never seen."""
        counts = np.bincount(self.data.labels[self.training_rows], minlength=len(self.code))
        seen = np.abs(self.code) if self.strategy.binary else np.ones_like(self.code)
        match weighting(self.settings):
            case "classes":
                return seen * balanced_class_weights(counts)[:, None]
            case "sides":
                return balanced_weights(self.code, counts)
        return seen

    def objective(self) -> Objective:
        """The data term over the training points."""
        features, labels = self.points(self.training_rows)
        binary, mean = self.strategy.binary, self.settings.reduction == "mean"
        weights = self.class_weights
        rows = self.features.category_rows
        return Objective(self.loss, self.code, binary, weights, mean, features, labels, rows)

    def narrowed_to(self, rows: Ints) -> "Problem":
        """The same features and objective, estimated from some of the training rows, in order."""
        narrow = copy(self)
        narrow.training_rows, narrow.validation_rows = rows.astype(np.intp), np.empty(0, np.intp)
        scale = len(self.training_rows) / len(rows) if self.settings.reduction == "sum" else 1
        narrow.class_weights = scale * self.class_weights
        vars(narrow).pop("whitening", None)
        return narrow

    @cached_property
    def whitening(self) -> Whitening:
        """Over all of the training points, whatever the batch."""
        return whitening(self.objective(), self.settings.l2)

    def penalty(self, weights: Floats) -> Floats:
        """(..., objectives)"""
        rows = np.zeros(weights.shape[:-1])
        for penalty, strength in ((l2_penalty, self.settings.l2), (l1_penalty, self.settings.l1)):
            if strength:  # Weights too large to square must not spoil a run that has no penalty.
                rows += penalty(weights, strength)
        return rows if self.strategy.binary else rows.sum(axis=-1, keepdims=True)

    @cached_property
    def contenders(self) -> Bools:
        """The classes that a place can be given to: those with points.

        A calculation by hand, which sets weights for all classes and has points of one, keeps all.
        """
        filled = self.data.counts > 0
        by_hand = self.settings.initial_weights is not None and filled.sum() == 1
        return filled | by_hand

    @cached_property
    def deciding_code(self) -> Floats:
        """The code, with zeros for each other class and each classifier that is only about one."""
        code = self.code * self.contenders[:, None]
        decides = (code > 0).any(axis=0)
        if self.strategy.votes:
            decides &= (code < 0).any(axis=0)
        return code * decides

    @property
    def by_distance(self) -> bool:
        return "confidence" in self.strategy.options and self.settings.confidence == "distance"

    def deciding_weights(self, weights: Floats) -> Floats:
        """The weights scaled for the chosen confidence, with the threshold taken into the biases.

        A row of zero length is very far away.
        """
        scaled = weights / _lengths(weights) if self.by_distance else weights
        if self.cut:
            scaled = scaled.copy()
            scaled[..., 0] += self.cut * self.bias_per_cut(weights)
        return scaled

    @property
    def cut(self) -> float:
        """The threshold as a score of `boundary`. The second class wins above it."""
        threshold = self.settings.threshold
        return 0.0 if threshold is None else float(self.cut_at(threshold))

    def cut_at(self, thresholds: ArrayLike) -> Floats:
        """A probability becomes its log-odds, and a score stays as it is."""
        t = np.asarray(thresholds, dtype=float)
        return np.log(t / (1 - t)) if self.has_probabilities else t

    def bias_per_cut(self, weights: Floats) -> Floats:
        """(..., classifiers): how the deciding biases change when the cut rises by 1."""
        if self.strategy.votes:
            return np.broadcast_to(-self.code[1], weights.shape[:-1])
        if self.by_distance:
            gap = (1 / _lengths(weights)).sum(axis=-2)
        else:
            gap = np.full((*weights.shape[:-2], 1), 2 if self.strategy.binary else 1)
        return gap * [0.5, -0.5]

    @property
    def has_one_boundary(self) -> bool:
        return self.data.n_classes == 2

    def boundary(self, weights: Floats) -> Floats:
        """(..., features): for two classes, the one row of weights of the second against the first.

        The second class wins where this row's score is above 0. Under the logistic loss that
        score is its log-odds, and under the hinge its margins are where the score is +1 and -1.
        """
        if not self.has_one_boundary:
            raise InputError(
                f"Only two classes have a single score, and this data has {self.data.n_classes}. "
                "Use run.scores, which has a column for each classifier."
            )
        if self.strategy.votes:  # One classifier, which may have either class on its + side.
            return self.code[1, 0] * weights[..., 0, :]
        first, second = weights[..., 0, :], weights[..., 1, :]
        if not self.strategy.binary:
            return second - first
        # One-vs-all learns the same boundary twice, from its two sides. This is the mean of both.
        if not self.by_distance:
            return (second - first) / 2
        share = _lengths(first) / (_lengths(first) + _lengths(second))
        return share * second - (1 - share) * first

    def classify(self, weights: Floats, features: Floats) -> Ints:
        """(..., points) classes, for one set of weights or a stack."""
        return self.decide(self.deciding_weights(weights), features)

    def decide(self, weights: Floats, features: Floats) -> Ints:
        """The same, for weights that `deciding_weights` has already scaled."""
        columns = np.flatnonzero(self.deciding_code.any(axis=0))
        return blocks.classify(self._decode, weights[..., columns, :], features)

    def winners(self, scores: Floats) -> Ints:
        """(..., points) classes, from the scores (..., classifiers, points) of such weights."""
        return self._decode(scores[..., self.deciding_code.any(axis=0), :])

    def _decode(self, scores: Floats) -> Ints:
        """For the scores of only those classifiers that take part."""
        if self.contenders.all():
            return self.strategy.decoder(self.code, scores)
        classes = np.flatnonzero(self.contenders)
        code = self.code[np.ix_(classes, self.deciding_code.any(axis=0))]
        return classes[self.strategy.decoder(code, scores)]

    @property
    def has_probabilities(self) -> bool:
        is_one_model = self.has_one_boundary or not self.strategy.binary
        return self.loss.mechanism == "probabilities" and is_one_model

    def probabilities(self, weights: Floats, features: Floats) -> Floats:
        """(..., classes, points), for one set of weights or a stack. Only contenders have any."""
        if self.strategy.binary:  # The logistic function of s is the softmax of (0, s).
            second = self.boundary(weights)
            weights = np.stack([np.zeros_like(second), second], axis=-2)
        scores = weights @ features
        return probabilities(np.where(self.contenders[:, None], scores, -np.finfo(float).max / 4))

    def cells_at(self, points: ArrayLike) -> Floats:
        """New rows as cells like the data's. A point of a plane needs both of its coordinates."""
        data = self.data
        return cells_by_name(points, data.axis_names, data.categories, not data.is_plain_pair)

    def features_at(self, points: ArrayLike) -> Floats:
        """For points in the data's own units. A data frame's columns are found by name."""
        return self.features(self.encoding(self.cells_at(points)))

    def predict(self, weights: Floats, points: ArrayLike) -> Ints:
        """Class indices for points in the data's own units."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self.classify(weights, self.features_at(points))
