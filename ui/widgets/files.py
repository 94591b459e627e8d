"""A box that takes a file from the visitor."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.limits import MAX_FILE_BYTES

from .binding import action


def file_box(label: str, key: str, receive: Callable[[bytes, str], object], words: str) -> None:
    """`receive` gets each file's content and name once, and must keep what it needs of them."""
    taken = st.session_state.setdefault("files-taken", set())

    def waiting() -> UploadedFile | None:
        file = st.session_state.get(key)
        return file if isinstance(file, UploadedFile) and file.file_id not in taken else None

    def take() -> None:
        if file := waiting():
            taken.add(file.file_id)
            _release(file.file_id)
            action(lambda: receive(file.getvalue(), file.name))()

    if waiting():  # Streamlit skips a callback if another rerun is asked for first.
        take()
        st.rerun()
    st.file_uploader(
        label,
        key=key,
        on_change=take,
        max_upload_size=MAX_FILE_BYTES >> 20,
        help=words,
    )


def _release(file_id: str) -> None:
    """Streamlit would hold every file, even a refused one, for as long as the visit lasts."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)
