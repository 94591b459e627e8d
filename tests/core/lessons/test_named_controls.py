"""tests/browser/test_named_controls.py finds controls by their bold, so none may be without it."""

import re

import pytest

from tests.core.lessons.named_controls import BOLD, lecture_texts, lesson_texts

# A capitalised name after a word that says to use it, or before the kind of control that it is.
USED = r"\b(?i:press|open|slide|set|tick|untick|choose|pick|switch on|under) (?:the )?([A-Z][a-z]+)"
KIND = r"\b(?!The |This |Each )([A-Z][a-z]+) (?:tab|button|menu|slider|page)\b"


def plainly_named(words):
    plain = BOLD.sub("…", " ".join(words.split()))
    return re.findall(USED, plain) + re.findall(KIND, plain)


def test_a_control_without_bold_is_noticed():
    assert plainly_named("Press Play, and see the Weights tab.") == ["Play", "Weights"]
    assert plainly_named("Press **Play**. The page shows it. Choose panel 2.") == []


@pytest.mark.parametrize("texts", [lesson_texts, lecture_texts])
def test_every_control_is_named_in_bold(texts):
    assert {text.where: names for text in texts() if (names := plainly_named(text.words))} == {}
