"""What a layer under Show is. layers.py lists them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core import Run
from core.analysis.planes import Plane
from core.arrays import Ints
from core.progress import Progress
from core.project.extent import Box
from core.project.options import View

from .packing import Json


@dataclass(frozen=True)
class LayerInput:
    run: Run  # With all of its steps.
    steps: Ints  # Those that the scene has of this run.
    rows: Ints  # Of the data: the points that are drawn.
    plane: Plane
    box: Box  # What the lattice spans.
    view: View  # Only the layer's own `choices` are sure to be the user's.
    kind: str  # The scene's.
    progress: Progress

    @property
    def alone(self) -> int | None:
        """The binary classifier that the stage may be showing alone. It needs that choice."""
        problem, chosen = self.run.problem, self.view.classifier
        can_be = problem.strategy.binary and self.kind != "compare"
        if problem.has_one_boundary and self.kind != "step":
            return None
        return chosen if can_be and chosen is not None and chosen < problem.shape[0] else None


@dataclass(frozen=True)
class Layer:
    """One without `numbers` is drawn from what every scene has, and never asks Python."""

    label: str | Callable[[Sequence[Run]], str]
    suits: Callable[[Sequence[Run]], bool] = lambda runs: True
    # Called for each panel's run, only while the layer is on. The browser finds the result in
    # `model.layers[name]`, which is missing until Python has answered. None means nothing to draw.
    numbers: Callable[[LayerInput], Json | None] | None = None
    # At most, for a run with so many points drawn. It counts against the scene's budget.
    bytes_a_step: Callable[[Run, Plane, int], int] = lambda run, plane, drawn: 0
    choices: tuple[str, ...] = ()  # The fields of the view that `numbers` reads.
    # An export cannot ask later, so it carries every layer, but a slow one only if it is on.
    slow: bool = False
    starts_on: bool = False  # Then it is on until `View.layers_off` names it.
