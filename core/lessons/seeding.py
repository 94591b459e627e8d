"""Data of a student's own, made from their ID."""

import hashlib
import unicodedata

from ..data.catalog import SAMPLES
from ..data.sampling import stratified_sample
from ..project.project import Project

ROWS_KEPT = 0.8  # The share of a table that each student gets.


def plain_id(student_id: str) -> str:
    """Capitals and spaces make no difference.

    >>> plain_id(" S 1234 ")
    's1234'
    """
    return "".join(unicodedata.normalize("NFKC", student_id).casefold().split())


def seeded(project: Project, student_id: str) -> Project:
    """Generated data gets another seed, and a table gives a sample of its rows.

    Hand-ins are marked on what this makes, so it must never change.
    """
    recipe, data = project.recipe, project.data
    text = f"{recipe.seed if recipe else 0}:{plain_id(student_id)}"
    seed = int.from_bytes(hashlib.sha256(text.encode()).digest()[:4], "big")
    if recipe and recipe.name not in SAMPLES:
        recipe = recipe.replace(seed=seed)
        return project.replace(data=recipe.make(project.columns), recipe=recipe)
    rows = stratified_sample(data.labels, int(ROWS_KEPT * len(data)), seed)
    return project.replace(data=data.subset(rows), recipe=None)
