"""The numbers of the Weights tab, for two columns and in the data's own units."""

from collections.abc import Collection

import numpy as np

from core import Run
from core.analysis.formulas import formula_names, formula_weights
from core.analysis.unsettled_weights import unsettled
from core.analysis.weight_table import weight_tables
from core.progress import Progress

from ..notation import coordinates_note, pretty_term
from .explorations import changing
from .packing import Json

# Each step is sent with about so many weights in own units, but never with fewer terms than this.
_MOST_WEIGHTS, _FEWEST_TERMS = 300, 30


def as_trained(run: Run) -> Json:
    problem = run.problem
    return {
        "formulas": formula_names(problem),
        "terms": [pretty_term(name) for name in problem.features.names],
        "values": formula_weights(problem, run.weights),
        "note": coordinates_note(run),
    }


def in_own_units(run: Run) -> Json:
    table = weight_tables(run.problem, run.weights)
    most = max(_FEWEST_TERMS, _MOST_WEIGHTS // len(table.formulas))
    shown = np.sort(np.argsort(-table.reach, kind="stable")[: 1 + most])
    note = table.note
    if len(shown) < len(table.terms):
        note += (
            f" These are the {most} of {len(table.terms) - 1:,} terms that move the scores most. "
            "A report has them all."
        )
    return {
        "formulas": table.formulas,
        "terms": [table.terms[term] for term in shown],
        "references": [table.references[term] for term in shown],
        "values": table.weights[..., shown],
        "odds": None if table.odds_ratios is None else table.odds_ratios[..., shown],
        "doubts": [[doubts[term] for term in shown] for doubts in table.doubts],
        "oddsHeading": f"Odds ratio{table.odds_against}",
        "digits": table.digits,
        "note": note,
    }


def caution(run: Run, advises: bool, locked: Collection[str], progress: Progress) -> Json | None:
    """If the whole run's last weights have not settled. The remedy changes nothing locked."""
    if not (found := unsettled(run, progress=progress)):
        return None
    changed = (name for name, new in found.changes.items() if new != getattr(run.settings, name))
    button = found.button if advises and set(changed).isdisjoint(locked) else ""
    return {"message": found.message, "button": button, "action": changing(found.changes)}
