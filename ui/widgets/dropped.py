"""Boxes to drop files in, whose files count in the server's allowance."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import streamlit as st
from streamlit.typing import UploadedFile

from core import InputError
from core.limits import MAX_FILE_BYTES

from ..compat import runtime
from ..server import uploads


@dataclass(eq=False)
class _Held:
    """The files that Streamlit holds for one visitor. They count for as long as this lives."""

    file_ids: set[str] = field(default_factory=set)
    refusals: int = 0  # Part of each box's key, since only a new box is an empty one.
    refusal: str = ""

    def keep_only(self, file_ids: set[str]) -> None:
        runtime.forget_uploads(self.file_ids - file_ids)
        self.file_ids = file_ids


def boxes(many_by_label: Mapping[str, bool], advice: str) -> list[list[UploadedFile]]:
    """The files in each box of a row. If they do not fit, all are let go, with `InputError`."""
    held = st.session_state.setdefault("dropped", _Held())
    columns = st.columns(len(many_by_label))
    contents: list[list[UploadedFile]] = []
    for column, (label, many) in zip(columns, many_by_label.items(), strict=True):
        files = column.file_uploader(
            label,
            accept_multiple_files=many,
            max_upload_size=MAX_FILE_BYTES >> 20,
            key=f"{label} {held.refusals}",
        )
        contents.append(files if isinstance(files, list) else [files] if files else [])
    dropped = [file for files in contents for file in files]
    # Streamlit would keep the files of boxes that were closed or left until the visitor goes.
    held.keep_only({file.file_id for file in dropped})
    if dropped:
        held.refusal = ""
    try:
        uploads.admit_dropped(held, sum(file.size for file in dropped), advice)
    except InputError as error:
        held.keep_only(set())
        held.refusals, held.refusal = held.refusals + 1, str(error)
        st.rerun()
    if held.refusal:
        raise InputError(held.refusal)
    return contents
