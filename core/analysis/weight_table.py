"""A run's weights in the data's own units, with odds ratios, in words and numbers."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..learning.problem import Problem
from ..learning.run import Run
from ..learning.weighting import weighting
from ..phrases import listed, scientific
from .formulas import formula_names, formula_weights
from .odds_support import FEWEST_ROWS, Sides, doubts
from .own_units import OwnUnits, has_own_units
from .sought import sought_class, sought_name

BIAS = "Bias"
_USUAL_DIGITS, _MOST_DIGITS = 5, 15


@dataclass(frozen=True, eq=False)
class WeightTable:
    """Two classes have one formula, the sought one's. More have one for each classifier."""

    formulas: tuple[str, ...]
    terms: tuple[str, ...]  # The bias comes first.
    references: tuple[str, ...]  # For a category's term, the category that it is measured from.
    weights: Floats  # (formulas, terms); from `weight_tables`, with the steps before those.
    odds_ratios: Floats | None  # Like the weights, and NaN for the bias.
    doubts: tuple[tuple[str, ...], ...]  # Why the rows cannot support an odds ratio, or "".
    spreads: Floats  # (terms,): roughly how much each varies. The bias has 1.
    reach: Floats  # (terms,): roughly how far each moves a score. The bias's is infinite.
    digits: int  # So many significant digits keep the scores right to about three.
    note: str  # How to read it.
    odds_against: str = ""  # " vs Adelie", if the odds ratios need a class to be measured from.

    def rows(self) -> list[list[str]]:
        """The table as text, a row for each term under a row of headings."""
        named = zip(self.terms, self.references, strict=True)
        columns = [["Term", *(f"{term} (against {to})" if to else term for term, to in named)]]
        for j, formula in enumerate(self.formulas):
            weights = (scientific(weight, self.digits) for weight in self.weights[j])
            columns.append([f"Weight: {formula}", *weights])
            if self.odds_ratios is not None:
                heading = f"Odds ratio: {formula}{self.odds_against}"
                columns.append([heading, *map(_ratio, self.odds_ratios[j], self.doubts[j])])
        return [list(row) for row in zip(*columns, strict=True)]


def weight_table(run: Run, step: int = -1) -> WeightTable:
    """The weights of one step, as a textbook would print them.

    >>> from core import Dataset, replay
    >>> hours = [[hour] for hour in range(10)]
    >>> data = Dataset(hours, [0] * 5 + [1] * 5, ["failed", "passed"], ["hours"])
    >>> weight_table(replay(data, [[[0, 0], [-3, 1]]])).rows()[1:]
    [['Bias', '−3', ''], ['hours', '1', '2.718']]
    """
    return weight_tables(run.problem, run.weights_at(step))


def weight_tables(problem: Problem, weights: Floats) -> WeightTable:
    """For one set of weights or a stack. Digits and reach go by the last of a stack."""
    names, trained = formula_names(problem), formula_weights(problem, weights)
    last = trained if trained.ndim == 2 else trained[-1]
    if not has_own_units(problem):
        terms = (BIAS, *problem.feature_names[1:])
        note = "These features have no units, so their weights are as they were trained."
        blank, spreads = ("",) * len(terms), np.ones(len(terms))
        sizes = spreads, _reach(last, spreads), _USUAL_DIGITS
        return WeightTable(names, terms, blank, trained, None, (blank,) * len(names), *sizes, note)
    units = OwnUnits(problem)
    count = units.count
    own = units.weights(trained)[..., :count]
    odds = _odds_ratios(problem, own)

    numbers = problem.numbers(problem.training_rows)
    some = numbers[:: 1 + len(numbers) // 200]
    last_own = own if own.ndim == 2 else own[-1]
    with np.errstate(over="ignore", invalid="ignore"):
        spreads = units.values(numbers.std(axis=0))[:count]
        reach = _reach(last_own, spreads)
        parts = last_own * units.values(np.abs(some).max(axis=0))[:count]
        digits = digits_for(parts, last @ problem.features(some))
    note = _note(problem, units, has_odds=odds is not None)
    doubted: tuple[tuple[str, ...], ...] = (("",) * count,) * len(names)
    if odds is not None:
        doubted = doubts(problem, units, numbers, _sides(problem))
    if any(map(any, doubted)):
        note += (
            f" † marks an odds ratio that the training rows cannot support: it needs {FEWEST_ROWS} "
            "or more of each class, both with the term and without it. Where a class has none, "
            "the weight has no finite best value: with no penalty, more training only drives it "
            "further from 0."
        )
    terms = (BIAS, *units.names[1:count])
    yardstick = problem.data.class_names[_reference_class(problem)]
    against = f" vs {yardstick}" if _has_reference_class(problem) else ""
    references = units.references[:count]
    sizes = spreads, reach, digits
    return WeightTable(names, terms, references, own, odds, doubted, *sizes, note, against)


def _reach(weights: Floats, spreads: Floats) -> Floats:
    return np.append(np.inf, (np.abs(weights).max(axis=0) * spreads)[1:])


def digits_for(parts: Floats, scores: Floats) -> int:
    """Large parts that nearly cancel, as the powers of a year do, need more digits than usual."""
    part, score = float(np.abs(parts).max()), float(np.abs(scores).max())
    if not (0 < score < part < math.inf):
        return _USUAL_DIGITS
    needed = 3 + math.ceil(math.log10(part) - math.log10(score))
    return min(max(needed, _USUAL_DIGITS), _MOST_DIGITS)


def _odds_ratios(problem: Problem, own: Floats) -> Floats | None:
    """A square or a product cannot change while its factors hold still, so it has none."""
    if problem.loss.mechanism != "probabilities" or not problem.features.is_linear:
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        if _has_reference_class(problem):
            own = own - own[..., [_reference_class(problem)], :]
        odds = np.exp(own)
    odds[..., 0] = np.nan
    return odds


def _sides(problem: Problem) -> list[Sides]:
    """For each formula, the two sets of classes that its odds compare."""
    each = np.eye(problem.data.n_classes, dtype=bool)
    if problem.has_one_boundary:
        sought = each[sought_class(problem.data)]
        return [(sought, ~sought)]
    if _has_reference_class(problem):
        return [(one, each[_reference_class(problem)]) for one in each]
    return [(column > 0, column < 0) for column in problem.code.T]


def _has_reference_class(problem: Problem) -> bool:
    """A softmax's scores are log-odds only as differences, so one class is the yardstick."""
    return not (problem.strategy.binary or problem.has_one_boundary)


def _reference_class(problem: Problem) -> int:
    return int(problem.contenders.argmax())


def _note(problem: Problem, units: OwnUnits, has_odds: bool) -> str:
    classes, words = problem.data.class_names, []
    score, odds = "the score", "the first side's odds"
    if problem.has_one_boundary:
        sought = sought_name(problem.data)
        score = f"the {'log-odds' if problem.has_probabilities else 'score'} of {sought}"
        odds = f"the odds of {sought}"
    if problem.features.is_linear:
        words.append(f"A weight is what one unit more adds to {score}, all else being equal.")
    else:
        words.append(f"Each weight times its term, added up, gives {score}.")
    if has_odds:
        if _has_reference_class(problem):
            odds = f"the class's odds against {classes[_reference_class(problem)]}"
        words.append(f"It multiplies {odds} by the odds ratio.")
    if references := units.reference_terms:
        words.append(f"Categories count from a reference: {listed(references)}.")
    if weighting(problem.settings) != "points":
        words.append("Balancing has moved the bias in favour of the rarer class.")
    return " ".join(words)


def _ratio(value: float, doubt: str) -> str:
    """With enough digits to tell it from 1."""
    if math.isnan(value):
        return ""
    distance = abs(value - 1)
    extra = math.ceil(-math.log10(distance)) - 1 if 1e-12 < distance < 0.1 else 0
    return scientific(value, 4 + extra) + (f" († {doubt})" if doubt else "")
