"""Building a lecture from any page, and arranging, saving and presenting it."""

import re
import secrets
from functools import lru_cache, partial
from typing import Any

import streamlit as st

from core.lectures.lecture import (
    MAX_NOTE,
    MAX_TITLE,
    Lecture,
    Stop,
    dump_lecture,
    load_lecture,
    ready_made,
)
from core.lectures.steps import stepped
from core.phrases import counted
from core.typed import read_number
from player import lectures
from player.lectures import MINE

from ..visit import state
from ..widgets import text
from ..widgets.binding import action, bound, refusals
from ..widgets.files import file_box


def _mine() -> Lecture:
    return lectures.lecture(state.current())


def _keep(lecture: Lecture, removes: bool = False) -> None:
    work = state.current()
    work.former_lecture = _mine() if removes and _mine().stops else None
    lectures.keep(work, lecture)


def add_form() -> None:
    def add() -> None:
        count, (title, note) = len(_mine().stops), (st.session_state[key] for key in keys)
        stop = Stop.of(state.project(), title.strip() or f"Stop {count + 1}", note.strip())
        _keep(_mine().spliced(count, count, stop))

    stops, keys = _mine().stops, ("stop-title", "stop-note")
    with st.form("add-stop", clear_on_submit=True, enter_to_submit=False, border=False):
        st.text_input("Title", key=keys[0], max_chars=MAX_TITLE, autocomplete="off")
        shown = "Shown under the title while you present."
        st.text_area("Note", key=keys[1], max_chars=MAX_NOTE, height=68, help=shown)
        st.form_submit_button(
            "Add to my lecture", key="at-step-stop", on_click=action(add), width="stretch"
        )
    if stops:
        text.note(f"{counted(len(stops), 'stop')}, the last “{stops[-1].title}”.")
    st.caption("Arrange, save and present it on the Lectures page.")


def own_lecture() -> None:
    work, lecture = state.current(), _mine()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound(
            st.text_input,
            "Lecture's title",
            "lecture-title",
            lecture.title,
            lambda title: _keep(_mine().replace(title=title)),
            max_chars=MAX_TITLE,
        )
        _present_button("Present my lecture", MINE, 0, type="primary", disabled=not lecture.stops)
        st.download_button(
            "Save as a file",
            lambda: dump_lecture(lecture),
            "boundary_lab_lecture.json",
            key="at-step-lecture",
            on_click="ignore",
            icon=":material/download:",
            disabled=not lecture.stops,
        )
    if former := work.former_lecture:
        st.button("Bring the removed stops back", on_click=action(partial(_keep, former)))
    for index, stop in enumerate(lecture.stops):
        with st.container(border=True, gap="xsmall"), refusals():
            _stop_editor(index, stop, is_last=index == len(lecture.stops) - 1)
    if not lecture.stops:
        st.info(
            "Set up any page as you want to show it, open **My lecture** in the sidebar, and press "
            "**Add to my lecture**. Your lecture is kept in this browser."
        )


def _stop_editor(index: int, stop: Stop, is_last: bool) -> None:
    number = index + 1

    def change(name: str, value: object) -> None:
        changed = _mine().stops[index].replace(**{name: value})
        changed.project()
        _keep(_mine().spliced(index, index + 1, changed))

    def set_steps(typed: str) -> None:
        parts = filter(None, re.split(r"[\s,;]+", typed))
        change("steps", [read_number(part, "A step", whole=True) for part in parts])

    def swap_with_next(first: int) -> None:
        _keep(_mine().spliced(first, first + 2, *_mine().stops[first : first + 2][::-1]))

    def button(label: str, icon: str, work: partial[None], disabled: bool = False) -> None:
        icon = f":material/{icon}:"
        st.button(label, f"{label}-{index}", on_click=action(work), icon=icon, disabled=disabled)

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        title = partial(change, "title")
        bound(
            st.text_input,
            f"Stop {number}",
            f"title-{index}",
            stop.title,
            title,
            max_chars=MAX_TITLE,
        )
        button("Up", "arrow_upward", partial(swap_with_next, index - 1), not index)
        button("Down", "arrow_downward", partial(swap_with_next, index), is_last)
        button("Remove", "delete", partial(_remove, index))
    note = partial(change, "note")
    bound(st.text_input, f"Note {number}", f"note-{index}", stop.note, note, max_chars=MAX_NOTE)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if what := _stepped(stop.link):
            bound(
                st.text_input,
                f"{what} that a clicker goes on to",
                f"steps-{index}",
                ", ".join(map(str, stop.steps)),
                set_steps,
                placeholder="None: straight on to the next stop",
            )
        button("Open", "open_in_new", partial(lectures.go_to, state.current(), MINE, index))
        _present_button("Present from here", MINE, index)


@lru_cache(maxsize=500)
def _stepped(link: str) -> str:
    what = stepped(Stop(link=link).project())
    return what.noun if what else ""


def _remove(index: int) -> None:
    _keep(_mine().spliced(index, index + 1), removes=True)


def opener() -> None:
    file_box(
        "Open a lecture file",
        "lecture_file",
        lambda content, _name: _keep(load_lecture(content), removes=True),
        "It takes the place of your lecture, which one click brings back.",
    )


def ready_made_lectures() -> None:
    for name, lecture in ready_made().items():
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**{text.markdown(lecture.title)}**")
            text.note(" · ".join(stop.title for stop in lecture.stops))
            with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
                stops = [f"{n}. {stop.title}" for n, stop in enumerate(lecture.stops, start=1)]
                first = st.selectbox("Start at", stops, key=f"first-{name}", width=360)
                _present_button("Present this lecture", name, stops.index(first))
                st.button(
                    "Add its stops to mine",
                    f"copy-{name}",
                    on_click=action(partial(_copy, lecture)),
                )


def _copy(lecture: Lecture) -> None:
    mine = _mine() if _mine().stops else Lecture(lecture.title)
    _keep(mine.replace(stops=mine.stops + lecture.stops))


def _present_button(label: str, name: str, first: int, **more: Any) -> None:
    """A click on a button with such a key goes to full screen. The browser then drives."""

    def start() -> None:
        work = state.current()
        outline = [
            {"title": stop.title, "note": stop.note, "clicks": len(stop.steps)}
            for stop in lectures.lecture(work, name).stops
        ]
        work.to_present = {
            "id": secrets.token_hex(4),
            "name": name,
            "first": first,
            "stops": outline,
        }
        lectures.go_to(work, name, first)

    key = f"present-{name}-{first}-{label}"
    st.button(label, key, on_click=action(start), icon=":material/slideshow:", **more)
