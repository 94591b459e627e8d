"""Which of the user's settings the fits follow, going by each setting's scope."""

from itertools import chain

from ..learning.settings import SCOPES, Settings, offered
from ..validation import controls

SWEPT = ("degree", "l2")  # The page has controls of its own for these.


def shapes_the_fit(name: str) -> bool:
    """Whether the fits follow the user's setting of that name.

    They follow all but those that concern descent alone, and those that this page fixes: it uses
    standardised polynomial features, the mean loss, and an L2 penalty with no other.
    """
    scope = SCOPES[name]
    fixed = scope.group in ("Features", "Penalties") or name in ("reduction", "threshold")
    return not (fixed or scope.descent_only)


def notes_on_the_rest(settings: Settings) -> list[str]:
    """Notes on the settings that the user has changed, and that would have moved the minimum."""
    defaults, notes = Settings(), []
    for name in chain(*offered(settings).values()):
        scope = SCOPES[name]
        if shapes_the_fit(name) or scope.descent_only or name in SWEPT:
            continue
        if getattr(settings, name) == getattr(defaults, name):
            continue
        if scope.group == "Features":
            notes.append("This page always uses every polynomial term of the standardised points.")
        elif scope.group == "Penalties" or name == "threshold":
            notes.append(f"This page leaves out the {controls(Settings)[name].label}.")
        else:
            notes.append("This page always uses the mean of the losses.")
    return list(dict.fromkeys(notes))
