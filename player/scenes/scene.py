"""What the player is sent. web/types.js describes each part. Every number comes from `core`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from core import Dataset, Project, Run
from core.analysis import predictions
from core.analysis.commentary import commentary
from core.analysis.diagnosis import diagnose
from core.analysis.pace import automatic_pace
from core.arrays import Ints
from core.data.editing import spare_classes
from core.data.sampling import stratified_sample
from core.learning.problem import Problem
from core.learning.training import most_steps
from core.progress import Progress, part_of
from core.project.extent import Box, zoomed
from core.project.options import View

from .. import palette
from ..notation import model_name
from . import explorations, insets
from .lattice import lattice_bytes, paint
from .outcome import Outcome
from .packing import Json, pack
from .thinning import bytes_a_step, kept_steps, thinned

# More points than this hide each other. All of them still train and count.
MOST_DRAWN = 5000
# For a scene's models. An export has to fit in a mail, and Step by step sends one for each step.
MOST_BYTES, MOST_EXPORTED_BYTES, MOST_STEPPING_BYTES = 16_000_000, 8_000_000, 4_000_000
NEIGHBOURS = 20  # Step by step has every step this near to the one on show.
SPARE_CLASSES = 6  # So many can be added before Python has answered.
_TABS = "classifiers", "probe", "confusion", "weights"

Kind = Literal["playground", "step", "start", "compare", "still"]


@dataclass(frozen=True)
class Scene:
    kind: Kind
    data: Dataset
    extent: Box
    view: View
    outcomes: Sequence[Outcome]
    titles: Sequence[tuple[str, str]] = (("", ""),)  # What differs, and what is shared.
    explained: int | None = None
    every_tab: bool = False  # For the export, which cannot ask for more later.
    step: int | None = None  # The one on show, which is never thinned out.
    in_lesson: bool = False  # Its boundaries may be too straight on purpose.

    @classmethod
    def of(cls, project: Project, kind: Kind, outcomes: Sequence[Outcome], **more: Any) -> Self:
        place = project.data, project.extent, project.view, outcomes
        return cls(kind, *place, step=project.step, in_lesson=bool(project.lesson), **more)

    @property
    def runs(self) -> list[Run]:
        return [run for run, _ in self.outcomes if run]

    @cached_property
    def steps(self) -> Ints:
        """Those that are sent."""
        budget = MOST_EXPORTED_BYTES if self.every_tab else MOST_BYTES
        wanted = [] if self.step is None else [self.step]
        if self.kind == "step" and self.runs:
            budget, now = MOST_STEPPING_BYTES, min([*wanted, self.runs[0].steps])
            wanted = list(range(now - NEIGHBOURS, now + NEIGHBOURS + 1))
        tabs = _TABS if self.every_tab else (self.view.tab,)
        probed = ("probe",) if self.kind == "compare" and self.view.probe else ()
        shown = (*tabs, self.view.explore) if self.kind == "playground" else probed
        each = sum(bytes_a_step(run, min(len(self.data), MOST_DRAWN), shown) for run in self.runs)
        budget -= sum(lattice_bytes(run) for run in self.runs)
        return kept_steps(self.runs, budget // max(each, 1), wanted)

    @property
    def identity(self) -> tuple[Hashable, ...]:
        """Equal for scenes that pack to the same bytes, and cheap, so that hosts can cache them."""
        view = self.view
        needed = view.zoom, view.tab, view.probe, view.pair, explorations.needed(view)
        # A solver's weights do not follow from the settings, so the last weights are part of a run.
        runs = tuple(
            (notice, run and (run.settings, run.weights[-1].tobytes()))
            for run, notice in self.outcomes
        )
        rest = self.kind, self.extent, tuple(self.titles), self.explained, self.every_tab
        steps = hash(self.steps.tobytes())
        return self.data.fingerprint, needed, runs, steps, self.in_lesson, *rest

    def packed(self, progress: Progress) -> bytes:
        return pack(self.contents(progress))

    def contents(self, progress: Progress) -> Json:
        data, last = self.data, len(self.steps) - 1
        panels = [run and thinned(run, self.steps) for run, _ in self.outcomes]
        runs, rows = list(filter(None, panels)), stratified_sample(data.labels, MOST_DRAWN)
        held_out = runs[0].problem.held_out if runs else np.zeros(len(data))
        box, count = zoomed(self.extent, self.view.zoom), len(self.outcomes)
        models = [
            _model(run, box, rows, part_of(progress, i / count, (i + 1) / count)) if run else None
            for i, run in enumerate(panels)
        ]
        layers, zones = _layers(runs) if runs and self.kind != "still" else ({}, [])
        at_home = self.kind == "playground" and runs
        return {
            "kind": self.kind,
            "fingerprint": data.fingerprint,
            "classes": _classes(data),
            "spareClasses": [_class(*new, 0) for new in spare_classes(data)[:SPARE_CLASSES]],
            "tint": palette.TINT,
            "contrast": palette.CONTRAST,
            "axes": data.axis_names,
            "extent": self.extent,
            "points": data.points[rows],
            "labels": data.labels[rows].astype(np.uint8),
            "heldOut": held_out[rows].astype(np.uint8),
            "rows": rows.astype(np.int32),
            "total": len(data),
            "steps": self.steps.astype(np.int32),
            "first": min(last, 1 if self.kind == "step" else 0),
            "last": last,
            "pace": vars(automatic_pace(runs, self.extent)),
            "panels": [
                {"title": title, "subtitle": subtitle, "notice": outcome.notice, "model": model}
                for (title, subtitle), outcome, model in zip(
                    self.titles, self.outcomes, models, strict=True
                )
            ],
            "layers": layers,
            "zones": zones,
            "explained": self.explained,
            "charts": {},
            **(self._compared(panels, models) if self.kind == "compare" else {}),
            **(self._beside(runs[0], box, rows, progress) if at_home else {}),
        }

    def _compared(self, runs: list[Run | None], models: list[Json | None]) -> Json:
        pair = self.view.pair if max(self.view.pair) < len(models) else (0, 1)
        one, other = (models[i] for i in pair)
        place = self.view.probe
        counts: Ints = np.empty(0, dtype=int)
        if one and other:
            counts = predictions.disagreement(one["predictions"], other["predictions"])
        return {
            "charts": insets.compared_charts(runs, [title for title, _ in self.titles]),
            "disagreement": {"pair": pair, "counts": counts.astype(np.int32)},
            "probes": [run and place and insets.probed(run, place) for run in runs],
        }

    def _beside(self, run: Run, box: Box, rows: Ints, progress: Progress) -> Json:
        whole = self.runs[0]
        extendable = not (run.diverged or run.replayed) and whole.steps < most_steps(run.problem)
        beside = insets.beside_stage(run, self.view, self.every_tab, progress)
        beside["explorations"] = explorations.menu()
        if self.view.explore in explorations.EXPLORATIONS:
            beside["exploration"] = explorations.exploration(run, self.view, box, rows, progress)
        advice = diagnose(whole)
        if advice and advice.kind == "too_straight" and self.in_lesson:
            advice = None
        story = {"commentary": vars(commentary(run)), "advice": advice and vars(advice)}
        return {"extendable": extendable, **story, **beside}


def _classes(data: Dataset) -> list[Json]:
    each = zip(data.class_names, data.styles, data.counts.tolist(), strict=True)
    return [_class(name, style, count) for name, style, count in each]


def _class(name: str, style: int, count: int) -> Json:
    look = {"color": palette.color(style), "outline": palette.OUTLINES[palette.shape(style)]}
    return {"name": name, "style": style, "count": count, **look}


def _model(run: Run, box: Box, rows: Ints, progress: Progress) -> Json:
    problem, arrays = run.problem, paint(run, box)
    linear = problem.features.is_linear
    return {
        "name": model_name(run),
        "steps": run.steps,
        "box": box,
        "size": arrays.size,
        "features": problem.shape[1],
        "lattice": arrays.lattice.astype(np.float32),
        "weights": arrays.weights.astype(np.float32),
        "gain": arrays.gain,
        "unit": arrays.unit,
        "code": problem.code.astype(np.int8),
        "contenders": np.flatnonzero(problem.contenders).astype(np.uint8),
        "deciding": problem.deciding_code.astype(np.int8),
        "within": _within(problem),
        "votes": problem.strategy.votes,
        "binary": problem.strategy.binary,
        "classifiers": problem.classifier_names,
        "predictions": predictions.by_step(run, rows, progress),
        "accuracy": run.accuracy,
        "lengths": predictions.weight_lengths(run).astype(np.float32) if linear else None,
        "batches": _batches(run, rows),
    }


def _within(problem: Problem) -> list[list[tuple[int, int]]]:
    """For each classifier of a hierarchy, the earlier questions and the sides that lead to it."""
    code = problem.code
    if problem.tree is None:
        return [[] for _ in code.T]
    asked = np.flatnonzero(problem.deciding_code.any(axis=0)).tolist()
    return [
        [(i, side) for i in asked for side in (1, -1) if (code[column != 0, i] == side).all()]
        for column in code.T
    ]


def _batches(run: Run, rows: Ints) -> Json | None:
    """For each step, the drawn points in the batch that led to it. Step 0 has none."""
    if not run.batches or len(run.batches[0]) == len(run.problem.training_rows):
        return None
    position = np.full(len(run.data), -1, dtype=np.int32)
    position[rows] = np.arange(len(rows))
    members = position[np.concatenate(run.batches)]
    ends = np.cumsum([len(batch) for batch in run.batches])
    starts = np.concatenate([[0, 0], np.cumsum(members >= 0)[ends - 1]])
    return {"starts": starts.astype(np.int32), "points": members[members >= 0]}


def _layers(runs: list[Run]) -> tuple[dict[str, str], list[str]]:
    """The views that make sense for the runs, and what their hatching means."""
    layers, zones = {}, []
    binary = [run.problem for run in runs if run.problem.strategy.binary]
    if binary:
        layers["boundaries"] = "Each classifier's boundary (ticks mark its positive side)"
    claims = any(not problem.strategy.votes for problem in binary)
    ties = any(problem.strategy.votes and problem.tree is None for problem in binary)
    if claims:
        layers["ambiguity"] = f"Areas claimed by none, or by several{', or tied' * ties}"
        zones = [f"claimed by several{', or tied' * ties}", "claimed by none"]
    elif ties:
        layers["ambiguity"], zones = "Areas of tied votes", ["tied votes"]
    if all(run.problem.features.is_linear for run in runs):
        layers["arrows"] = "Weight vectors"
    layers["trails"] = "Trails of earlier boundaries"
    return layers | {"batch": "The current batch", "confidence": "Shade by confidence"}, zones


def playground_scene(project: Project, outcome: Outcome, every_tab: bool = False) -> Scene:
    if outcome.run and outcome.notice == outcome.run.warning:
        outcome = Outcome(outcome.run)  # This scene's advice says the same, with a remedy.
    elif not len(project.data):
        outcome = Outcome(None, f"{outcome.notice} Pick a class, and drag here to draw some.")
    return Scene.of(project, "playground", [outcome], every_tab=every_tab)
