"""Matrices and equations as HTML, each row in its class's colour."""

import html
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.learning.problem import Problem
from core.phrases import scientific
from player import palette
from player.notation import pretty_term

from ...widgets.text import class_html

NEGLIGIBLE = 1e-6


def number(value: float, digits: int = 5) -> str:
    return scientific(value, digits)


def numbers(values: Floats, digits: int = 5) -> list[str]:
    """Numbers that are read together. As on a slide, one that is nothing beside the rest is 0.

    >>> numbers(np.array([1, -1.4367e-10])), numbers(np.array([2e-10, -1.4367e-10]))
    (['1', '0'], ['2×10⁻¹⁰', '−1.4367×10⁻¹⁰'])
    """
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    # Beside a huge number, an ordinary one still counts.
    negligible = np.abs(values) < NEGLIGIBLE * min(largest, 1)
    return [number(value, digits) for value in np.where(negligible, 0, values)]


def vector(values: Floats) -> str:
    return f"({', '.join(numbers(values))})"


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

    def matrix(
        self, name: str, caption: str, values: Floats, digits: int = 5, named: bool = False
    ) -> str:
        """`name` identifies it in the page; `caption` is HTML. `named` adds the rows' names."""
        terms = [pretty_term(self.problem.features.names[f]) for f in self.columns]
        shown = values[np.ix_(self.rows, self.columns)]
        cells = np.reshape(numbers(shown.ravel(), digits), shown.shape).tolist()
        starts = [self._row_start(j, named) for j in self.rows]
        return _table("bl-matrix", name, caption, terms, starts, cells)

    def by_feature(self, name: str, caption: str, values: Floats) -> str:
        """A matrix with a row for each feature, too."""
        terms = [pretty_term(self.problem.features.names[f]) for f in self.columns]
        shown = values[np.ix_(self.columns, self.columns)]
        cells = np.reshape(numbers(shown.ravel()), shown.shape).tolist()
        starts = [f'<tr><th scope="row">{term}</th>' for term in terms]
        return _table("bl-matrix", name, caption, terms, starts, cells)

    def by_classifier(self, name: str, columns: dict[str, Sequence[str]]) -> str:
        """A table with each classifier's full name, and a cell from each of the columns."""
        cells = [[values[j] for values in columns.values()] for j in self.rows]
        starts = [self._row_start(j, named=True) for j in self.rows]
        return _table("bl-scores", name, "", list(columns), starts, cells)

    def by_weight(self, name: str, j: int, terms: list[str], columns: dict[str, list[str]]) -> str:
        """A table about classifier j, with a row for each of some of its weights."""
        style = self.problem.data.styles[int(self.problem.code[:, j].argmax())]
        caption = f"The weights of {class_html(style, self.problem.classifier_names[j])}"
        color = palette.color(style)
        starts = [f'<tr style="--row:{color}"><th scope="row">{term}</th>' for term in terms]
        cells = [list(row) for row in zip(*columns.values(), strict=True)]
        return _table("bl-scores", name, caption, list(columns), starts, cells)

    def _row_start(self, j: int, named: bool) -> str:
        column, name = self.problem.code[:, j], self.problem.classifier_names[j]
        styles = np.array(self.problem.data.styles)
        sides = [styles[column == sign].tolist() for sign in (1, -1)]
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


def _table(
    kind: str, name: str, caption: str, heads: list[str], starts: list[str], cells: list[list[str]]
) -> str:
    """Each of `starts` opens a row and holds its heading."""
    head = "".join(f"<th>{text}</th>" for text in heads)
    body = "".join(
        f"{start}{''.join(f'<td>{cell}</td>' for cell in row)}</tr>"
        for start, row in zip(starts, cells, strict=True)
    )
    return (
        f'<div class="bl-scroll" tabindex="0"><table class="{kind}" data-name="{name}">'
        f"{f'<caption>{caption}</caption>' if caption else ''}"
        f"<thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )
