"""The report's HTML, built as a tree. Every string is text, so no name can become markup."""

import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, tostring

Child = Element | str
# In a name, one of these would reverse the rest of its sentence.
_TURNS_TEXT = re.compile(r"[\u202a-\u202e\u2066-\u2069]")
_SHORT = 20  # A table of no more rows is printed on one page.


def tag(name: str, *children: Child, **attributes: str) -> Element:
    """`name` may have a class, as in "p.note". An underscore in an attribute stands for a hyphen.

    >>> as_html(tag("p.note", "1 < 2 ", tag("b", "&")))
    '<p class="note">1 &lt; 2 <b>&amp;</b></p>'
    """
    name, _, kind = name.partition(".")
    element = Element(name, {key.replace("_", "-"): value for key, value in attributes.items()})
    if kind:
        element.set("class", kind)
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + child
        else:
            element.text = (element.text or "") + child
    return element


def as_html(element: Element) -> str:
    return _TURNS_TEXT.sub("", tostring(element, encoding="unicode", method="html"))


def note(words: str) -> Element:
    return tag("p.note", words)


def facts(pairs: Iterable[tuple[str, str]]) -> Element:
    """Names with their values. One that has no value is left out."""
    parts = ((tag("dt", name), tag("dd", value)) for name, value in pairs if value)
    return tag("dl", *(part for pair in parts for part in pair))


def table(heading: Sequence[str], rows: Iterable[Sequence[Child]], dense: bool = False) -> Element:
    """Each row starts with its name."""
    head = tag("tr", *(tag("th", name, scope="col") for name in heading))
    body = [
        tag("tr", tag("th", name, scope="row"), *(tag("td", cell) for cell in cells))
        for name, *cells in rows
    ]
    whole = tag("table.dense" if dense else "table", tag("thead", head), tag("tbody", *body))
    return tag("div.table whole" if len(body) <= _SHORT else "div.table", whole)
