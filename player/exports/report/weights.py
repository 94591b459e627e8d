"""A report's tables of weights, cut to the width of a page."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from core import Run, weight_table
from core.analysis.unsettled_weights import Unsettled

from .markup import note, table, tag

_COLUMNS = 6  # Of numbers, in one table.
_MOST_FORMULAS, _MOST_LINES = (
    45,
    600,
)  # The lines are over all tables, and fill about a dozen pages.


def weights(run: Run, step: int, unsettled: Unsettled | None) -> Iterator[Element]:
    whole = weight_table(run, step)
    together = _COLUMNS if whole.odds_ratios is None else _COLUMNS // 2
    formulas = min(len(whole.formulas), _MOST_FORMULAS)
    starts = range(0, formulas, together)
    terms = min(len(whole.terms), _MOST_LINES // len(starts))
    if unsettled:
        remedy = f" In the Weights view, tick Own units and press {unsettled.button}."
        yield tag("p", tag("strong", unsettled.message), remedy if unsettled.button else "")
    yield note(whole.note)
    if (formulas, terms) != whole.weights.shape:
        yield note(
            f"These are the first {formulas * terms:,} of {whole.weights.size:,} weights. "
            "The download Weights (CSV) has every one that was trained."
        )
    for start in starts:
        some = slice(start, min(start + together, formulas))
        part = replace(
            whole,
            formulas=whole.formulas[some],
            terms=whole.terms[:terms],
            references=whole.references[:terms],
            weights=whole.weights[some, :terms],
            odds_ratios=None if whole.odds_ratios is None else whole.odds_ratios[some, :terms],
            doubts=tuple(doubts[:terms] for doubts in whole.doubts[some]),
        )
        heading, *rows = part.rows()
        yield table(heading, rows)
