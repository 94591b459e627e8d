"""A teacher's words are set, and can run and fetch nothing."""

import re
from html.parser import HTMLParser

import pytest

from core.lectures.lecture import ready_made
from core.lessons.lesson import load_lessons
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


def lines(markdown):
    """The text of each row of a formula."""
    return [re.sub("<.*?>", "", row) for row in re.findall("<mtr>(.*?)</mtr>", html(markdown))]


@pytest.mark.parametrize(
    "markdown",
    [
        r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$",
        r"$$\begin{split} a &= b \\ c &= d \end{split}$$",
        r"$$\begin{aligned} a &= b \\[2pt] c &= d \end{aligned}$$",
        r"$$a = b \\ c = d$$",
        r"$$a = b \newline c = d % a comment$$",
        r"$a = b \\ c = d$",
    ],
)
def test_two_equations_stay_two(markdown):
    assert lines(markdown) == ["a=b", "c=d"]


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"\arg\max", "arg\N{FUNCTION APPLICATION}max"),
        (r"\boldsymbol\theta", "\N{MATHEMATICAL BOLD ITALIC SMALL THETA}"),
        (r"\mathbf w", "\N{MATHEMATICAL BOLD SMALL W}"),
        (r"\mathbb R", "\N{DOUBLE-STRUCK CAPITAL R}"),
        (r"\mbox{if}\sum_{\substack{i\\j}}", "if∑ij"),
        (r"\newcommand\half[1]{#1/2} \half a + \half b + \half c", "a/2+b/2+c/2"),
    ],
)
def test_commands_become_their_symbols(tex, shown):
    assert Parsed(f"${tex}$").text.strip() == shown


@pytest.mark.parametrize(
    ("tex", "reason"),
    [
        (r"\left( <b>^", "Expected argument"),
        (r"\thetta", r'Unknown command "\thetta"'),
        (r"\frac{a \\ b}{c}", "may only appear at the top level"),
        (r"\eqref{a}", "cannot refer to another"),
        ("a\ud800", "damaged character"),
        (r"\newcommand\f[1]{#1#1#1#1#1#1#1#1}" + r"\f{" * 12 + "x" + "}" * 12, "Too many"),
        # Given to math-core as they are, these three would end the process.
        (r"\newcommand\f[1]{\f{#1#1}}\f x", "Too many"),
        (r"\def\f{" + r"\sqrt" * 70 + r"\f}\f", "Too many"),
        pytest.param(r"\sqrt" * 20_000 + " x", "at most 1,000 symbols", id="deep"),
        # The bound on growth counts on this: no command can write a longer definition.
        (r"\newcommand\f[1]{\newcommand\g[1]{#1#1}}\f x", "cannot be used"),
    ],
)
def test_tex_that_cannot_be_read_is_shown_as_typed_with_the_reason(tex, reason):
    parsed = Parsed(f"${tex}$")
    assert parsed.tags == {"p", "span", "code", "small"}
    assert parsed.text.startswith(f"{tex} This TeX cannot be read. ")
    assert reason in parsed.text


def test_every_formula_that_comes_with_the_app_can_be_read():
    texts = [stop.note + stop.answer for each in ready_made().values() for stop in each.stops]
    for lesson in load_lessons()[0]:
        texts += [lesson.title, lesson.question, *lesson.choices, lesson.task, lesson.explanation]
    assert [text for text in texts if "cannot be read" in html(text)] == []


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
    assert all(tag in ("p", "span", "code", "small") or tag.startswith("m") for tag in parsed.tags)
    assert parsed.attributes.items() <= {("class", "bl-unread-tex"), ("display", "block")}


def test_a_picture_is_not_fetched():
    assert "img" not in Parsed("![a](a.png)").tags
