"""The report says what the run found, and users' text stays text."""

import base64
import csv
import io
from html.parser import HTMLParser

import numpy as np
import pytest

from core import cross_validate, evaluate, train, weight_table
from player.notation import percent
from tests.player.workspace.shell import Shell, scene_of

HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "</title><script>a</script>",
    "$body &amp; <!--",
    '"><b>',
]


class Page(HTMLParser):
    """`rows` has each row of a table, and each name with its value, as a list of texts."""

    def __init__(self, content):
        super().__init__()
        self.tags, self.text, self.rows, self._in_cell = set(), "", [], False
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag in ("tr", "dt"):
            self.rows.append([])
        if tag in ("th", "td", "dt", "dd"):
            self.rows[-1].append("")
            self._in_cell = True

    def handle_endtag(self, tag):
        self._in_cell &= tag not in ("th", "td", "dt", "dd")

    def handle_data(self, text):
        self.text += text
        if self._in_cell:
            self.rows[-1][-1] += text

    def __getitem__(self, name):
        return next(row[1] for row in self.rows if row[0] == name)


def report(shell, label="Report (HTML)"):
    shell.press(label)
    return Page(shell.downloaded)


def hostile_table():
    """Two columns that tell the classes apart, a row number, and a last row with no label."""
    random, file = np.random.RandomState(0), io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["id", *HOSTILE[:2], "class"])
    for row in range(60):
        label = HOSTILE[2 + row % 2] if row < 59 else ""
        writer.writerow([row + 1, *random.normal(row % 2, 1, 2).round(2), label])
    return file.getvalue().encode()


def test_it_gives_the_evaluation_and_the_weights_of_the_step_on_show():
    shell = Shell("/?steps=9&data.size=100&data.classes=2&threshold=0.3&class_weights=balanced")
    shell.act("seek", step=4)
    page, run = report(shell, "Save a report"), train(shell.project.data, shell.project.settings)
    result = evaluate(run, 4)
    assert page["Accuracy"] == f"{percent(result.accuracy)} ({result.right} of 20)"
    assert (page["AUC"], page["Threshold"]) == (f"{result.auc:.3f}", "0.3")
    assert page["Class weights"] == "Classes balanced"
    assert ["All classes", "80", "20", "100"] in page.rows
    for name, counts in zip("AB", result.confusion, strict=True):
        assert [name, *map(str, counts)] in page.rows
    assert page.rows[-4:] == weight_table(run, 4).rows()
    assert "Cross-validat" not in page.text
    scene = scene_of(base64.b64decode(shell.effects_of("download")[0]["scene"]))
    assert (scene["step"], set(scene["charts"])) == (4, {"loss", "accuracy"})


def test_it_has_the_cross_validation_only_of_its_own_settings():
    shell = Shell()
    shell.press("Cross-validate")
    page, result = report(shell), cross_validate(shell.project.data, shell.project.settings)
    assert ["5", "6", percent(result.fold_accuracies[4])] in page.rows
    shell.set("loss", "hinge")
    assert "Cross-validat" not in report(shell).text


def test_it_accounts_for_a_files_rows_and_columns_and_their_names_stay_text():
    shell = Shell()
    shell.open_file(f"{HOSTILE[1]}.csv", hostile_table())
    shell.press("Cross-validate")
    page = report(shell)
    assert page["Rows used"] == "59 of 60, so 1 left out" and "line 61" in page.text
    assert (page["Columns used"], page["Columns left out"]) == (", ".join(HOSTILE[:2]), "id")
    assert ["True class", *sorted(HOSTILE[2:])] in page.rows
    assert page.tags.isdisjoint({"script", "img", "b", "a", "link"})


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/?data=penguins&steps=5", "342 of 344"),
        ("/?steps=0&data.size=6&validation_fraction=0", "On the training rows, at step 0"),
        ("/?loss=quadratic&learning_rate=1e6&data.size=30&data.classes=2", "learning rate"),
        ("/?learning_rate=0.001&data=iris", "has not finished learning"),
        ("/?steps=2&data.classes=32&strategy=all_pairs", "first 135 of 1,488 weights"),
        ("/?steps=2&basis=radial&strategy=hierarchical&loss=hinge", "no units"),
        ('/compare?steps=5&compare.panels=[{"l2":0.125},{}]', "0.125"),
    ],
)
def test_any_run_has_a_report(address, words):
    assert words in report(Shell(address)).text


def test_a_name_cannot_reverse_the_sentence_that_it_is_in():
    shell = Shell()
    shell.open_file("turned.csv", hostile_table().replace(b"$body", "$\u202ebody".encode()))
    assert "\u202e" in shell.project.data.class_names[1]
    text = report(shell).text
    assert "$body" in text and "\u202e" not in text


def test_it_says_that_the_label_was_a_guess_and_asks_its_reader_for_nothing():
    shell = Shell()
    rows = (f"{i},{i * 7 % 11}.5,{'pq'[i % 2]},{'rs'[i // 15]}" for i in range(30))
    shell.open_file("two.csv", "\n".join(["x,y,first,second", *rows]).encode())
    text = report(shell).text
    assert "was taken as the label" in text and "Choose" not in text
