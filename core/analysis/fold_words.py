"""What a cross-validation found, in sentences."""

from ..phrases import counted
from .cross_validation import CrossValidated
from .verdict import percent, shortfall, too_few


def in_words(result: CrossValidated, columns: tuple[str, ...]) -> str:
    """`columns` are those of the data. What would make the accuracy misleading is said first."""
    each, folds = result.fold_accuracies, len(result.fold_accuracies)
    lowest, highest = percent(each.min()), percent(each.max())
    spread = f"from {lowest} to {highest}" if lowest != highest else f"{lowest} each"
    if doubt := shortfall(result, "Cross-validated, the model"):
        sentences = [doubt, f"The {folds} folds score {spread}."]
    else:
        sentences = [
            f"Cross-validated, it gets {percent(result.accuracy, 1)} of all {result.total:,} "
            f"points right, each judged by a model that never saw it. The {folds} folds score "
            f"{spread}.",
            too_few(result),
        ]
    if others := sum(set(chosen) != set(columns) for chosen in result.columns):
        sentences.append(f"Each fold picked its own best columns, and {others} picked others.")
    if result.warnings:
        sentences.append(f"Training went wrong in {counted(len(result.warnings), 'fold')}.")
    return " ".join(filter(None, sentences))
