"""The site's lessons, and a student's way through them. web/hosts/site/lessons.js shows them."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.lessons.lesson import Lesson
from core.lessons.measures import Trainer
from core.project.links import to_link

from ...lessons.figures import put_back, standing
from ...lessons.progress import MAX_ANSWER, MAX_NAME, Progress
from ...lessons.report import answers_page, summary
from ...scenes.packing import Json
from ...workspace import Workspace


def pack(lesson: Lesson) -> Json:
    """With its table read into its link, since the site has no reader; and with no solution."""
    left_out: Json = {"data": True, "goal": {"solution"}}
    packed = lesson.model_dump(by_alias=True, exclude_defaults=True, exclude=left_out)
    return packed | {"link": to_link(lesson.project())}


def unpack(packed: Json) -> Lesson:
    return Lesson.model_validate(packed)


def runs_here(lesson: Lesson) -> bool:
    return lesson.project().page == "playground"


@dataclass(frozen=True)
class Course:
    lessons: Sequence[Lesson]
    work: Workspace

    @property
    def progress(self) -> Progress:
        return Progress(self.work.notes)

    @property
    def here(self) -> list[Lesson]:
        return list(filter(runs_here, self.lessons))

    @property
    def open(self) -> Lesson | None:
        return self._named(self.work.project.lesson)

    @property
    def locked(self) -> tuple[str, ...]:
        return self.open.goal.locked if self.open and self.open.goal else ()

    def act(self, act: str, name: str, text: str) -> None:
        progress, lesson = self.progress, self._named(name)
        if self.open and act in ("start", "close"):
            progress.keep_work(self.open, self.work.project)
        match act:
            case "close":
                self.work.take_back()
            case "student":
                progress.name_student(text)
            case "forget":
                for each in self.here:
                    progress.forget(each)
            case "answer" if lesson:
                progress.give_answer(lesson, text)
            case "explain" if lesson:
                progress.explain(lesson)
            case "start" if lesson:
                self.work.open_lesson(lesson.project())
                progress.go_to(lesson)
            case "put_back" if lesson:
                put_back(lesson, self.work)

    def answers(self, site: str) -> str:
        if self.open:
            self.progress.keep_work(self.open, self.work.project)
        return answers_page(self.here, self.progress, site).decode()

    def bar(self, train: Trainer) -> Json | None:
        """The open lesson as it stands. A goal that is met goes into the student's progress."""
        if not (lesson := self.open):
            return None
        figures, newly_met, strayed = standing(lesson, self.work, train)
        if newly_met:
            self.progress.keep_work(lesson, self.work.project, met=True)
        return self._heading(lesson) | {
            "answered": bool(self.progress.answer(lesson).text),
            "figures": [figure._asdict() for figure in figures],
            "strayed": strayed,
        }

    def reader(self, name: str) -> Json:
        """The list, and one lesson's question: the named one, or where the student left off."""
        progress, here = self.progress, self.here
        lesson = self._named(name) or self.open or self._named(progress.place) or here[0]
        answer = progress.answer(lesson)
        outcome = {
            "right": progress.was_right(lesson),
            "choice": lesson.right_choice,
            "explanation": lesson.explanation,
        }
        return self._heading(lesson) | {
            "question": lesson.question,
            "choices": lesson.choices,
            "answer": answer.text,
            "outcome": outcome if answer.explained else None,
            "goal": {"met": progress.work(lesson).met} if lesson.goal else None,
            "contents": [
                {"name": each.name, "title": self._title(each), "done": progress.is_done(each)}
                for each in here
            ],
            "elsewhere": [
                {"name": each.name, "title": self._title(each)}
                for each in self.lessons
                if not runs_here(each)
            ],
            "summary": summary(here, progress),
            "begun": any(map(progress.is_begun, here)),
            "student": progress.student,
            "most": {"answer": MAX_ANSWER, "student": MAX_NAME},
        }

    def _named(self, name: str) -> Lesson | None:
        return next((lesson for lesson in self.here if lesson.name == name), None)

    def _heading(self, lesson: Lesson) -> Json:
        names = [each.name for each in self.here]
        following = names[names.index(lesson.name) + 1 :]
        return {
            "name": lesson.name,
            "title": self._title(lesson),
            "task": lesson.task,
            "next": following[0] if following else None,
        }

    def _title(self, lesson: Lesson) -> str:
        """Numbered as in the full app."""
        return f"{self.lessons.index(lesson) + 1}\\. {lesson.title}"
