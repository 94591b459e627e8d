"""Pieces of the messages and notes."""

from collections.abc import Sequence

from .arrays import Ints

_MOST_LISTED = 8
_LONGEST_QUOTE = 60


def encodable(text: str) -> str:
    r"""A lone surrogate, which JSON can spell but no page or file can hold, becomes "?".

    >>> encodable("a\ud800")
    'a?'
    """
    return text.encode(errors="replace").decode()


def quoted(text: str) -> str:
    text = encodable(text)
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[:_LONGEST_QUOTE]}…”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def figure(value: float) -> str:
    """
    >>> figure(1.0986), figure(712_345.6), figure(1e40)
    ('1.1', '712,000', 'more than a billion')
    """
    return f"{float(f'{value:.3g}'):,.9g}" if value < 1e9 else "more than a billion"


def superscript(power: int) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def scientific(value: float, digits: int) -> str:
    """To some significant digits, with a power of ten if it is very large or small.

    >>> scientific(-0.646776, 5), scientific(3.03345e-6, 3)
    ('−0.64678', '3.03×10⁻⁶')
    """
    mantissa, _, power = f"{value + 0.0:.{digits}g}".partition("e")
    return mantissa.replace("-", "−") + (f"×10{superscript(int(power))}" if power else "")


def listed(items: Sequence[object] | Ints, joint: str = "and") -> str:
    """The first few items, and how many more there are."""
    words = [str(item) for item in items[:_MOST_LISTED]]
    if len(items) > _MOST_LISTED:
        words.append(f"{len(items) - _MOST_LISTED:,} more")
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def numbered(noun: str, numbers: Sequence[int] | Ints) -> str:
    return f"{noun}{'' if len(numbers) == 1 else 's'} {listed(numbers)}"


def on_lines(lines: Sequence[int] | Ints) -> str:
    """
    >>> on_lines([3]), on_lines([3, 5, 8])
    ('line 3', 'lines 3, 5 and 8')
    """
    return numbered("line", lines)
