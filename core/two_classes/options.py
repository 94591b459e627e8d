"""The choices on the Two classes page, which links and project files carry."""

from dataclasses import dataclass

from ..checked import Checked


@dataclass(frozen=True)
class TwoClassOptions(Checked):
    """Links leave out the fields that are at their default, so a default must never change."""
