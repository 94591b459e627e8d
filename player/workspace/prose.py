"""A teacher's Markdown, with TeX between dollar signs, as HTML that can run and fetch nothing."""

from collections.abc import Iterable
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING, Any

from core import InputError

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Some Markdown, whether it is inline, and its HTML.
Rendered = tuple[str, bool, str]

# The static site has no reader of Markdown or TeX. Its build renders all that it will show.
_rendered_beforehand: dict[tuple[str, bool], str] = {}


def html(markdown: str, inline: bool = False) -> str:
    """
    >>> html("**a** <b>", inline=True)
    '<strong>a</strong> &lt;b&gt;'
    """
    known = _rendered_beforehand.get((markdown, inline))
    return _render(markdown, inline) if known is None else known


def render_beforehand(texts: Iterable[str]) -> list[Rendered]:
    """All that `html` can be asked about these texts, for `use_rendered` in another process."""
    return [(text, inline, _render(text, inline)) for text in texts for inline in (False, True)]


def use_rendered(rendered: Iterable[Rendered]) -> None:
    for markdown, inline, result in rendered:
        _rendered_beforehand[markdown, inline] = result


@lru_cache(maxsize=1000)
def _render(markdown: str, inline: bool) -> str:
    return _parser().renderInline(markdown) if inline else _parser().render(markdown)


@cache
def _parser() -> "MarkdownIt":
    # A visitor who reads no lesson does not wait for these to load.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("js-default").disable("image")
    parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
    for rule in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(rule, _formula)
    parser.add_render_rule("link_open", _link)
    return parser


def _link(renderer: Any, tokens: list[Any], index: int, *rest: Any) -> str:
    tokens[index].attrSet("target", "_blank")
    return renderer.renderToken(tokens, index, *rest)


def _formula(_renderer: Any, tokens: list[Any], index: int, *_: Any) -> str:
    from .tex import mathml

    token = tokens[index]
    try:
        return mathml(token.content, display="$$" in token.markup)
    except InputError as error:
        source = f"<code>{escape(token.content.strip())}</code>"
        reason = f"<small>This TeX cannot be read. {escape(str(error))}</small>"
        return f'<span class="bl-unread-tex">{source} {reason}</span>'
