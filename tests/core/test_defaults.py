"""A field at its default is not checked, which is only safe while these hold."""

from dataclasses import MISSING, fields

import pytest

import core.lectures.lecture
import player.workspace.session  # noqa: F401
from core import InputError, Project, Settings, validation


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


def test_every_field_has_a_check_which_its_default_would_pass_unchanged():
    kinds = descendants(validation.Validated)
    assert {Settings, core.lectures.lecture.Stop} <= set(kinds)
    for kind in kinds:
        for field in fields(kind):
            check = validation._adapter(kind, field.name).validate_python
            if field.default is not MISSING:
                assert repr(check(field.default)) == repr(field.default), (kind, field.name)


def test_a_value_that_only_equals_the_default_is_still_converted():
    assert type(Settings(steps=float(Settings().steps)).steps) is int


def test_a_section_must_be_an_instance():
    with pytest.raises(InputError, match="instance of Settings"):
        Project(settings={"steps": 5})
