"""Everything that decides a run, apart from the data. Each setting is described here, once."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BeforeValidator

from ..arrays import Floats
from ..controls import Buttons, Control, Menu, Number, Slider, Stops, Switch
from ..data.splits import BY_ROW, TOGETHER
from ..limits import MAX_SEED, MAX_STEPS
from ..validation import Finite, Validated, controls, marks
from .bases import BASES, Basis
from .losses import LOSSES
from .optimizers import OPTIMIZERS, Optimizer
from .own_loss import LossFunction
from .scopes import GROUPS, TABLES, Scope
from .strategies import STRATEGIES
from .trees import as_tree

STRAIGHT: dict[str, Any] = {"basis": "polynomial", "degree": 1, "terms_off": ()}
_PENALTIES = (0.0, 1e-5, 1e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)


def _rectangular(rows: tuple[tuple[float, ...], ...]) -> tuple[tuple[float, ...], ...]:
    if len({len(row) for row in rows}) != 1:
        raise ValueError("it should be a matrix whose rows all have the same length")
    return rows


def _listed(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray) else value


Step = Annotated[int, Number("The step", low=0, high=MAX_STEPS)]
_LOSS_MENU = Menu("Loss", entries=LOSSES)
LossName = Annotated[str, _LOSS_MENU]
Weights = Annotated[
    tuple[Annotated[tuple[Finite, ...], BeforeValidator(_listed)], ...],
    AfterValidator(_rectangular),
]


@dataclass(frozen=True)
class Settings(Validated):
    """Immutable, hashable and checked. docs/api.md lists the fields.

    A field's annotation holds its type, its control and its scope. docs/extending.md adds one.
    Links leave out the fields that are at their default, so a default must never change.
    """

    strategy: Annotated[str, Menu("Strategy", entries=STRATEGIES), Scope("Model")] = "joint"
    loss: Annotated[str | LossFunction, _LOSS_MENU, Scope("Model")] = "softmax"
    steps: Annotated[
        int,
        Number("Steps", "One step is one update.", low=0, high=MAX_STEPS, step=100),
        Scope("Training", position=1, descent_only=True),
    ] = 300
    seed: Annotated[
        int,
        Number(
            "Training seed",
            "Decides the split, the starting weights and the order of the batches.",
            low=0,
            high=MAX_SEED,
            step=1,
        ),
        Scope("Validation", position=2),
    ] = 0
    learning_rate: Annotated[
        Finite | None,
        Number(
            "Learning rate",
            "How far each step goes. Empty means a stable rate worked out from the data.",
            positive=True,
            blank="Automatic",
        ),
        Scope("Training", position=2, descent_only=True),
    ] = None
    batch_size: Annotated[
        int | None,
        Stops(
            "Batch size",
            "How many points each step learns from. Fewer make quicker but noisier steps.",
            low=1,
            high=10**9,
            stops=(1, 2, 4, 8, 16, 32, 64, 128),
            blank="All",
        ),
        Scope(
            "Training",
            position=4,
            when=lambda settings: not OPTIMIZERS[settings.optimizer].second_order,
            descent_only=True,
        ),
    ] = None
    reduction: Annotated[
        str,
        Buttons(
            "Combine losses by",
            "A sum grows with the number of points, so it needs a smaller rate.",
            choices={"mean": "mean", "sum": "sum"},
        ),
        Scope("Training"),
    ] = "mean"
    l2: Annotated[
        Finite,
        Stops(
            "L2 penalty λ",
            "Keeps every weight small, which smooths the boundaries.",
            low=0,
            stops=_PENALTIES,
        ),
        Scope("Penalties"),
    ] = 0.0
    degree: Annotated[
        int,
        Slider(
            "Degree", "1 gives straight boundaries; higher degrees can bend more.", low=1, high=10
        ),
        Scope("Features", position=2, option_of="basis"),
    ] = 1
    standardize: Annotated[
        bool,
        Switch("Standardise", "Gives each axis mean 0 and spread 1, so that units do not matter."),
        Scope("Features", position=4),
    ] = True
    balance: Annotated[
        bool,
        Switch(
            "Balance sides",
            "Balancing the sides does that within each binary classifier's own problem.",
        ),
        Scope("Model", position=100, option_of="strategy"),
    ] = True
    confidence: Annotated[
        str,
        Buttons(
            "Confidence",
            "Compare the classifiers by distance from their boundaries, or by raw score.",
            choices={"distance": "distance", "score": "score"},
        ),
        Scope("Strategy options", option_of="strategy"),
    ] = "distance"
    validation_fraction: Annotated[
        Finite,
        Slider(
            "Held out for validation",
            "Hollow points. The model never learns from them, so they show how it generalises.",
            low=0.0,
            high=0.9,
            step=0.05,
            percent=True,
        ),
        Scope("Validation", position=1),
    ] = 0.0
    initial_weights: Annotated[
        Weights | None,
        Control("The starting weights", "Left out, they are small and seeded."),
        Scope("Training", descent_only=True),
    ] = None
    tree: Annotated[
        Annotated[Any, AfterValidator(as_tree)] | None,
        Control("The tree", "Click a class to move it across. Each side keeps at least one."),
        Scope("Strategy options", option_of="strategy"),
    ] = None
    l1: Annotated[
        Finite,
        Stops(
            "L1 penalty",
            "Pushes the least useful weights to exactly zero.",
            low=0,
            stops=_PENALTIES,
        ),
        Scope("Penalties"),
    ] = 0.0
    optimizer: Annotated[
        str, Menu("Optimiser", entries=OPTIMIZERS), Scope("Training", position=5, descent_only=True)
    ] = "plain"
    momentum: Annotated[
        Finite,
        Slider(
            "Momentum β",
            "The share of the last step that carries over.",
            low=0.0,
            high=0.99,
            step=0.01,
        ),
        Scope("Training", position=6, option_of="optimizer", descent_only=True),
    ] = 0.9
    rate_changes: Annotated[
        tuple[tuple[Step, Annotated[Finite, Number("The new rate", positive=True)]], ...],
        AfterValidator(lambda changes: tuple(sorted(dict(changes).items()))),
        Control(
            "Rate changes",
            "Pause anywhere and change the rate: the steps before stay as they are. "
            "At the last step, it applies when you train further.",
        ),
        Scope("Training", position=3, descent_only=True),
    ] = ()
    basis: Annotated[
        str | Callable[[Floats], Any], Menu("Basis", entries=BASES), Scope("Features", position=1)
    ] = "polynomial"
    terms_off: Annotated[
        tuple[str, ...],
        Control("Terms", "Click a term to switch it off or on. The constant 1 always stays."),
        Scope("Features", position=3),
    ] = ()
    centres: Annotated[
        int,
        Slider("Bumps along each side", "More bumps can follow finer detail.", low=2, high=8),
        Scope("Features", position=2, option_of="basis"),
    ] = 4
    width: Annotated[
        Finite,
        Slider("Bump width", "As a share of the gap between bumps.", low=0.25, high=3.0, step=0.05),
        Scope("Features", position=2, option_of="basis"),
    ] = 0.75
    frequency: Annotated[
        int,
        Slider("Highest frequency", "Faster waves can follow finer detail.", low=1, high=5),
        Scope("Features", position=2, option_of="basis"),
    ] = 2
    class_weights: Annotated[
        str | None,
        Buttons(
            "Class weights",
            "Balancing makes a rare class count as much as a common one, by weighting its points.",
            choices={"balanced": "Balance classes"},
        ),
        Scope("Model"),
    ] = None
    threshold: Annotated[
        Finite | None,
        Number(
            "Threshold",
            "The second of two classes wins where its probability is above this. Under a loss "
            "that gives no probabilities, it wins where its score is.",
            blank="Usual",
        ),
        Scope("Model"),
    ] = None
    split: Annotated[
        str,
        Buttons(
            "Hold out",
            "Copies of a row, and the rows of one subject, belong on one side of the split. "
            "Holding out single rows parts them, which flatters the score.",
            choices={TOGETHER: "whole groups", BY_ROW: "single rows"},
        ),
        Scope("Validation", position=3),
    ] = TOGETHER


def _declared_scopes() -> dict[str, Scope]:
    """Each setting's scope. This module does not load if a setting is only half described."""
    scopes, described = marks(Settings, Scope), controls(Settings)
    for name in (field.name for field in fields(Settings)):
        if name not in described:
            raise TypeError(f"Settings.{name} needs a control, such as Slider, in its annotation.")
        if name not in scopes:
            raise TypeError(f"Settings.{name} needs a Scope in its annotation.")
        if chooser := scopes[name].option_of:
            entries = TABLES[chooser].values()
            if not any(name in entry.options for entry in entries):
                raise TypeError(f"No {chooser} names Settings.{name} among its options.")
    return scopes


SCOPES = _declared_scopes()


def in_group(group: str) -> tuple[str, ...]:
    """All of a group's settings, in order, whether or not they apply just now."""
    names = [name for name, scope in SCOPES.items() if scope.group == group]
    return tuple(sorted(names, key=lambda name: SCOPES[name].position))


def option_values(settings: Settings, entry: Basis | Optimizer) -> dict[str, Any]:
    """The settings that an entry's functions take as keywords."""
    return {name: getattr(settings, name) for name in entry.options}


# The settings in the bar. The rest are under More settings.
AT_HAND = ("strategy", "loss", "degree", "learning_rate")


def offered(settings: Settings) -> dict[str, tuple[str, ...]]:
    """The settings that now have an effect, in the groups and the order in which to show them.

    >>> offered(Settings(basis="fourier"))["Features"]
    ('basis', 'frequency', 'terms_off', 'standardize')
    """
    groups = {
        group: tuple(name for name in in_group(group) if SCOPES[name].applies(name, settings))
        for group in GROUPS
    }
    return {group: names for group, names in groups.items() if names}
