"""Another library's fitted classifier, asked about places in the terms of a dataset."""

import warnings
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..data.dataset import Dataset, require_two_columns
from ..data.frames import positions
from ..data.labelling import class_name
from ..errors import InputError
from . import label_reading
from .answers import NO_ANSWER, answers

_PLACES_AT_ONCE = 10_000


class Fitted:
    """Anything with scikit-learn's `predict` and `classes_`. Only `predict` decides a class.

    `data` is the given data, with any further classes that the classifier knows. `classes` says
    what its labels stand for; without it, `note` says how they were read if that was a guess.
    """

    def __init__(self, classifier: Any, data: Dataset, classes: Any = None) -> None:
        self._classifier = classifier
        self.name = _name(classifier)
        require_two_columns(data, "Showing a fitted classifier")
        if not len(data):
            raise InputError("There are no points to show the classifier with.")
        if (labels := getattr(classifier, "classes_", None)) is None or not len(labels):
            raise InputError(
                f"This {self.name} has no classes_, so it is not fitted or is not a classifier. "
                "Call its fit(points, labels) first."
            )
        columns = _column_names(classifier)
        if (features := len(columns) or getattr(classifier, "n_features_in_", 2)) != 2:
            raise InputError(
                f"This {self.name} was fitted to {features} features, and the stage has two. "
                "Fit it to data.points; a pipeline can make more features of those."
            )
        if np.ndim(labels[0]):
            raise self._several_labels()
        columns_as = f"This {self.name}'s features"
        self._axes = positions(columns, data.axis_names, columns_as, "the data's axes") or [0, 1]
        self._labels = [class_name(label) for label in labels]
        predicted = self._positions(data.points)
        if (predicted == NO_ANSWER).any():
            raise InputError(f"This {self.name} predicts labels that are not in its classes_.")

        if classes is None:
            names = label_reading.guessed_names(self._labels, data)
        else:
            names = label_reading.given_names(self._labels, classes, data)
        known = tuple(dict.fromkeys([*data.class_names, *names]))
        self.data = Dataset(data.points, data.labels, known, data.axis_names)
        self._classes = np.array([known.index(name) for name in names])
        self.predictions = self._classes[predicted]
        self.note = self._guess(names, predicted) if classes is None else ""

    def _guess(self, names: list[str], predicted: Ints) -> str:
        """How the labels were read, unless that is certain. It warns if the points disagree."""
        reading = label_reading.in_words(self._labels, names)
        if doubt := label_reading.doubt(self._labels, names, predicted, self.data):
            warnings.warn(f"{reading} {doubt}", stacklevel=4)
            return f"{reading} {doubt}"
        return "" if label_reading.is_certain(self._labels, names, self.data) else reading

    def predict(self, places: Floats) -> Ints:
        """Indices of the data's classes, or `NO_ANSWER`."""
        found = answers(self._positions, places, self.data.points)
        return np.where(found == NO_ANSWER, NO_ANSWER, self._classes[found])

    @property
    def accuracy(self) -> float:
        return float((self.predictions == self.data.labels).mean())

    def leads(self, places: Floats, predicted: Ints) -> Floats | None:
        """How far the best score is above the next, where the classifier has a score a class.

        The logarithms of probabilities count as scores, as they are under softmax.
        """
        try:
            if hasattr(self._classifier, "predict_proba"):
                scores = np.log(np.maximum(self._ask("predict_proba", places), 1e-12))
            else:
                scores = self._ask("decision_function", places)
        except InputError:  # It has no scores, and its regions need none.
            return None
        if scores.ndim == 1:
            return np.abs(scores)
        # An SVC can give a score for each pair of classes, and three classes have three pairs.
        agrees = self._classes.take(scores.argmax(axis=1), mode="clip") == predicted
        if not 1 < scores.shape[1] == len(self._labels) or agrees.mean() < 0.9:
            return None
        second, first = np.sort(scores, axis=1)[:, -2:].T
        return first - second

    def _ask(self, method: str, places: Floats) -> Any:
        parts = np.array_split(places, 1 + len(places) // _PLACES_AT_ONCE)
        try:
            ask = getattr(self._classifier, method)
            with np.errstate(all="ignore"):  # The stage may reach where a logarithm is undefined.
                return np.concatenate([np.asarray(ask(self._as_fitted(part))) for part in parts])
        except Exception as error:
            raise InputError(
                f"This {self.name} could not classify these points: its {method} "
                f"raised {type(error).__name__}: {error}"
            ) from error

    def _as_fitted(self, places: Floats) -> Any:
        """The columns in the order that it learned, as a data frame if it checks their names."""
        if (columns := getattr(self._classifier, "feature_names_in_", None)) is None:
            return places[:, self._axes]
        import pandas as pd

        return pd.DataFrame(places[:, self._axes], columns=columns)

    def _positions(self, places: Floats) -> Ints:
        """Of the predicted labels in `classes_`, or `NO_ANSWER` for one that is not there."""
        predicted = self._ask("predict", places)
        if predicted.size != len(places):  # CatBoost's shape is (places, 1).
            raise self._several_labels()
        labels, known = predicted.ravel().tolist(), {text: k for k, text in enumerate(self._labels)}
        position = {label: known.get(class_name(label), NO_ANSWER) for label in set(labels)}
        return np.array([position[label] for label in labels])

    def _several_labels(self) -> InputError:
        return InputError(f"This {self.name} gives several labels a point. Fit it to one.")


def _column_names(classifier: Any) -> list[str]:
    """As scikit-learn, CatBoost or LightGBM keeps them, inside a search or a pipeline too."""
    for attribute in ("feature_names_in_", "feature_names_", "feature_name_"):
        if (names := getattr(classifier, attribute, None)) is not None:
            return list(names)
    if isinstance(steps := getattr(classifier, "steps", None), list):
        return _column_names(steps[0][1])
    inner = getattr(classifier, "best_estimator_", None)
    return [] if inner is None else _column_names(inner)


def _name(classifier: Any) -> str:
    """A pipeline goes by its last step."""
    steps = getattr(classifier, "steps", None)
    return _name(steps[-1][1]) if isinstance(steps, list) else type(classifier).__name__
