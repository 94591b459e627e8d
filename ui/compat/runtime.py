"""What the app needs of Streamlit's server that has no public API."""

from collections.abc import Callable, Iterable
from importlib import resources
from typing import cast

from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def session_closer() -> Callable[[], None]:
    """A function that closes this rerun's session and empties its state, from any thread.

    Streamlit's loop holds on to its last session, however long ago that was closed.
    """
    context = get_script_run_ctx()
    assert context
    name, state = context.session_id, context.session_state

    def close() -> None:
        Runtime.instance().close_session(name)
        for key in state.filtered_state:
            del state[key]

    return close


def forget_uploads(file_ids: Iterable[str]) -> None:
    """Free files that this rerun's visitor has dropped in a `st.file_uploader`."""
    context = get_script_run_ctx()
    assert context
    files = cast(MemoryUploadedFileManager, context.uploaded_file_mgr)
    for file_id in file_ids:
        files.remove_file(context.session_id, file_id)


def is_connected(session: str) -> bool:
    return Runtime.instance().is_active_session(session)


def index_html() -> str:
    return (resources.files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
