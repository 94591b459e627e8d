"""One TeX formula as MathML, which browsers draw by themselves."""

import re

from math_core import LatexError, LatexToMathML

from core import InputError

# math-core is compiled code. If it runs out of stack or memory, the whole process ends, so it is
# only given formulas that cannot grow past this many symbols. A command counts as one.
MAX_SYMBOLS = 1000

_SYMBOL = re.compile(r"\\[a-zA-Z]+|\\.|\S", re.DOTALL)
_LINE_BREAKS = ("\\\\", r"\newline")
_SPACED_LINE_BREAK = re.compile(r"\\\\\[\s*-?[\d.]+\s*[a-z]{2}\s*\]")  # As in \\[2pt]
_SPLIT = re.compile(r"(\\begin|\\end)\s*\{split\}")
# Common commands that math-core lacks.
_MACROS = {
    "hbox": r"\text{#1}",
    "mbox": r"\text{#1}",
    "textnormal": r"\text{#1}",
    "pmb": r"\boldsymbol{#1}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
}


def mathml(tex: str, display: bool) -> str:
    """The `<math>` element, or `InputError` with the reason.

    >>> mathml("x^2", display=False)
    '<math><msup><mi>x</mi><mn>2</mn></msup></math>'
    """
    symbols = _SYMBOL.findall(tex)
    if len(symbols) > MAX_SYMBOLS:
        raise InputError(f"A formula can have at most {MAX_SYMBOLS:,} symbols.")
    if r"\eqref" in symbols:  # It would be a link that changes the page's address.
        raise InputError("A formula cannot refer to another. Type that one's number.")

    tex = _SPLIT.sub(r"\1{aligned}", tex)
    tex = _SPACED_LINE_BREAK.sub(r"\\\\ ", tex)  # math-core would print the "[2pt]".
    if _has_bare_line_break(symbols):  # math-core would run the lines together.
        lines = "gathered" if display else "matrix"
        tex = f"\\begin{{{lines}}}{tex}\n\\end{{{lines}}}"

    converter = LatexToMathML(
        macros=_MACROS,
        max_expansions=_safe_expansions(symbols),
        allow_unreliable_rendering=True,  # For \widetilde.
        fancy_error=False,
        id_prefix="formula-",
    )
    try:
        return converter.convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        _position, _, reason = str(error).partition(": ")
        raise InputError(reason) from None
    except UnicodeEncodeError:
        raise InputError("It holds a damaged character.") from None


def _has_bare_line_break(symbols: list[str]) -> bool:
    """Whether there is one outside every environment."""
    depth = 0
    for symbol in symbols:
        if symbol == r"\begin":
            depth += 1
        elif symbol == r"\end":
            depth -= 1
        elif symbol in _LINE_BREAKS and depth == 0:
            return True
    return False


def _safe_expansions(symbols: list[str]) -> int:
    r"""How often the formula's own commands may be expanded before it could be too large.

    At worst, an expansion copies all that there is once for each `#`, and adds a definition as long
    as the formula. So `\def\a#1{\a{#1#1}}\a x`, which doubles for ever, is stopped at once.
    """
    if not any(symbol.endswith(("def", "command")) for symbol in symbols):
        return MAX_SYMBOLS
    copies = max(symbols.count("#"), 1)
    size, expansions = len(symbols), 0
    while size * copies + len(symbols) <= MAX_SYMBOLS:
        size = size * copies + len(symbols)
        expansions += 1
    return expansions
