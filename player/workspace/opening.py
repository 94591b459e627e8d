"""How a tab's work begins: from its address, or from what the browser has kept of it."""

from collections.abc import Mapping
from dataclasses import replace

from core import Project
from core.lessons.start_here import chapter_named, is_chapter
from core.project.links import is_bare, opening_project, split_link, with_split_of

from ..scenes.packing import Json
from . import migrations, record
from .actions.action import Action, action
from .actions.data import saving_the_unsaved
from .actions.lessons import checked_against_the_lessons
from .actions.start_here import StartHere
from .actions.view import GoToPage
from .address import open_link, packed, page_of
from .document import Document, Source
from .effects import StoreDataset
from .host import Host
from .lessons import course
from .storage import Records
from .work import Visit, Workspace


def first_workspace(opening: Project, host: Host) -> Workspace:
    """`opening` is what the bare address starts with."""
    work = Workspace(Document(opening_project()), host, records=Records(loaded=False))
    return _showing(work, opening, Source())


@action()
class OpenAddress(Action):
    """For a workspace that is still as the bare address starts it."""

    address: str
    found: Mapping[str, str]  # What the browser has of the parts that an address only names.

    def apply(self, work: Workspace) -> Workspace:
        path, parameters = split_link(self.address)
        page, work = page_of(self.address, work.host.has_paths), replace(work, address=path)
        has_own_work = "points" in parameters or not (
            "kept" in parameters or _names_only(parameters)
        )
        if is_chapter(name := parameters.get("lesson", "")) and not has_own_work:
            chapter = chapter_named(name)
            return StartHere(chapter.number if chapter else 1).apply(work)
        if page == "lessons":  # The lesson that it names is read there, and not yet open.
            work = replace(work, reading=parameters.pop("lesson", ""))
        if is_bare(parameters):
            return GoToPage(page).apply(work).playing()
        linked, notices = self._linked(work, parameters)
        for notice in notices:
            work = work.with_notice(notice)
        source = Source(name="From a link", unsaved=not linked.recipe)
        return _showing(work, linked, source).on_page(page)

    def _linked(self, work: Workspace, parameters: dict[str, str]) -> tuple[Project, list[str]]:
        start = work.document.project
        others = {name: text for name, text in parameters.items() if name != "step"}
        if start != opening_project() and is_bare(others):  # A teacher's project, at some step.
            linked, notices = open_link(parameters, {})
            return start.replace(step=linked.step), notices
        found = dict(self.found)
        if (kept := parameters.get("kept")) and not found.get(kept):
            found |= _points_of_a_lesson(work, kept)
        linked, notices = open_link(parameters, found)
        points_are_lost = kept and linked.recipe and "data" not in parameters
        if points_are_lost and (lesson := course.named(work.host, linked.lesson)):
            start = course.progress_in(work).start(lesson)
            linked = linked.replace(data=start.data, recipe=start.recipe, frame=start.frame)
            linked = with_split_of(parameters, linked)
        return linked, notices


@action()
class RestoreTab(Action):
    """From its record. It raises one of `MALFORMED` if that cannot be read."""

    address: str
    saved: Json
    attachments: Mapping[str, str]

    def apply(self, work: Workspace) -> Workspace:
        work, saved = migrations.upgraded(work, self.saved)
        work = record.restored(work, saved, self.attachments)
        work = work.on_page(page_of(self.address, work.host.has_paths))
        return checked_against_the_lessons(work)


@action()
class SaveLinkedPoints(Action):
    """The address bar only names them, so a bookmark must find them among the user's datasets."""

    def apply(self, work: Workspace) -> Workspace:
        work = saving_the_unsaved(work)
        effects = (
            each._replace(is_copy=True) if isinstance(each, StoreDataset) else each
            for each in work.effects
        )
        return replace(work, effects=tuple(effects))


def _names_only(parameters: Mapping[str, str]) -> bool:
    """Whether an address says no more than a lesson's name and a step."""
    return is_bare(
        {name: text for name, text in parameters.items() if name not in ("lesson", "step")}
    )


def _showing(work: Workspace, project: Project, source: Source) -> Workspace:
    """A lesson is a visit, so closing it leaves the user with what the bare address has."""
    if not project.lesson:
        return replace(work, mine=Document(project, source), visits=())
    visit = Visit("lesson", project.lesson, Document(project), borrowed=True)
    return replace(work, visits=(visit,))


def _points_of_a_lesson(work: Workspace, fingerprint: str) -> dict[str, str]:
    """An address only names a lesson's points too, and any browser can have those."""
    progress = course.progress_in(work)
    datasets = (progress.start(lesson).data for lesson in course.on_offer(work.host))
    return {data.fingerprint: packed(data) for data in datasets if data.fingerprint == fingerprint}
