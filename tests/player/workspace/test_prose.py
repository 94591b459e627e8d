"""A teacher's words are set, and can run and fetch nothing."""

from html.parser import HTMLParser

import pytest

from player.workspace.prose import html


class Parsed(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags, self.attributes, self.text = set(), {}, ""
        self.feed(html(markdown))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(attributes)

    def handle_data(self, data):
        self.text += data


def test_markdown_and_tex_are_set_and_prices_are_not():
    assert {"strong", "li", "math", "msup"} <= Parsed("- **a** $x^2$").tags
    assert Parsed("$$\\frac{1}{2}$$").attributes["display"] == "block"
    assert Parsed("From $5 to $6.").text.strip() == "From $5 to $6."
    assert Parsed("$a < b$").text.strip() == "a<b"
    assert Parsed("[Notes](notes.html)").attributes == {"href": "notes.html", "target": "_blank"}


def test_tex_that_cannot_be_read_is_shown_as_typed():
    parsed = Parsed("$\\left( <b>^$")
    assert (parsed.tags, parsed.text.strip()) == ({"p", "code"}, "\\left( <b>^")


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>alert(1)</script>",
        '<img src="a.png" onerror="alert(1)">',
        "[a](javascript:alert(1))",
        "<javascript:alert(1)>",
        "$\\text{<script>alert(1)</script>}$",
        "$\\text{&lt;img src=a&gt;}$",
        "$\\href{javascript:alert(1)}{a}$",
        "$\\style{background:url(a.png)}{a} \\class{bl-stop}{b}$",
        '$\\color{red" onclick="alert(1)}{a}$',
        '$$a$$ ("><script>)',
    ],
)
def test_nothing_runs_or_is_fetched(markdown):
    parsed = Parsed(markdown)
    assert all(tag in ("p", "code") or tag.startswith("m") for tag in parsed.tags)
    assert not {"href", "src", "style", "class", "onclick", "onerror"} & set(parsed.attributes)


def test_a_picture_is_not_fetched():
    assert "img" not in Parsed("![a](a.png)").tags
