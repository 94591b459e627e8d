"""What the player is sent. web/types.js describes each part. Every number comes from `core`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from core import Dataset, Project, Run
from core.analysis import layout, predictions, roc
from core.analysis.advice import advise, advise_on_margins
from core.analysis.commentary import commentary
from core.analysis.pace import automatic_pace, stepwise_pace
from core.analysis.planes import Plane, axes_for, plane_for
from core.analysis.wording import row_words
from core.arrays import Ints
from core.data.editing import spare_classes
from core.data.sampling import stratified_sample
from core.learning.problem import Problem
from core.learning.thresholds import with_threshold
from core.learning.training import most_steps
from core.progress import Progress, part_of
from core.project.extent import Box, extent_in_plane, zoomed
from core.project.options import View
from core.project.scale import STAGE_SHAPES, has_one_scale, widened

from .. import palette
from ..notation import model_name
from . import charts, explorations, insets, layers, many_columns, one_column, result, weights
from .lattice import lattice_bytes, paint
from .layer import Layer, LayerInput
from .new_rows import NewRows
from .outcome import Outcome
from .packing import Json, pack
from .probing import Probed, decision
from .thinning import glide_bytes, inset_bytes, kept_steps, stage_bytes, thinned

# More points than this hide each other. All of them still train and count.
MOST_DRAWN = 5000
# For a scene's models. An export has to fit in a mail, and Step by step sends one for each step.
MOST_BYTES, MOST_EXPORTED_BYTES, MOST_STEPPING_BYTES = 16_000_000, 8_000_000, 4_000_000
NEIGHBOURS = 20  # Step by step has every step this near to the one on show.
SPARE_CLASSES = 6  # So many can be added before Python has answered.
_SENT_CHOICES = "zoom", "tab", "probe", "pair", "plane"  # Those of the view that change a scene.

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
    advises: bool = True  # Not in a challenge, whose locks a remedy might break or goal meet.
    locked: tuple[str, ...] = ()  # The settings that the open challenge locks.
    # Makes the table that the run's two columns were chosen from, for advice to try.
    all_columns: Callable[[], Dataset] | None = None
    new_rows: NewRows | None = None

    @classmethod
    def of(cls, project: Project, kind: Kind, outcomes: Sequence[Outcome], **more: Any) -> Self:
        place = project.data, project.extent, project.view, outcomes
        return cls(kind, *place, step=project.step, in_lesson=bool(project.lesson), **more)

    @property
    def runs(self) -> list[Run]:
        return [run for run, _ in self.outcomes if run]

    @cached_property
    def plane(self) -> Plane:
        """Compared runs share the first one's."""
        return plane_for(self.data, self.view.plane, next(iter(self.runs), None))

    @cached_property
    def _layout(self) -> layout.Layout:
        return layout.of_data(self.data, self.plane)

    @property
    def picked(self) -> int | None:
        """Where a row is more than its place, the row that is probed."""
        row = None if self.data.is_plain_pair else self.view.point
        return row if row is not None and row < len(self.data) else None

    @cached_property
    def steps(self) -> Ints:
        """Those that are sent."""
        budget = MOST_EXPORTED_BYTES if self.every_tab else MOST_BYTES
        wanted = [] if self.step is None else [self.step]
        if self.kind == "step" and self.runs:
            budget, now = MOST_STEPPING_BYTES, min([*wanted, self.runs[0].steps])
            wanted = list(range(now - NEIGHBOURS, now + NEIGHBOURS + 1))
        each = sum(self._bytes_a_step(run) for run in self.runs)
        budget -= sum(lattice_bytes(run, self._axes) for run in self.runs)
        if self.kind == "playground" and self.runs:
            gliding = (inset for inset in self._sent_insets if inset.glides)
            budget -= sum(
                glide_bytes(inset, self.runs[0], self._drawn, self._probing) for inset in gliding
            )
        return kept_steps(self.runs, budget // max(each, 1), wanted)

    @cached_property
    def _axes(self) -> Plane:
        """Quick to make, and with the stage's bands, which are all that sizes depend on."""
        return axes_for(self.runs[0], self.view.plane)

    @property
    def _drawn(self) -> int:
        return min(len(self.data), MOST_DRAWN)

    def _bytes_a_step(self, run: Run) -> int:
        drawn = self._drawn
        new = len(self.new_rows.far) if self.new_rows else 0
        total = stage_bytes(run, self._axes, drawn + new)
        total += sum(each.bytes_a_step(run, self._axes, drawn) for each in self._layers.values())
        if self.kind == "playground":
            total += sum(inset_bytes(each, run, drawn, self._probing) for each in self._sent_insets)
            if explored := explorations.named(self.view.explore):
                total += explored.bytes_a_step(*run.problem.shape)
        elif self.kind == "compare":
            total += inset_bytes(insets.INSETS["probe"], run, drawn, self._probing)
        return total

    @cached_property
    def _tabs(self) -> dict[str, insets.Inset | None]:
        return insets.by_tab(next(iter(self.runs), None))

    @property
    def _sent_insets(self) -> list[insets.Inset]:
        return insets.to_send(self._tabs, None if self.every_tab else self.view.tab)

    @property
    def _layered_runs(self) -> list[Run]:
        return [] if self.kind == "still" else self.runs

    @cached_property
    def _layers(self) -> dict[str, Layer]:
        """Those whose numbers are sent."""
        return layers.to_send(self._layered_runs, self.view, self.every_tab)

    @property
    def _shows_margins(self) -> bool:
        return "margins" in layers.to_send(self._layered_runs, self.view, is_export=False)

    def _layer_numbers(self, run: Run, rows: Ints, box: Box, progress: Progress) -> Json:
        steps = self.steps[self.steps <= run.steps]
        given = LayerInput(run, steps, rows, self.plane, box, self.view, self.kind, progress)
        return {name: each.numbers and each.numbers(given) for name, each in self._layers.items()}

    @property
    def _probing(self) -> bool:
        return bool(self.view.probe) or self.picked is not None

    def essentials(self) -> Self:
        """The same scene without the choices that the browser follows by itself.

        Hosts pack and cache this one, so that changing such a choice paints nothing again.
        """
        needed: Json = {name: getattr(self.view, name) for name in _SENT_CHOICES}
        needed |= layers.needed(self._layered_runs, self.view)
        needed["point"] = self.picked
        view = View(**needed | explorations.needed(self.view))
        outcomes, titles = tuple(self.outcomes), tuple(self.titles)
        scene = replace(self, view=view, outcomes=outcomes, titles=titles, step=None)
        return scene if np.array_equal(scene.steps, self.steps) else replace(scene, step=self.step)

    def packed(self, progress: Progress) -> bytes:
        return pack(self.contents(progress))

    def contents(self, progress: Progress) -> Json:
        data, last = self.data, len(self.steps) - 1
        panels = [run and thinned(run, self.steps) for run, _ in self.outcomes]
        runs, rows = list(filter(None, panels)), stratified_sample(data.labels, MOST_DRAWN)
        held_out = runs[0].problem.held_out if runs else np.zeros(len(data))
        plane, count = self.plane, len(self.outcomes)
        extent = self.extent
        if not data.is_plain_pair:
            new_places = plane.project(self.new_rows.points) if self.new_rows else None
            extent = extent_in_plane(data, plane, self._layout.places, new_places)
        box = zoomed(extent, self.view.zoom)
        parts = (part_of(progress, i / count, (i + 1) / count) for i in range(count))
        models = [
            _model(run, plane, box, rows, part) if run else None
            for run, part in zip(panels, parts, strict=True)
        ]
        for (run, _), model in zip(self.outcomes, models, strict=True):
            if run and model:
                model["layers"] = self._layer_numbers(run, rows, box, part_of(progress, 1, 1))
        at_home = self.kind == "playground" and runs
        probes = self.kind == "compare" or self.view.tab == "probe"
        return {
            "kind": self.kind,
            "fingerprint": data.fingerprint,
            "classes": _classes(data),
            "spareClasses": [_class(*new, 0) for new in spare_classes(data)[:SPARE_CLASSES]],
            "tint": palette.TINT,
            "contrast": palette.CONTRAST,
            "axes": plane.names,
            "bands": plane.bands,
            "strip": plane.is_strip,
            "extent": extent,
            "shapes": STAGE_SHAPES if has_one_scale(data, box) else None,
            **self._points(rows),
            "labels": data.labels[rows].astype(np.uint8),
            "heldOut": held_out[rows].astype(np.uint8),
            "rows": rows.astype(np.int32),
            "total": len(data),
            "steps": self.steps.astype(np.int32),
            "first": min(last, 1 if self.kind == "step" else 0),
            "last": last,
            "pace": vars(
                stepwise_pace(last)
                if self.view.explore.startswith("start_")
                else automatic_pace(runs, extent, plane)
            ),
            "panels": [
                {"title": title, "subtitle": subtitle, "notice": outcome.notice, "model": model}
                for (title, subtitle), outcome, model in zip(
                    self.titles, self.outcomes, models, strict=True
                )
            ],
            "layers": layers.offered(self._layered_runs, self.view, self.every_tab),
            "startingLayers": layers.STARTING_ON,
            "zones": layers.zones(self._layered_runs),
            "explained": self.picked if probes and not data.is_plain_pair else self.explained,
            "charts": {},
            **(
                {"insets": insets.listed(self._tabs, (), None)} if self.kind == "playground" else {}
            ),
            **(many_columns.projection(data, self.view.plane, count) if data.is_wide else {}),
            **(self._compared(panels, models) if self.kind == "compare" else {}),
            **(self._beside(runs[0], models[0], box, rows, progress) if at_home else {}),
            **(self.new_rows.on_stage(runs[0], plane, extent) if at_home and self.new_rows else {}),
        }

    def _points(self, rows: Ints) -> Json:
        data, plane = self.data, self.plane
        places, drawn = self._layout.places[rows], self._layout.drawn[rows]
        points: Json = {"points": drawn}
        if not np.array_equal(places, drawn):
            points["places"] = places
        if not data.is_plain_pair:
            points["cells"] = row_words(data, plane.encoding, data.points[rows], plane.columns)
        return points

    def _compared(self, runs: list[Run | None], models: list[Json | None]) -> Json:
        pair = self.view.pair if max(self.view.pair) < len(models) else (0, 1)
        one, other = (models[i] for i in pair)
        counts: Ints = np.empty(0, dtype=int)
        if one and other:
            counts = predictions.disagreement(one["predictions"], other["predictions"])
        probed = self._probed()
        return {
            "charts": charts.compared(runs, [title for title, _ in self.titles]),
            "disagreement": {"pair": pair, "counts": counts.astype(np.int32)},
            "aucs": [run and _auc(run) for run in runs],
            "probes": [decision(run, probed) if run and probed else None for run in runs],
        }

    def _probed(self) -> Probed | None:
        data, rows, place = self.data, self.new_rows, self.view.probe
        if (row := self.picked) is not None:
            name = f"Point {row + 1:,} is of class {data.class_names[data.labels[row]]}."
            return Probed(data.points[row], self._layout.drawn[row].tolist(), name)
        if not place:
            return None
        if (
            rows
            and not data.is_plain_pair
            and (row := rows.at(place, data, self.plane)) is not None
        ):
            return Probed(rows.points[row], place, f"The new row on line {rows.lines[row]:,}:")
        return Probed(self.plane, place)

    def _beside(self, run: Run, model: Any, box: Box, rows: Ints, progress: Progress) -> Json:
        whole = self.runs[0]
        extendable = not (run.diverged or run.replayed) and whole.steps < most_steps(run.problem)
        given = insets.InsetInput(run, rows, model["predictions"], self._probed(), progress)
        beside: Json = {
            "charts": {"loss": charts.loss(run)},
            "insets": insets.listed(self._tabs, self._sent_insets, given),
            "explorations": explorations.menu(),
        }
        if insets.INSETS["own_units"] in self._sent_insets:
            solving = part_of(progress, 1, 1)
            beside["unsettled"] = weights.caution(whole, self.advises, self.locked, solving)
        if explorations.named(self.view.explore):
            floor = _floor(self.data, box)
            beside["exploration"] = explorations.exploration(run, self.view, floor, rows, progress)
        story = {"commentary": vars(commentary(run)), "advice": self._advice(whole)}
        return {"extendable": extendable, "locked": self.locked, **story, **beside}

    def _advice(self, run: Run) -> Json | None:
        advice = self.advises and advise(run, self.all_columns, model_is_given=self.in_lesson)
        # A lesson chooses its own optimiser, and its point may be the descent.
        if self.advises and self._shows_margins and not self.in_lesson:
            is_minor = not advice or advice.kind == "unsuited_loss"
            advice = (is_minor and advise_on_margins(run)) or advice
        if not advice:
            return None
        action = explorations.changing(advice.changes)
        if advice.kind == "too_few_columns":
            action = {"kind": "columns", "columns": "all"}
        words = {"kind": advice.kind, "message": advice.message, "button": advice.button}
        # Advice on the result is of the last step, and would contradict the figures of any other.
        waits = self.in_lesson or not advice.is_about_descent
        when = {"lasting": advice.is_about_descent, "waits": waits}
        return words | when | {"action": action}


def _auc(run: Run) -> Json | None:
    """For one of Compare's panels: at each step, on the points that the run is judged by."""
    if not (run.problem.has_one_boundary and (curves := roc.curves(run))):
        return None
    points = "held-out" if len(run.problem.validation_rows) else "training"
    return {"name": f"{points} AUC", "values": curves.auc.astype(np.float32)}


def _floor(data: Dataset, box: Box) -> Box:
    """The part of the plane that an exploration stands on. In a cube it is a square."""
    return widened(box, 1) if has_one_scale(data, box) else box


def _classes(data: Dataset) -> list[Json]:
    each = zip(data.class_names, data.styles, data.counts.tolist(), strict=True)
    return [_class(name, style, count) for name, style, count in each]


def _class(name: str, style: int, count: int) -> Json:
    look = {"color": palette.color(style), "outline": palette.OUTLINES[palette.shape(style)]}
    return {"name": name, "style": style, "count": count, **look}


def _model(run: Run, plane: Plane, box: Box, rows: Ints, progress: Progress) -> Json:
    problem, arrays = run.problem, paint(run, plane, box)
    wide = run.data.is_wide
    rest = part_of(progress, 0.7 * wide, 1)
    return {
        **(many_columns.trust(run, plane, rows, part_of(progress, 0, 0.7)) if wide else {}),
        **({"curves": one_column.curves(run, plane, box)} if plane.is_strip else {}),
        **({"bands": [len(bands) for bands in plane.bands]} if any(plane.bands) else {}),
        "name": model_name(run),
        "steps": run.steps,
        "box": _floor(run.data, box),
        **arrays.sent(),
        "threshold": result.threshold(run, arrays.gain),
        "code": problem.code.astype(np.int8),
        "contenders": np.flatnonzero(problem.contenders).astype(np.uint8),
        "deciding": problem.deciding_code.astype(np.int8),
        "within": _within(problem),
        "votes": problem.strategy.votes,
        "binary": problem.strategy.binary,
        "classifiers": problem.classifier_names,
        "predictions": predictions.by_step(run, rows, rest),
        "accuracy": run.accuracy,
        "validationAccuracy": run.validation_accuracy,
        "lengths": predictions.weight_lengths(run).astype(np.float32)
        if layers.has_arrows(run)
        else None,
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


def playground_scene(project: Project, outcome: Outcome, **more: Any) -> Scene:
    run = outcome.run
    if run and outcome.notice == run.warning and (more.get("advises", True) or not run.diverged):
        outcome = Outcome(run)  # Advice says the same, or else the student is to find it out.
    elif not len(project.data):
        outcome = Outcome(None, f"{outcome.notice} Pick a class, and drag here to draw some.")
    if outcome.run and project.view.explore and outcome.run.problem.cut:
        words = "An exploration shows the scores themselves, so your threshold is set aside."
        outcome = Outcome(with_threshold(outcome.run, None), outcome.notice or words)
    return Scene.of(project, "playground", [outcome], **more)
