import pytest

from core import InputError
from core.typed import read_number, show_number

MEANT = {
    ".25": 0.25, "-.25": -0.25, ",5": 0.5, "1,5": 1.5, "0,001": 0.001, "1,2345": 1.2345, "3.": 3,
    "1e-3": 0.001, "1,5E+2": 150, "−2": -2, "+ 7": 7, " 99 ": 99, "1.000": 1, "1234,567": 1234.567,
    "1,234.5": 1234.5, "1.234,5": 1234.5, "1,000,000": 1e6, "1.000.000": 1e6, "1 000": 1000,
    "1\u00a0234,5": 1234.5, "1'234.5": 1234.5, "１２": 12,
}  # fmt: skip


@pytest.mark.parametrize("text", MEANT)
def test_a_typed_number_is_the_number_meant(text):
    assert read_number(text, "x") == MEANT[text]
    assert read_number(show_number(MEANT[text]), "x") == MEANT[text]


def test_a_thousand_with_a_comma_is_ambiguous_unless_the_number_is_whole():
    with pytest.raises(
        InputError, match=r"Rate cannot be “-1,500”: that could mean -1500 or -1\.5"
    ):
        read_number("-1,500", "Rate")
    assert read_number("1,500", "Steps", whole=True) == read_number("1.500", "", True) == 1500


@pytest.mark.parametrize(
    "text", ["", "abc", "1,2,3", "1.2.3", "1 2", "nan", "inf", "1e999", "1_0", "--1", "10²", "5%"]
)
def test_anything_else_is_refused_by_the_fields_name(text):
    with pytest.raises(InputError, match=r"^Learning rate cannot be"):
        read_number(text, "Learning rate")
