"""What the text of one cell can mean: a number, a gap, a guarded formula or a telling name."""

import re

# Words for "nothing here", in lower case. The first few are just as often the names of classes.
CLASS_LIKE_GAPS = frozenset({"none", "nil", "missing", "-", "--", "–", "—"})
NA_WORDS = frozenset({"na", "n/a", "n.a."})
SPREADSHEET_ERRORS = frozenset({"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"})
GAPS = (
    CLASS_LIKE_GAPS | NA_WORDS | SPREADSHEET_ERRORS | {"", "?", ".", "nan", "null", "<na>", "\\n"}
)

LABEL_NAMES = frozenset({"label", "labels", "class", "classes", "target"})
# Under this heading, names are taken exactly as written: none is merged, tidied or a gap.
VERBATIM_LABEL = "label (verbatim)"

UNITS = "%$€£¥"
OTHER_MARK = {".": ",", ",": "."}
GROUPING = {mark: f"[{other}'’ \u00a0\u202f\u2009]" for mark, other in OTHER_MARK.items()}


def _number_pattern(mark: str) -> str:
    lakhs = "(?:,[0-9]{2})*" if mark == "." else ""  # Indian grouping, as in 1,23,456.
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}{lakhs}(?:{GROUPING[mark]}[0-9]{{3}})+)"
    fraction = r"\.[0-9]*" if mark == "." else ",[0-9]+"
    return f"[-+−]?(?:{whole}(?:{fraction})?|[{mark}][0-9]+)(?:[eE][-+−]?[0-9]+)?"


NUMBER = {mark: _number_pattern(mark) for mark in OTHER_MARK}
_ANY_NUMBER = re.compile(rf"-?[{UNITS}]? ?(?:{NUMBER['.']}|{NUMBER[',']})\s?[{UNITS}]?")
_PLAIN_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
_FORMULA = re.compile(r"'*(\s*[-=+@]|[\t\r])")


def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return _ANY_NUMBER.fullmatch(cell.strip()) is not None


def is_gap(cell: str) -> bool:
    return cell.strip().lower() in GAPS


def is_word(cell: str) -> bool:
    return not is_gap(cell) and not is_number(cell)


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run.

    >>> guard("=1+1"), guard("-1"), unguard(guard("'=1+1"))
    ("'=1+1", '-1', "'=1+1")
    """
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
