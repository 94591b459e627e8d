"""The whole report. web/figures/report.js draws its picture and curves, from `figures`."""

import html
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from string import Template
from xml.etree.ElementTree import Element

from core import Evaluation, Project, Run, evaluate
from core.analysis.cross_validation import CrossValidated
from core.analysis.unsettled_weights import Unsettled
from core.analysis.verdict import at_chosen_threshold, verdict
from core.progress import Progress

from ... import assets
from ...notation import model_name
from ...scenes.outcome import Outcome
from ...scenes.packing import pack
from ...scenes.scene import Scene
from . import judging, setup
from .markup import as_html, note, tag
from .weights import weights


@dataclass(frozen=True)
class Report:
    run: Run
    step: int
    origin: setup.Origin
    notice: str = ""  # What the page says about the run.
    cross_validated: tuple[CrossValidated, str] | None = None  # With what is said of it.
    unsettled: Unsettled | None = None  # If the weights are not those of the minimum.

    def page(self) -> bytes:
        """With an empty element for each figure."""
        title = html.escape(f"{self.origin.name} · Boundary Lab report")
        body = as_html(tag("main", *self._parts()))
        page = Template(assets.FILES["hosts/report.html"]).substitute(title=title, body=body)
        return page.encode(errors="replace")

    def _summary(self, result: Evaluation) -> str:
        words = at_chosen_threshold(result, self.run.problem) or verdict(result)
        if self.step == self.run.steps:
            return words
        return (
            f"This is not the end of the run: all that follows is of step {self.step:,} of "
            f"{self.run.steps:,}, and does not judge the trained model. {words}"
        )

    def _parts(self) -> Iterator[Element]:
        run, step = self.run, self.step
        result = evaluate(run, step)
        yield tag("h1", self.origin.name)
        yield note(f"A Boundary Lab report. {model_name(run)}, at step {step:,} of {run.steps:,}.")
        yield tag("p.summary", self._summary(result))
        if self.notice:
            yield tag("p", self.notice)
        yield _section("Rows and columns", setup.about_data(run, self.origin))
        stage, *curves = (tag("figure", data_figure=name) for name in ("stage", "loss", "accuracy"))
        yield _section("Picture and curves", [stage, tag("div.curves", *curves)])
        settings = _section("Settings", [setup.about_settings(run)])
        yield tag("div.halves", settings, _section("Split", setup.about_split(run)))
        yield _section("Evaluation", judging.evaluation(run, step, result), whole=True)
        yield _section("Confusion matrix", judging.confusion(result), whole=True)
        if crossed := self.cross_validated:
            yield _section("Cross-validation", judging.cross_validation(run, *crossed), whole=True)
        yield _section("Weights", weights(run, step, self.unsettled))


def figures_scene(project: Project, run: Run, step: int) -> Scene:
    """The stage as the user has zoomed, turned and layered it, with nothing probed or explored."""
    view = project.view.replace(explore="", tab="accuracy", probe=None, point=None)
    return Scene(
        "playground", run.data, project.extent, view, (Outcome(run),), step=step, advises=False
    )


def figures(scene: Scene, progress: Progress) -> bytes:
    """All that the browser needs in order to draw the report's figures."""
    contents = scene.contents(progress)
    contents["charts"]["accuracy"] = contents["insets"]["accuracy"]["numbers"]["chart"]
    return pack(contents | {"step": scene.step, "view": scene.view.as_dict()})


def _section(title: str, parts: Iterable[Element], whole: bool = False) -> Element:
    """One that is `whole` is not split between two printed pages, unless it must be."""
    return tag("section.whole" if whole else "section", tag("h2", title), *parts)
