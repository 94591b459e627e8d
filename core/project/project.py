"""Everything that a link or a project file restores."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args

import numpy as np
import pydantic

from ..data.catalog import Columns, Recipe
from ..data.dataset import Dataset
from ..errors import InputError
from ..learning import newton
from ..learning.features import unsuited
from ..learning.instability import has_chosen_rate
from ..learning.problem import Problem
from ..learning.settings import STRAIGHT, Settings, Step
from ..learning.solvers.minimum import HINGES
from ..learning.strategies import STRATEGIES
from ..learning.trees import leaves
from ..learning.weighting import keeping_weighting
from ..validation import Instance, Validated
from .extent import Box, Extent, fitted_extent
from .options import Calculator, Comparison, View
from .overfitting_options import OverfittingOptions
from .two_class_options import TwoClassOptions

Page = Literal[
    "playground", "data", "step", "compare", "overfitting", "two_classes", "lessons", "lectures"
]
PAGES: tuple[Page, ...] = get_args(Page)


@dataclass(frozen=True)
class Project(Validated):
    """Data, settings, the step on show, and each page's options.

    Links leave out what is at its default, so a default must never change.
    """

    data: Instance[Dataset] = field(default_factory=Recipe().make)
    settings: Instance[Settings] = field(default_factory=lambda: Settings(validation_fraction=0.2))
    step: Step | None = None  # None is the last step, however long the run.
    page: Page = "playground"
    # How the data was made, if it is built in and untouched.
    recipe: Instance[Recipe] | None = field(default_factory=Recipe)
    # The stage's extent while it holds still for drawing. None fits it to the data.
    frame: Extent | None = None
    lesson: Annotated[str, pydantic.Field(max_length=100)] = ""
    view: Instance[View] = field(default_factory=View)
    compare: Instance[Comparison] = field(default_factory=Comparison)
    calculator: Instance[Calculator] = field(default_factory=Calculator)
    overfitting: Instance[OverfittingOptions] = field(default_factory=OverfittingOptions)
    two_classes: Instance[TwoClassOptions] = field(default_factory=TwoClassOptions)

    @property
    def extent(self) -> Box:
        """What the stage spans before zooming, in the data's units.

        Only a plain pair of columns has one of its own. Other data is seen in a plane, which does.
        """
        return self.frame or fitted_extent(
            self.data.points if self.data.is_plain_pair else np.empty((0, 2))
        )

    @property
    def columns(self) -> Columns:
        """The recipe's columns that are in use, as `Recipe.make` takes them."""
        return self.recipe.columns_in(self.data) if self.recipe else None

    def with_options(self, section: str, **changes: Any) -> "Project":
        """A copy with some fields of one section, such as "settings", changed."""
        if section == "settings":
            return self.replace(settings=changed(self.settings, **changes))
        return self.replace(**{section: getattr(self, section).replace(**changes)})

    def sections(self) -> dict[str, Validated]:
        """The settings and every page's options, by name."""
        return {
            name: value
            for name, value in self.as_dict().items()
            if isinstance(value, Validated) and name != "recipe"
        }

    def true_recipe(self) -> Recipe | None:
        """The recipe, if it does make exactly this data."""
        return self.recipe if self.recipe and self.recipe.make(self.columns) == self.data else None

    def panel_settings(self) -> list[Settings]:
        """The full settings of each compared run."""
        shared, classes = self.settings, self.data.n_classes
        panels = (keeping_weighting(shared, panel, classes) for panel in self.compare.panels)
        return [changed(shared, **panel) for panel in panels]


def changed(settings: Settings, **changes: Any) -> Settings:
    """A threshold is left behind if the new loss would read it on another scale.

    >>> [changed(Settings(loss="hinge", threshold=0.2), loss=name).threshold
    ...  for name in ("perceptron", "softmax")]
    [0.2, None]
    """
    new = settings.replace(**changes)
    keeps = "threshold" in changes or (new.loss == "softmax") == (settings.loss == "softmax")
    return new if keeps or new.threshold is None else new.replace(threshold=None)


def saved_values(section: Validated) -> dict[str, Any]:
    values = section.as_dict()
    for name, value in values.items():
        if callable(value):
            raise InputError(
                f"A {name} that is a Python function cannot be saved. Use a built-in one."
            )
    return values


def usable_settings(data: Dataset, settings: Settings) -> tuple[Settings, str]:
    """The settings without any part that no longer fits, and a note if there was one.

    The project keeps that part, so it applies again when the data or the model changes back.
    """
    notes = []
    if reason := unsuited(settings, data):
        settings = settings.replace(**STRAIGHT)
        notes.append(f"{reason} Straight boundaries are in use.")
    if settings.tree is not None and sorted(leaves(settings.tree)) != list(range(data.n_classes)):
        settings = settings.replace(tree=None)
        if "tree" in STRATEGIES[settings.strategy].options:
            notes.append("Your tree has other classes than this data, so the default is in use.")
    if (threshold := settings.threshold) is not None:
        if data.n_classes != 2:
            settings = settings.replace(threshold=None)
            notes.append("Your threshold is for two classes, so it is not in use.")
        elif settings.loss == "softmax" and not 0 < threshold < 1:
            settings = settings.replace(threshold=None)
            notes.append("Your threshold is not a probability between 0 and 1, so 0.5 is in use.")
    start = settings.initial_weights
    if start and Problem(data, settings).shape != (len(start), len(start[0])):
        settings = settings.replace(initial_weights=None)
        notes.append("Your starting weights do not fit this model, so seeded ones are in use.")
    if settings.optimizer == "newton":
        if reason := newton.unsuited(Problem(data, settings)):
            settings = settings.replace(optimizer="automatic")
            notes.append(f"{reason} The automatic optimiser is in use.")
        elif settings.loss in HINGES and has_chosen_rate(settings):
            settings = settings.replace(learning_rate=None, rate_changes=())
            notes.append("Under this loss, Newton's method has no use for your learning rate.")
    return settings, " ".join(notes)
