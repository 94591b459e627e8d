"""Names and numbers as a reader would write them."""

import math
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from core import Evaluation, Run, Settings
from core.learning.trees import Tree
from core.learning.weighting import weighting_among
from core.phrases import superscript


def percent(share: float) -> str:
    """As the player writes it: a half rounds up, where Python would round it to even.

    >>> percent(231 / 240)
    '96.3%'
    """
    return f"{Decimal(100 * float(share)).quantize(Decimal('0.1'), ROUND_HALF_UP)}%"


def percent_range(low: float, high: float) -> str:
    """
    >>> percent_range(0.863, 0.9829)
    '86.3 to 98.3%'
    """
    return f"{percent(low).removesuffix('%')} to {percent(high)}"


def share_of(part: int, whole: int) -> str:
    """
    >>> share_of(3, 8), share_of(0, 0)
    ('3 of 8 (37.5%)', '–')
    """
    return f"{part:,} of {whole:,} ({percent(part / whole)})" if whole else "–"


def by_class_rows(result: Evaluation) -> list[list[str]]:
    """A table of each class's recall and precision. The first row is its heading."""
    counts = result.confusion
    each = zip(result.class_names, counts.diagonal(), counts.sum(1), counts.sum(0), strict=True)
    rows = [[name, share_of(right, n), share_of(right, said)] for name, right, n, said in each]
    return [["Class", "Found (recall)", "Right when said (precision)"], *rows]


def tree_words(tree: Tree, names: Sequence[str]) -> str:
    if isinstance(tree, int):
        return names[tree] if 0 <= tree < len(names) else "?"
    return f"({tree_words(tree[0], names)} | {tree_words(tree[1], names)})"


def penalty(l2: float) -> str:
    """Small powers of ten as such, and anything else as a plain number."""
    if 0 < l2 < 0.01 and l2 == float(f"1e{(power := round(math.log10(l2)))}"):
        return f"10{superscript(power)}"
    return f"{l2:.3g}"


def pretty_term(name: str) -> str:
    """x1^2 x2 becomes x₁²x₂."""
    name = re.sub(r"\^(\d+)", lambda match: superscript(int(match[1])), name)
    return name.replace("x1", "x₁").replace("x2", "x₂").replace(" ", "")


def coordinates_note(run: Run) -> str:
    """What x₁ and x₂ stand for."""
    features, names = run.problem.features, run.data.axis_names
    if not run.settings.standardize:
        return f"{' and '.join(map('x{} is {}'.format, '₁₂', names))}."
    parts = (
        f"x{index} = ({name} {'+' if mean < 0 else '−'} {abs(mean):.5g}) / {spread:.5g}"
        for index, name, mean, spread in zip(
            "₁₂", names, features.mean, features.spread, strict=False
        )
    )
    return f"{' and '.join(parts)}."


def weighting_words(settings: Settings, n_classes: int) -> str:
    """Empty if every point counts equally."""
    found = weighting_among(settings, n_classes)
    return "" if found == "points" else f"{found} balanced"


def model_name(run: Run) -> str:
    """Heads a saved figure or page."""
    problem, settings = run.problem, run.settings
    parts = [problem.strategy.label_for(run.data.n_classes), f"{problem.loss_label} loss"]
    if balanced := weighting_words(settings, run.data.n_classes):
        parts.append(balanced)
    if settings.basis == "polynomial" and settings.degree > 1:
        parts.append(f"degree {settings.degree}")
    if run.data.is_wide:
        parts.append(f"{run.data.n_features:,} columns")
    if settings.l2:
        parts.append(f"λ = {penalty(settings.l2)}")
    return ", ".join(parts)
