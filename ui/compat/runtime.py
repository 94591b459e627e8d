"""What the app needs of Streamlit's server that has no public API."""

from collections.abc import Callable
from importlib import resources

from streamlit.runtime import Runtime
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


def is_connected(session: str) -> bool:
    return Runtime.instance().is_active_session(session)


def index_html() -> str:
    return (resources.files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
