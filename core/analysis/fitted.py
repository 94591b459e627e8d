"""Another library's fitted classifier, asked about places in the terms of a dataset."""

from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..data.dataset import Dataset
from ..data.labelling import class_name
from ..errors import InputError
from ..phrases import listed, quoted

_PLACES_AT_ONCE = 10_000


class Fitted:
    """Anything with scikit-learn's `predict` and `classes_`. Only `predict` decides a class.

    `data` is the given data, with any further classes that the classifier knows.
    """

    def __init__(self, classifier: Any, data: Dataset) -> None:
        self._classifier, self._axes = classifier, data.axis_names
        self.name = _name(classifier)
        if not len(data):
            raise InputError("There are no points to show the classifier with.")
        if (labels := getattr(classifier, "classes_", None)) is None:
            raise InputError(
                f"This {self.name} has no classes_, so it is not fitted or is not a classifier. "
                "Call its fit(points, labels) first."
            )
        if (features := getattr(classifier, "n_features_in_", 2)) != 2:
            raise InputError(
                f"This {self.name} was fitted to {features} features, and the stage has two. "
                "Fit it to data.points; a pipeline can make more features of those."
            )
        if np.ndim(labels[0]) or (answers := self._ask("predict", data.points)).ndim != 1:
            raise InputError(f"This {self.name} gives several labels a point. Fit it to one.")
        self._labels = np.asarray(labels)
        names = _class_names(self._labels, self._positions(answers), data)
        known = tuple(dict.fromkeys([*data.class_names, *names]))
        self.data = Dataset(data.points, data.labels, known, data.axis_names)
        self._classes = np.array([known.index(name) for name in names])

    def predict(self, places: Floats) -> Ints:
        """Indices of the data's classes."""
        return self._classes[self._positions(self._ask("predict", places))]

    @cached_property
    def predictions(self) -> Ints:
        return self.predict(self.data.points)

    @property
    def accuracy(self) -> float:
        return float((self.predictions == self.data.labels).mean())

    def leads(self, places: Floats, predicted: Ints) -> Floats | None:
        """How far the best score is above the next, where the classifier has a score a class.

        The logarithms of probabilities count as scores, as they are under softmax.
        """
        if hasattr(self._classifier, "predict_proba"):
            scores = np.log(np.maximum(self._ask("predict_proba", places), 1e-12))
        elif hasattr(self._classifier, "decision_function"):
            scores = self._ask("decision_function", places)
        else:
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
            return np.concatenate([np.asarray(ask(self._as_fitted(part))) for part in parts])
        except Exception as error:
            raise InputError(
                f"This {self.name} could not classify places across the stage: its {method} "
                f"raised {type(error).__name__}: {error}"
            ) from error

    def _as_fitted(self, places: Floats) -> Any:
        """A classifier that was fitted to a data frame wants its columns, in their order."""
        if (columns := getattr(self._classifier, "feature_names_in_", None)) is None:
            return places
        import pandas as pd

        swapped = tuple(columns) == self._axes[::-1] != self._axes
        return pd.DataFrame(places[:, ::-1] if swapped else places, columns=columns)

    def _positions(self, answers: Any) -> Ints:
        """In `classes_`."""
        matches = answers[:, None] == self._labels
        if not matches.any(axis=1).all():
            raise InputError(f"This {self.name} predicts labels that are not in its classes_.")
        return matches.argmax(axis=1)


def _class_names(labels: Any, predicted: Ints, data: Dataset) -> list[str]:
    """What each label stands for: it is a class's name, or its index as in `data.labels`.

    Where both could be, as with classes named 1, 2 and 3, the better fit to the data tells.
    """
    texts = [class_name(label) for label in labels]
    by_index = {str(k): name for k, name in enumerate(data.class_names)}
    readings = [texts] if set(texts) & set(data.class_names) else []
    if set(texts) <= set(by_index):
        readings.append([by_index[text] for text in texts])
    if not readings:
        raise InputError(
            f"The classifier's classes are {listed([quoted(text) for text in texts])}, but the "
            f"data's are {listed([quoted(name) for name in data.class_names])}. Fit it to "
            "data.labels, or make the data with Dataset.from_arrays from the labels it learned."
        )
    true = np.array(data.class_names)[data.labels]
    return max(readings, key=lambda names: (np.array(names)[predicted] == true).sum())


def _name(classifier: Any) -> str:
    """A pipeline goes by its last step."""
    steps = getattr(classifier, "steps", None)
    return _name(steps[-1][1]) if isinstance(steps, list) else type(classifier).__name__
