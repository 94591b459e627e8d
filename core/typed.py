"""A number as someone types it, and as it is shown back to them."""

import math
import re
import unicodedata

from .errors import InputError
from .phrases import quoted

_GROUPS = r"[1-9]\d{{0,2}}(?:{mark}\d{{3}})+"
_PLAIN = re.compile(r"(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?")


def read_number(text: str, field: str, whole: bool = False) -> float:
    """The number meant, with either decimal mark. A refusal names `field`.

    1,000 is a thousand to some and one to others, so only a field of whole numbers takes it.

    >>> [read_number(text, "x") for text in (".25", "1,5", "−1e-3", "1,234.5")]
    [0.25, 1.5, -0.001, 1234.5]
    """
    typed = unicodedata.normalize("NFKC", text).strip().lower().replace("−", "-")
    sign = -1 if typed.startswith("-") else 1
    digits = typed[1:].strip() if typed.startswith(("-", "+")) else typed
    refused = f"{field} cannot be {quoted(text.strip()) if typed else 'empty'}"
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits) and not whole:
        large, small = (sign * float(digits.replace(",", mark)) for mark in ("", "."))
        raise InputError(
            f"{refused}: that could mean {show_number(large)} or {show_number(small)}. "
            "Type one of those."
        )
    for mark, decimal in ((",", "."), (".", ","), (" ", ".,"), ("'", ".,")):
        grouped = re.fullmatch(rf"{_GROUPS.format(mark=f'[{mark}]')}([{decimal}]\d*)?", digits)
        # A lone point is a decimal point, as in every number that the app shows.
        if grouped and (mark != "." or whole or grouped[1] or digits.count(".") > 1):
            digits = digits.replace(mark, "")
            break
    # A power such as 10⁻³ must not pass for the digits that it is made of.
    if not _PLAIN.fullmatch(digits) or any(c.isdigit() and not c.isdecimal() for c in text):
        raise InputError(f"{refused}: type a number, such as {'12' if whole else '0.5 or 1e-3'}.")
    value = sign * float(digits.replace(",", "."))
    if not math.isfinite(value):
        raise InputError(f"{refused}: that is too large.")
    return value


def show_number(value: float) -> str:
    """Text that reads back as the same number, up to the rounding of its last bits.

    >>> show_number(99.0), show_number(0.1 + 0.2), show_number(1e-7)
    ('99', '0.3', '1e-7')
    """
    return f"{value + 0.0:.15g}".replace("e-0", "e-")
