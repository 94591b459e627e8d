"""Builds the wheel, where `core`, `player` and `ui` are parts of one package, `boundary_lab`."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_OWN_IMPORT = re.compile(r"^( *from )(?=(core|player|ui)[. ])", re.MULTILINE)


class QualifyImports(BuildHookInterface):  # type: ignore[type-arg]
    """`from core import` becomes `from boundary_lab.core import`, so that an installed copy
    never takes another package named `core` for its own.
    """

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = TemporaryDirectory()
        for file in self.build_config.builder.recurse_included_files():
            if file.path.endswith(".py"):
                source = Path(file.path).read_text(encoding="utf-8")
                copy = Path(self._folder.name, file.relative_path)
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_text(_OWN_IMPORT.sub(r"\1boundary_lab.", source), encoding="utf-8")
                build_data["force_include"][str(copy)] = file.relative_path

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
