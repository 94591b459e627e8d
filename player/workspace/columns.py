"""The columns that the data on show has, or could have."""

from collections.abc import Sequence

from core import Dataset, Project, Recipe, Settings
from core.analysis.planes import usable_choice
from core.columns.categories import ordered_by_class
from core.columns.pairs import promising_pairs
from core.data.catalog import SAMPLES, whole_columns_of
from core.data.sampling import stratified_sample
from core.data.splits import Split, held_out_rows

from .calls import Call
from .work import Workspace

_JUDGED_ROWS = 2000


def every_column(work: Workspace) -> Sequence[str]:
    """The names of those that "all" stands for."""
    recipe, upload = work.project.recipe, work.document.source.upload
    if upload:
        return work.opened(upload).feature_columns
    return (recipe and whole_columns_of(recipe.name)) or work.project.data.axis_names


def in_all_columns(work: Workspace) -> Call[Dataset] | None:
    """Makes the data for advice to try, if there are more columns than the two in use."""
    data, recipe, upload = work.project.data, work.project.recipe, work.document.source.upload
    if data.is_wide or len(every_column(work)) <= 2:
        return None
    if upload:
        return work.opened(upload).all_columns()
    return Call(Recipe.make, (recipe, "whole")) if recipe else None


def has_two_of_numbers(work: Workspace) -> bool:
    """Whether two columns of numbers are to be had, as drawing and some pages need."""
    data, recipe, upload = work.project.data, work.project.recipe, work.document.source.upload
    if upload:
        return len(work.opened(upload).numeric_features) >= 2
    return bool(recipe) or data.categories.count(None) >= 2


def label_column(work: Workspace) -> str | None:
    """Its name in the table that the data came from."""
    if work.project.data.label_name:
        return work.project.data.label_name
    recipe, upload = work.project.recipe, work.document.source.upload
    if recipe and recipe.name in SAMPLES:
        return SAMPLES[recipe.name].columns[-1]
    return work.opened(upload).columns.get("label") if upload else None


def pair_on_stage(work: Workspace) -> tuple[int, int] | None:
    """The two of many columns that the stage shows, if it shows two."""
    data = work.project.data
    plane = usable_choice(data, work.project.view.plane)
    return None if isinstance(plane, str) or not data.is_wide else plane


def split_of(settings: Settings) -> Split:
    return Split(settings.validation_fraction, settings.seed, settings.split)


def best_pair(project: Project) -> tuple[int, int]:
    """Of numbers, if the data has two such columns. With no points to judge by, the first two."""
    data = project.data
    data = data.subset(~held_out_rows(data, *split_of(project.settings).at_least_usual()))
    columns = [at for at, categories in enumerate(data.categories) if categories is None]
    if len(columns) < 2:
        columns = list(range(data.n_features))
    first, second = 0, 1
    if len(data):
        sample = data.subset(stratified_sample(data.labels, _JUDGED_ROWS)).with_columns(columns)
        values = ordered_by_class(sample.points, sample.labels, sample.categories)
        first, second = promising_pairs(values, sample.labels, 1)[0]
    return columns[first], columns[second]
