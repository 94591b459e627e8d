"""Small made-up tables that would mislead, each opened as a user would open it."""

from pathlib import Path

import pytest

from core import cross_validate, evaluate

from .shell import Shell

TABLES = Path(__file__).parent / "tables"


def opened(name, content=None):
    """In all of its columns, with the usual settings."""
    shell = Shell("/")
    shell.open_file(name, content or (TABLES / f"{name}.csv").read_bytes())
    if shell.state["columns"]:
        shell.act("columns", columns="all")
    return shell


def run_of(shell):
    return shell.work.outcome().run


def crossed(shell):
    return cross_validate(shell.project.data, shell.project.settings).accuracy


def words(shell):
    table, advice = shell.state["table"], shell.scene["advice"]
    odd = [each["words"] for each in table["oddCells"]]
    return " ".join(
        [*table["warnings"], *table["notes"], *odd, advice["message"] if advice else ""]
    )


@pytest.mark.parametrize(
    ("name", "column", "counts", "least"),
    [
        ("text_feature", "soil", [82, 38], 0.97),
        ("dummies_true_false", "soil_clay", [82, 38], 0.97),
        ("all_text", "colour", [15, 15], 0.9),
        ("gaps_in_one_class", "iron", [50, 50], 0.9),
        ("gaps_give_it_away", "theory", [41, 19], 0.7),
        ("minus_999", "width", [46, 48], 0.94),
        ("one_wild_cell", "height", [299, 300], 0.97),
        ("one_feature", "hours", [18, 12], 0.8),
        ("measurement_named_no", "NO", [12, 12], 0),
        ("dot_joined", "width", [60, 60], 0.97),
    ],
)
def test_the_right_rows_and_columns_are_learnt_from(name, column, counts, least):
    shell = opened(name)
    assert column in shell.project.data.axis_names
    assert shell.project.data.counts.tolist() == counts
    assert evaluate(run_of(shell)).accuracy >= least
    assert (shell.scene["advice"], shell.project.data.group_name) == (None, "")


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("gaps_give_it_away", "Left out “salary”: it has gaps that give the label away"),
        ("minus_999", "“-999.0” on lines 27"),
        ("one_wild_cell", "“99999” on line 6"),
        ("skewed_income", "has not finished learning"),
        ("rare_class", "always answering “fine”, which scores 95%"),
        ("rare_class", "none of the 4 held-out “broke”"),
        ("label_is_a_threshold", "“amount_next_day” alone decides"),
    ],
)
def test_the_page_says_what_is_wrong(name, said):
    assert said in words(opened(name))


@pytest.mark.parametrize(
    ("name", "label"), [("label_named_type", "failure"), ("label_in_the_middle", "churn")]
)
def test_a_doubtful_label_is_asked_about(name, label):
    assert label in [each["label"] for each in opened(name).state["table"]["answers"]]


@pytest.mark.parametrize("name", ["repeated_rows", "grouped_rows"])
def test_noise_cross_validates_as_chance_does(name):
    assert 0.3 < crossed(opened(name)) < 0.65


def test_subjects_are_found_under_any_heading():
    content = (TABLES / "grouped_rows.csv").read_bytes().replace(b"subject_id", b"critter")
    shell = opened("critters.csv", content)
    assert "Rows with the same “critter”" in shell.state["groups"]
    assert 0.3 < crossed(shell) < 0.65


def test_numbers_that_may_be_subjects_or_a_measurement_are_offered_as_the_group():
    heading, *rows = (TABLES / "grouped_rows.csv").read_text().splitlines()
    rows.sort(key=lambda row: row[-1])
    rows = [f"{at // 6},{row.partition(',')[2]}" for at, row in enumerate(rows)]
    shell = opened("t.csv", "\n".join([heading.replace("subject_id", "critter"), *rows]).encode())
    assert "If “critter” names subjects" in words(shell)
    shell.press("Rows belong together by critter")
    assert "critter" not in shell.project.data.axis_names
    assert shell.state["table"]["warnings"] == []
    assert crossed(shell) < 0.7


@pytest.mark.parametrize("strategy", ["joint", "one_vs_all"])
@pytest.mark.parametrize("loss", ["quadratic", "perceptron"])
def test_a_loss_that_fails_on_separable_data_gets_advice_that_works(loss, strategy):
    shell = opened("skewed_income")
    shell.act("settings", values={"loss": loss, "strategy": strategy})
    advice = shell.scene["advice"]
    assert (advice["kind"], run_of(shell).accuracy[-1] < 0.75) == ("unsuited_loss", True)
    shell.act(**advice["action"])
    assert (run_of(shell).accuracy[-1] > 0.99, shell.scene["advice"]) == (True, None)


def test_class_weights_and_the_threshold_go_with_their_table():
    shell = opened("rare_class")
    shell.act(**shell.scene["advice"]["action"])
    shell.act("columns", columns=["load"])
    assert shell.project.settings.class_weights == "balanced"
    shell.set("strategy", "one_vs_all")
    shell.act("settings", values={"threshold": 0.3})
    shell.open_file("other.csv", (TABLES / "dot_joined.csv").read_bytes())
    assert (shell.fields["class_weights"]["value"], shell.project.settings.threshold) == (
        "points",
        None,
    )
    shell.reload()
    shell.act("undo")
    assert (shell.project.settings.class_weights, shell.project.settings.threshold) == (
        "balanced",
        0.3,
    )
