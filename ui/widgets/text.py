"""Users' text stays text, in Markdown, HTML and Plotly."""

import html
import re

import streamlit as st

from player import palette

_JOINER = "\u2060"


def markdown(text: str) -> str:
    """Escape text for a Markdown label or message."""
    # Streamlit finds emoji codes, links and arrows after reading escapes, so an invisible
    # character has to break those up.
    text = re.sub(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=@)|(?<=[-<>~])(?=[->=])", _JOINER, text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.splitlines()))


def plotly(text: str) -> str:
    """Escape text for a Plotly title, legend or hover label."""
    return re.sub(r"[&<>$%]", lambda match: f"&#{ord(match[0])};", text)


def warn(message: object) -> None:
    st.warning(markdown(str(message)), icon=":material/warning:")


def note(message: str) -> None:
    st.caption(markdown(message))


def class_html(style: int, name: str) -> str:
    """A class's marker and name."""
    corners = palette.OUTLINES[palette.shape(style)]
    polygon = ",".join(f"{50 + 35 * x:.0f}% {50 + 35 * y:.0f}%" for x, y in corners)
    clip = f"polygon({polygon})" if corners else "circle(36%)"
    marker = f'<i class="bl-marker" style="background:{palette.color(style)};clip-path:{clip}"></i>'
    return marker + html.escape(name)
