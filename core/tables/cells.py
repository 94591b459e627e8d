"""What the text of one cell can mean: a number, a gap, a guarded formula or a telling name."""

import re

# Words for "nothing here", in lower case. The first few are just as often the names of classes.
CLASS_LIKE_GAPS = frozenset({"none", "nil", "missing", "-", "--", "–", "—"})
NA_WORDS = frozenset({"na", "n/a", "n.a."})
_GAP_WORDS = CLASS_LIKE_GAPS | NA_WORDS | {"", "?", ".", "nan", "null", "<na>", "\\n"}
# In any language, a spreadsheet's errors look like #VALUE!, #NAME? or #N/A, but for a few.
_ERRORS = "#[^ ]+[!?]|#[^ ]/[^ ]|#nv|#yok|#puuttuu|#hiányzik|#není_k_dispozici|err:[0-9]{3}"
_GAP = re.compile("|".join([_ERRORS, *map(re.escape, sorted(_GAP_WORDS))]))

LABEL_NAMES = frozenset({"label", "labels", "class", "classes", "target"})
# Under this heading, names are taken exactly as written: none is merged, tidied or a gap.
VERBATIM_LABEL = "label (verbatim)"
# The label of a row in which none of the indicator columns is set.
NONE_SET = "(none set)"

SIGNS = "%$€£¥"
OTHER_MARK = {".": ",", ",": "."}
GROUPING = {mark: f"{other}'’ \u00a0\u202f\u2009" for mark, other in OTHER_MARK.items()}


def _number_pattern(mark: str) -> str:
    lakhs = "(?:,[0-9]{2})*" if mark == "." else ""  # Indian grouping, as in 1,23,456.
    whole = f"(?:[0-9]++|[1-9][0-9]{{0,2}}+{lakhs}(?:[{GROUPING[mark]}][0-9]{{3}})+)"
    fraction = r"\.[0-9]*" if mark == "." else ",[0-9]+"
    return f"[-+−]?(?:{whole}(?:{fraction})?|[{mark}][0-9]+)(?:[eE][-+−]?[0-9]+)?"


NUMBER = {mark: _number_pattern(mark) for mark in OTHER_MARK}
ANY_NUMBER = f"(?:{NUMBER['.']}|{NUMBER[',']})"
_ANY_NUMBER = re.compile(rf"-?[{SIGNS}]? ?{ANY_NUMBER}\s?[{SIGNS}]?")
_CURRENCY = "[A-Z]{0,2}[$]|[%€£¥₹₩₽₺₪]"
_UNIT = r"(?:[^\W\d_]|[°%‰$€£¥₹₩₽₺₪′″/])[^\s\d(),;]{0,11}(?:(?<=m)[23])?"
_QUANTITY = re.compile(
    rf"(?P<sign>[-+−(]?)\s*(?P<before>{_CURRENCY})?\s*(?P<inner>\(?)(?P<number>{ANY_NUMBER})"
    rf"\s?(?P<after>{_UNIT})?(?P<close>\)?)"
)
_PLAIN_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
_FORMULA = re.compile(r"'*(\s*[-=+@]|[\t\r])")


def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return _ANY_NUMBER.fullmatch(cell.strip()) is not None


def quantity(cell: str) -> tuple[str, str] | None:
    """The number and the unit in a cell. Accountants put a negative number in brackets.

    >>> quantity("2,5 kg"), quantity("($1,200)"), quantity("7"), quantity("A7")
    (('2,5', 'kg'), ('-1,200', '$'), ('7', ''), None)
    """
    found = _QUANTITY.fullmatch(cell.strip()) if len(cell) < 100 else None
    if not found:
        return None
    sign, before, inner, number, after, close = found.groups("")
    if (sign + inner).count("(") != len(close):
        return None
    return (sign + inner).replace("(", "-") + number, before + after


def is_gap(cell: str) -> bool:
    return _GAP.fullmatch(cell.strip().lower()) is not None


def is_word(cell: str) -> bool:
    return not is_gap(cell) and not is_number(cell)


def without_full_stop(word: str) -> str:
    """Some files end each line, or each line of their second half, with a full stop.

    >>> without_full_stop("high."), without_full_stop("...")
    ('high', '...')
    """
    return word[:-1] if word.endswith(".") and word[-2:-1].isalnum() else word


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run.

    >>> guard("=1+1"), guard("-1"), unguard(guard("'=1+1"))
    ("'=1+1", '-1', "'=1+1")
    """
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
