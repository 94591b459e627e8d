"""Categories and gaps: what the encoding makes of them, and that scikit-learn agrees."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from core import Dataset, InputError, Settings, replay, train
from core.learning import lookups
from core.learning.encoding import Encoding
from core.learning.losses import LOSSES
from core.learning.optimizers import OPTIMIZERS
from core.learning.problem import Problem
from core.learning.strategies import STRATEGIES
from core.limits import MAX_CATEGORY_TERMS

NUMBERS, WORDS = ["age", "fare"], ["sex", "port"]


def passengers(size=400):
    random = np.random.RandomState(0)
    frame = pd.DataFrame(
        {
            "age": random.uniform(1, 70, size),
            "fare": random.exponential(30, size),
            "sex": random.choice(["female", "male"], size, p=[0.4, 0.6]),
            "port": random.choice(["C", "Q", "S"], size, p=[0.3, 0.2, 0.5]),
        }
    )
    score = 3 * (frame.sex == "female") + 2 * (frame.port == "Q") - frame.age / 35
    frame["deck"] = np.array(["low", "mid", "top"])[
        np.digitize(score + random.normal(0, 0.6, size), [-0.3, 1.8])
    ]
    for name in ("age", "port"):
        frame[name] = frame[name].mask(random.random_sample(size) < 0.1)
    return frame


def dataset(frame, features=(*NUMBERS, *WORDS), **options):
    return Dataset.from_frame(frame, features=features, label="deck", **options)


FRAME = passengers()
DATA = dataset(FRAME)
RUN = train(DATA, Settings(validation_fraction=0.25))


def test_the_minimum_is_that_of_scikit_learns_pipeline_on_new_rows_too():
    run = train(DATA, Settings(validation_fraction=0.25, l2=0.01, steps=2000, optimizer="whitened"))
    rows = FRAME[~run.problem.held_out]
    words = make_pipeline(
        SimpleImputer(strategy="most_frequent"),
        OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    pipeline = make_pipeline(
        make_column_transformer(
            (SimpleImputer(strategy="median"), NUMBERS),
            (words, WORDS),
            (MissingIndicator(), ["port"]),
        ),
        StandardScaler(),
        LogisticRegression(C=1 / (0.01 * len(rows)), tol=1e-10, max_iter=5000),
    ).fit(rows, rows.deck)
    new = FRAME.copy()
    new.loc[:20, "port"] = "never seen"
    new.loc[10:30, ["fare", "sex"]] = np.nan
    np.testing.assert_allclose(run.probabilities(new), pipeline.predict_proba(new), atol=1e-5)


def test_nothing_of_the_held_out_rows_reaches_the_encoding():
    held_out, changed = RUN.problem.held_out, FRAME.copy()
    changed.loc[held_out, ["age", "fare"]] = 1e6, np.nan
    changed.loc[held_out, "sex"] = "female"  # Now the commonest, if these rows counted.
    changed.loc[held_out.argmax(), "sex"] = None
    changed.loc[held_out, "port"] = [f"A{i}" for i in range(held_out.sum())]
    other = train(dataset(changed), RUN.settings)
    assert other.term_names == RUN.term_names
    np.testing.assert_array_equal(other.weights, RUN.weights)
    with_gaps = pd.concat([FRAME, FRAME.assign(age=np.nan, fare=np.nan, sex=None, port=None)])
    np.testing.assert_array_equal(other.scores(with_gaps), RUN.scores(with_gaps))
    np.testing.assert_array_equal(other.has_new_category(other.data.points), held_out)


@pytest.mark.parametrize(("gaps", "has_term"), [(9, False), (10, True)])
def test_a_few_gaps_do_not_get_a_weight_of_their_own(gaps, has_term):
    frame = FRAME.assign(sex=FRAME.sex.mask(FRAME.index < gaps))
    run = train(dataset(frame), Settings(steps=3, validation_fraction=0))
    assert ("sex is missing" in run.term_names) == has_term
    as_gap, as_commonest = run.scores([[30, 8, None, "Q"], [30, 8, "male", "Q"]])
    assert np.array_equal(as_gap, as_commonest) != has_term


def test_coefficients_multiply_the_named_terms():
    assert RUN.term_names == (
        *("1", "age", "fare", "sex is female", "sex is male"),
        *("port is C", "port is Q", "port is S", "port is missing"),
    )
    assert RUN.problem.encoding.terms_of == [range(1), range(1, 2), range(2, 4), range(4, 8)]
    median = FRAME.age[~RUN.problem.held_out].median()
    rows = [[30, 8, "female", "Q"], [None, 8, " MALE", None], [30, 8, "male", "Mars"]]
    terms = [
        [1, 30, 8, 1, 0, 0, 1, 0, 0],
        [1, median, 8, 0, 1, 0, 0, 1, 1],
        [1, 30, 8, 0, 1, 0, 0, 0, 0],
    ]
    np.testing.assert_allclose(RUN.scores(rows), terms @ RUN.coefficients().T)
    assert RUN.has_gap(rows).tolist() == [False, True, False]
    assert RUN.has_new_category(rows).tolist() == [False, False, True]


def test_a_frame_its_rows_and_the_datas_own_cells_get_the_same_classes():
    expected = RUN.predict(DATA.points)
    for rows in (FRAME.iloc[:, ::-1], DATA.to_frame(), FRAME.iloc[:, :4].to_numpy()):
        np.testing.assert_array_equal(RUN.predict(rows), expected)
    assert RUN.predict(FRAME.iloc[7]) == expected[7]
    assert RUN.predict(FRAME.iloc[:0]).shape == RUN.predict([]).shape == (0,)
    with pytest.raises(InputError, match="must have 4 values, for “age”, “fare”"):
        RUN.predict([[30, "male"]])
    with pytest.raises(InputError, match="'age' holds something other than numbers"):
        RUN.predict([["old", 8, "male", "S"]])


def test_past_the_stated_number_the_rarest_categories_share_a_term():
    names = [f"town {i:02}" for i in range(MAX_CATEGORY_TERMS + 10)]
    cells = np.repeat(range(len(names)), range(1, len(names) + 1))[:, None]
    data = Dataset(cells, cells[:, 0] % 2, "ab", ["home"], categories=[names])
    encoding = Encoding(data)
    assert len(encoding.terms) == MAX_CATEGORY_TERMS
    assert encoding.names[0] == "home is town 11"
    assert encoding.names[-1] == "home is one of 11 rare values"
    np.testing.assert_array_equal(encoding(data.points)[:, -1], cells[:, 0] < 11)
    assert not encoding.unknown(data.points).any()


@pytest.mark.parametrize(("strategy", "loss"), list(product(STRATEGIES, LOSSES)))
def test_every_strategy_and_loss_learns_from_the_categories(strategy, loss):
    settings = Settings(strategy=strategy, loss=loss, confidence="score", steps=100)
    numbers_alone = train(dataset(FRAME, NUMBERS, gaps="fill"), settings)
    assert train(DATA, settings).accuracy[-20:].mean() > numbers_alone.accuracy[-20:].mean() + 0.15


@pytest.mark.parametrize(("optimizer", "degree"), list(product(OPTIMIZERS, (1, 2))))
def test_every_optimiser_copes_with_terms_that_add_up_to_one(optimizer, degree):
    run = train(DATA, Settings(optimizer=optimizer, degree=degree, validation_fraction=0.25))
    assert run.warning is None
    assert run.validation_accuracy[-1] > 0.7
    assert np.abs(run.scores([[30, 8, "other", "Mars"]])).max() < 100


def test_degree_two_leaves_out_products_that_add_nothing():
    run = train(dataset(FRAME, ["age", "sex"], gaps="fill"), Settings(degree=2, steps=1))
    assert run.term_names == (
        *("1", "age", "sex is female", "sex is male"),
        *("age²", "age × sex is female", "age × sex is male"),
    )
    for settings in (Settings(degree=3), Settings(basis="radial")):
        with pytest.raises(InputError, match="needs columns of numbers"):
            train(run.data, settings)


@pytest.mark.parametrize("curved", [{"degree": 4}, {"basis": "radial"}, {"basis": "fourier"}])
def test_one_column_can_have_a_class_in_its_middle(curved):
    hours = np.linspace(0, 10, 60)[:, None]
    data = Dataset(hours, abs(hours[:, 0] - 5) < 2, ["no", "yes"], ["hours"])
    assert train(data).accuracy[-1] < 0.7
    run = train(data, Settings(optimizer="automatic", **curved))
    assert run.predict([[1], [5], [9]]).tolist() == [0, 1, 0]


def test_a_column_that_training_finds_empty_sways_no_new_row():
    cells = [[0, np.nan, np.nan], [1, np.nan, np.nan]]
    run = train(Dataset(cells, [0, 1], "ab", categories=[None, None, ["u"]]))
    np.testing.assert_array_equal(run.scores([[1, 1e6, "u"]]), run.scores([[1, None, None]]))
    with pytest.raises(InputError, match="nothing but gaps"):
        train(run.data.with_columns([2]))


def test_a_loop_of_ones_own_is_replayed_over_the_terms():
    run = train(DATA, Settings(steps=20))
    again = replay(DATA, [run.coefficients(step) for step in range(21)])
    np.testing.assert_allclose(again.loss, run.loss)
    with pytest.raises(InputError, match="columns bias, “age”, “fare”, “sex is female”"):
        replay(DATA, [np.zeros((3, 5))])


@pytest.mark.parametrize(
    ("rows", "columns", "degree", "words"),
    [
        (100, 21, 1, "make 1,050 terms, one for each category, and the limit is 1,000"),
        (100_000, 2, 1, "stratified sample of 80,000 rows"),
        (100, 2, 2, "Degree 2 makes 2,600 terms"),
    ],
)
def test_too_many_terms_are_refused_before_they_are_made(rows, columns, degree, words):
    cells = np.tile(np.arange(rows)[:, None] % 50, columns)
    names = [list(map(str, range(50)))] * columns
    data = Dataset(cells, np.arange(rows) % 2, "ab", categories=names)
    with pytest.raises(InputError, match=words):
        Problem(data, Settings(degree=degree))


@pytest.mark.parametrize(
    "options",
    [*({"strategy": name} for name in STRATEGIES), {"terms_off": ["x3", "x9"], "batch_size": 2000}],
)
def test_looking_categories_up_changes_no_result(options, monkeypatch):
    random, counts = np.random.RandomState(0), (3, 80, 4, 12)
    cells = np.column_stack(
        [random.normal(size=8000), *(random.randint(n, size=8000) for n in counts)]
    )
    labels = (cells[:, 1] + (cells[:, 2] > 40)) % 3
    cells[random.random_sample(cells.shape) < 0.05] = np.nan
    names = [None, *(list(map(str, range(n))) for n in counts)]
    data = Dataset(cells, labels, "abc", categories=names)
    settings = Settings(steps=4, validation_fraction=0.5, **options)
    quick = train(data, settings)
    assert isinstance(quick.problem.objective()._blocks[0].features, lookups.LookedUp)
    monkeypatch.setattr(lookups, "FEWEST_POINTS", len(data))
    plain = train(data, settings)
    for history in ("weights", "loss", "validation_loss"):
        np.testing.assert_allclose(getattr(quick, history), getattr(plain, history), atol=1e-12)
