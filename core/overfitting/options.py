"""The choices on the Overfitting page, which links and project files carry."""

from dataclasses import dataclass

from ..checked import Checked


@dataclass(frozen=True)
class OverfittingOptions(Checked):
    """Links leave out the fields that are at their default, so a default must never change."""
