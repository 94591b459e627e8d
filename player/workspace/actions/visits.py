"""Beginning and ending a visit. Nothing here changes the user's own document, but `KeepVisit`."""

from dataclasses import replace

from core import Project
from core.project.links import opening_project

from ..document import Document, Snapshot, Source
from ..effects import MovePlayer
from ..lessons.judging import with_progress_kept
from ..work import Visit, Workspace
from .action import Action, action
from .data import saving, saving_the_unsaved, with_other_data


@action("close_visit")
class CloseVisit(Action):
    def apply(self, work: Workspace) -> Workspace:
        if not work.visit:
            return work
        closed = without_visit(work)
        # A lesson chose its page. The user's own work is to be seen on the Playground.
        leaves_page = work.visit.kind == "lesson" and work.page != "lessons"
        return closed.on_page("playground") if leaves_page else closed


@action("keep_visit")
class KeepVisit(Action):
    """The visit's document becomes the user's own. Undo can still bring their old data back."""

    def apply(self, work: Workspace) -> Workspace:
        if not work.visit:
            return work
        kept = work.document.with_project(lesson="")
        work = saving_the_unsaved(replace(with_progress_kept(work), visits=()))
        return replace(work, mine=kept.following(work.mine))


@action()
class ShowExample(Action):
    """A page's worked example, made from the project on show. It adds to an open lesson or stop."""

    project: Project
    title: str
    note: str = ""

    def apply(self, work: Workspace) -> Workspace:
        project = self.project
        if not work.visit or work.visit.kind == "file":
            copy = Document(work.document.project, replace(work.document.source, unsaved=False))
            work = replace(work, visits=(*work.visits, Visit("example", self.title, copy)))
        elif work.visit.kind == "example":
            work = work.with_visit(title=self.title)
        work = with_set_up(work, project)
        return work.with_notice(self.note) if self.note else work


@action()
class OpenProject(Action):
    project: Project
    file_name: str

    def apply(self, work: Workspace) -> Workspace:
        project, name = self.project, self.file_name
        work, source = saving(work, Snapshot(project.data, project.recipe, project.frame), name)
        document = Document(project, source)
        if project.lesson:
            work = with_visit(work, Visit("lesson", project.lesson, document, borrowed=True))
        elif not work.visit and _is_untouched(work.mine):  # There is nothing to come back to.
            work = _arriving(replace(work, mine=document))
        else:
            if work.visit and work.visit.kind == "file":
                document = document.following(work.document)
            work = with_visit(work, Visit("file", name, document))
        if project.page not in work.host.pages:
            return work.with_notice(
                "This project was saved on a page that needs the full app. "
                "Here are its data and settings in the Playground."
            )
        return work


def with_visit(work: Workspace, visit: Visit) -> Workspace:
    """It takes the place of any other visit, but a project file waits under it."""
    waiting = [each for each in work.visits if each.kind == "file" and visit.kind != "file"]
    return _arriving(replace(with_progress_kept(work), visits=(*waiting, visit)))


def without_visit(work: Workspace) -> Workspace:
    work = replace(with_progress_kept(work), visits=work.visits[:-1], rewound=False)
    return work.with_effect(MovePlayer(work.project.step)).with_look_tool()


def with_set_up(work: Workspace, project: Project) -> Workspace:
    """The document on show takes this project whole. Undo can still bring its old data back."""
    if project.data != work.project.data:
        new = Snapshot(project.data, project.recipe, project.frame, Source())
        work = with_other_data(work, new)
    return _arriving(work.with_document(replace(work.document, project=project)))


def _arriving(work: Workspace) -> Workspace:
    """At the page and the step of the document that has just come on show."""
    project = work.document.project
    work = replace(work, rewound=False).on_page(project.page).with_effect(MovePlayer(project.step))
    return work.with_look_tool()


def _is_untouched(document: Document) -> bool:
    """Whether it is what the bare address starts with, wherever the user has looked since."""
    opening = opening_project()
    project = document.project.replace(page=opening.page, step=opening.step, view=opening.view)
    return project == opening and not (document.undo or document.redo or document.new_rows)
