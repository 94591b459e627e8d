"""A teacher's Markdown, with TeX between dollar signs, as HTML that can run and fetch nothing."""

from functools import cache, lru_cache
from html import escape, unescape
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import tostring

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_UNSAFE = ("href", "style", "class", "id", "src")


@lru_cache(maxsize=1000)
def html(markdown: str, inline: bool = False) -> str:
    """
    >>> html("**a** <b>", inline=True)
    '<strong>a</strong> &lt;b&gt;'
    """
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
    from latex2mathml.converter import convert_to_element

    token = tokens[index]
    try:
        math = convert_to_element(
            token.content, display="block" if "$$" in token.markup else "inline"
        )
    except Exception:  # The library has no one class for TeX that it cannot read.
        return f"<code>{escape(token.content)}</code>"
    # Its own way of writing the tree out would let `\text{<script>}` through.
    for element in math.iter():
        element.text = element.text and unescape(element.text)
        element.attrib = {k: v for k, v in element.attrib.items() if k not in _UNSAFE}
    return tostring(math, encoding="unicode", short_empty_elements=False)
