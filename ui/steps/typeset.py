"""Matrices and equations as HTML, each row in its class's colour."""

import html
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.learning.problem import Problem
from player import palette
from player.notation import pretty_term

from ..widgets.text import class_html


def number(value: float, digits: int = 5) -> str:
    return f"{value + 0.0:.{digits}g}".replace("e-0", "e-").replace("-", "−")


def vector(values: Floats) -> str:
    return f"({', '.join(map(number, values))})"


def equation(*parts: str) -> str:
    """Matrices, and the signs between them. A sign wraps to a new line with its matrix."""
    terms, sign = [], ""
    for part in parts:
        if part.startswith("<"):
            terms.append(f'<div class="bl-term">{sign}{part}</div>')
        sign = "" if part.startswith("<") else f'<span class="bl-sign">{part}</span>'
    return f'<div class="bl-equation">{"".join(terms)}</div>'


@dataclass(frozen=True)
class Sheet:
    """Typesets some of a model's classifiers (rows) and features (columns)."""

    problem: Problem
    rows: Sequence[int]
    columns: Sequence[int]

    def matrix(self, name: str, caption: str, values: Floats, digits: int = 5) -> str:
        """`name` identifies it in the page; `caption` is HTML."""
        terms = [pretty_term(self.problem.features.names[f]) for f in self.columns]
        cells = [[number(values[j, f], digits) for f in self.columns] for j in self.rows]
        return self._table("bl-matrix", name, caption, terms, cells, named=False)

    def by_classifier(self, name: str, columns: dict[str, Sequence[str]]) -> str:
        """A table with each classifier's full name, and a cell from each of the columns."""
        cells = [[values[j] for values in columns.values()] for j in self.rows]
        return self._table("bl-scores", name, "", list(columns), cells, named=True)

    def _table(
        self,
        kind: str,
        name: str,
        caption: str,
        heads: list[str],
        cells: list[list[str]],
        named: bool,
    ) -> str:
        head = "".join(f"<th>{text}</th>" for text in heads)
        body = "".join(
            f"{self._row_start(j, named)}{''.join(f'<td>{cell}</td>' for cell in row)}</tr>"
            for j, row in zip(self.rows, cells, strict=True)
        )
        return (
            f'<div class="bl-scroll" tabindex="0"><table class="{kind}" data-name="{name}">'
            f"{f'<caption>{caption}</caption>' if caption else ''}"
            f"<thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        )

    def _row_start(self, j: int, named: bool) -> str:
        column, name = self.problem.code[:, j], self.problem.classifier_names[j]
        sides = [np.flatnonzero(column == sign).tolist() for sign in (1, -1)]
        positive = sides[0][0]
        if named:
            label = class_html(positive, name)
        else:
            # Markers alone, to keep a matrix narrow. A duel needs both sides' to be told apart.
            shown = sides if self.problem.strategy.votes else sides[:1]
            label = ":".join(class_html(s[0], "…" if len(s) > 1 else "") for s in shown)
            label += f'<span class="bl-unseen">{html.escape(name)}</span>'
        return (
            f'<tr style="--row:{palette.color(positive)}">'
            f'<th scope="row" title="{html.escape(name)}">{label}</th>'
        )
