"""What a host gives its workspace: a way to do long work, its pages and its lessons."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from core import Dataset, InputError, Run, Settings, train
from core.columns.validation import validation_warning
from core.learning.thresholds import with_threshold
from core.progress import Progress, no_progress
from core.project.project import Page, usable_settings

from .. import pictures
from ..scenes.outcome import Outcome
from .calls import Call

if TYPE_CHECKING:
    from core.lessons.lesson import Lesson

T = TypeVar("T")


class Pending(Exception):
    """Long work goes on in the background. The shell shows its progress, and asks again."""

    def __init__(self, words: str, fraction: float) -> None:
        self.words, self.fraction = words, fraction


class Unreachable(InputError):
    """A part of the program could not be fetched. Nothing is wrong with what was asked of it."""


class Host:
    """This one works in the caller's thread, and keeps the results of its last two answers."""

    pages: tuple[Page, ...] = ("playground",)
    has_links = True  # Whether its address holds the work.
    has_paths = False  # Whether each page has a path, instead of a parameter.
    outlives_tab = False  # Whether Python's work is the one that counts after a reload.
    progress: Progress = staticmethod(no_progress)

    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}
        self._earlier: dict[Hashable, Any] = {}

    def compute(self, function: Callable[..., T], *arguments: Any, label: str) -> T:
        """`function(*arguments)`, which must depend on nothing else. It may raise `Pending`.

        The result is kept under the function and all of its arguments: calls.py says which are
        allowed. A function with a parameter `progress` is given one. `label` names the work for
        whoever waits. Results may be shared between users, so they must not be changed.
        """
        return self.result(Call(function, arguments), label)

    def result(self, call: Call[T], label: str) -> T:
        """A host that works in another way overrides this."""
        key = call.cache_key
        if key not in self._results:
            self._results[key] = self._earlier[key] if key in self._earlier else call(self.progress)
        return self._results[key]

    def answered(self) -> None:
        self._earlier, self._results = self._results, {}

    def forget_results(self) -> None:
        self._earlier, self._results = {}, {}

    def lessons(self) -> tuple[Sequence["Lesson"], Sequence[str]]:
        """Those on offer, and why any file was left out."""
        return (), ()

    def example_thumbnails(self) -> dict[str, str]:
        """By name. Drawing them means making every example, so a host may bring them ready."""
        return pictures.example_thumbnails()

    def admit(self, holder: object, name: str, size: int, replacing: object) -> None:
        """Refuse a file that there is no memory for. It counts for as long as `holder` lives."""

    def train(self, data: Dataset, settings: Settings) -> Run:
        """A threshold is applied afterwards, so that moving it trains nothing."""
        run = self.compute(train, data, settings.replace(threshold=None), label="Training")
        if settings.threshold is None:
            return run
        return self.compute(with_threshold, run, settings.threshold, label="Counting")

    def outcome(self, data: Dataset, settings: Settings) -> Outcome:
        """The run and anything to say about it, or no run and the reason."""
        try:
            usable, note = usable_settings(data, settings)
            run = self.train(data, usable)
        except InputError as error:
            return Outcome(None, str(error))
        split = settings.validation_fraction, settings.seed, settings.split
        return Outcome(run, run.warning or note or validation_warning(data, *split))
