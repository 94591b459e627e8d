"""One row of the benchmark's table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    what: str
    value: float
    unit: str
    detail: str
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        target, met = "", ""
        if self.at_least is not None:
            target, met = f"≥ {self.at_least:g}{self.unit}", _word(self.value >= self.at_least)
        if self.at_most is not None:
            target, met = f"≤ {self.at_most:g}{self.unit}", _word(self.value <= self.at_most)
        return f"| {self.what} | {target} | {self.value:.3g}{self.unit} | {met} | {self.detail} |"


def _word(met: bool) -> str:
    return "yes" if met else "**no**"
