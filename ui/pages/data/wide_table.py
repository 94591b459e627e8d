"""What two columns of a wide table leave out, and better ways to look at it."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core import Dataset, Table
from core.columns.accuracy import FOLDS
from core.columns.overview import JUDGED_ROWS, Overview, overview
from core.phrases import quoted
from core.progress import Progress
from player.notation import percent
from player.pictures import thumbnail
from player.workspace.actions import tables
from player.workspace.columns import split_of
from player.workspace.upload import CELL_OPTIONS, Choice

from ...server import jobs, sessions
from ...widgets import text
from ...widgets.binding import callback, refusals

# The options of `Table.select` that give blended axes, with their titles and what they are.
BLENDS = {
    "components": ("Principal components", "The blends along which the rows differ most."),
    "fisher": ("Fisher's axes", "The blends along which the classes differ most."),
}
_WORTH_SAYING = 0.03
_WAITING = "Trying the columns"

Choose = Callable[..., object]


@dataclass(frozen=True, eq=False)
class _Blend:
    data: Dataset
    loadings: pd.DataFrame

    @property
    def nbytes(self) -> int:
        return self.data.points.nbytes + self.data.labels.nbytes + self.loadings.size * 8


def show(table: Table, choice: Mapping[str, Any], n_numeric: int) -> None:
    """`choice` has the arguments of `table.select`."""
    labelling = Choice({name: choice[name] for name in CELL_OPTIONS if name in choice})
    # A pair that is picked here must not have seen the rows that will test it.
    held = split_of(sessions.project().settings).at_least_usual()
    judging = Choice({**labelling, **held._asdict()})
    found = jobs.compute(_overview, table, judging, label=_WAITING)
    if not found.pairs or found.all_columns is None:
        return
    pair = (choice["x"], choice["y"]) if "y" in choice else found.pairs[0][0].axis_names
    accuracy = jobs.compute(_accuracy, table, judging, pair, found.balanced, label=_WAITING)
    blend = next((name for name in BLENDS if choice.get(name)), None)

    st.subheader("What two columns leave out", anchor=False)
    shown = getattr(found, blend) if blend else accuracy
    many = bool(choice.get("features"))
    title = BLENDS[blend][0] if blend else "The best two" if many else "The chosen two"
    _accuracies(found, shown, title, table.n_rows)
    st.markdown(f"**The best pairs.** Click one to put it on the stage. {found.about_pairs}")
    with st.container(key="wide-pairs"):
        for at, (data, of_pair) in enumerate(found.pairs):
            x, y = data.axis_names
            use = partial(_choose, x=x, y=y, by_score=True, **dict.fromkeys(BLENDS, False))
            _tile(
                at, data, f"{x} and {y}", of_pair, not (blend or many) and {x, y} == set(pair), use
            )

    if n_numeric <= 2:
        return
    st.markdown(
        f"**Blends of the {n_numeric} columns of numbers.** Click one to put it on the stage."
    )
    with st.container(key="wide-blends"):
        for name in BLENDS:
            split = tables.split(sessions.work()) if name == "fisher" else {}
            with st.container(), refusals():
                options = Choice({**labelling, name: True, **split})
                blended = jobs.compute(_blend, table, options, label=_WAITING)
                use = partial(_choose, **{other: other == name for other in BLENDS})
                _blend_card(name, blended, getattr(found, name), name == blend, use)


def _choose(**changes: Any) -> None:
    """The file is looked up when the button is pressed, so that no widget keeps it in memory."""
    if upload := sessions.work().document.last_upload:
        sessions.act(tables.ChooseColumns(upload, changes))


def passed_over(table: Table, choice: Mapping[str, Any]) -> None:
    """Why each of the other columns is not suggested as a feature."""
    said = {name: choice.get(name) for name in ("kinds", "group")}
    if reasons := table.passed_over(choice["label"], **said):
        with st.expander(f"Columns passed over ({len(reasons):,})"):
            st.markdown("\n".join(f"- {text.markdown(why)}" for why in reasons.values()))


def _accuracies(found: Overview, shown: float | None, two: str, n_rows: int) -> None:
    with st.container(horizontal=True, gap="large", key="wide-accuracies"):
        scores = {
            two: shown,
            f"All {found.n_columns} columns": found.all_columns,
            text.markdown(f"Always answering {quoted(found.commonest)}"): found.baseline,
        }
        for title, accuracy in scores.items():
            st.metric(title, None if accuracy is None else percent(accuracy), width="content")
    if found.balanced:
        st.markdown(text.markdown(found.about_balance))
    if shown is not None and (found.all_columns or 0) - shown >= _WORTH_SAYING:
        st.markdown("The classes overlap more on these two axes than they do in the whole table.")
    sample = f", {JUDGED_ROWS:,} at most" if n_rows > JUDGED_ROWS else ""
    measure = "balanced accuracy" if found.balanced else "accuracy"
    st.caption(
        f"Each percentage is the {measure} of a linear model on points that it was not fitted to, "
        f"by {FOLDS}-fold cross-validation on the training rows{sample}. The best of many pairs is "
        "partly the luckiest, so judge it by the held-out rows in the Playground."
    )


def _overview(table: Table, labelling: Choice, progress: Progress) -> Overview:
    return overview(table.measurements(**labelling), progress)


def _accuracy(
    table: Table, labelling: Choice, pair: tuple[str, ...], balanced: bool, progress: Progress
) -> float:
    return float(table.measurements(columns=pair, **labelling).accuracy(progress, balanced))


def _blend(table: Table, options: Choice) -> _Blend:
    selection = table.sampled(JUDGED_ROWS).select(**options)
    assert selection.loadings is not None
    return _Blend(selection.dataset, selection.loadings)


def _blend_card(
    name: str, blend: _Blend, accuracy: float | None, chosen: bool, use: Choose
) -> None:
    title, meaning = BLENDS[name]
    _tile(name, blend.data, title, accuracy, chosen, use)
    across, up = blend.data.axis_names
    st.caption(
        f"{meaning} Across is {across}, and up is {up}. Loadings weigh standardised columns."
    )
    largest_first = np.argsort(-blend.loadings.abs().to_numpy()[:, 0], kind="stable")
    short = {axis: axis.split()[0] for axis in (across, up)}
    st.dataframe(
        blend.loadings.iloc[largest_first].round(2).add(0.0).rename_axis("Loadings"),
        height=min(36 + 35 * len(largest_first), 265),
        column_config={
            axis: st.column_config.NumberColumn(name, format="%.2f", width=60)
            for axis, name in short.items()
        },
        alt=f"{title}: the loading of each column",
    )


def _tile(
    key: int | str, data: Dataset, title: str, accuracy: float | None, chosen: bool, use: Choose
) -> None:
    score = "" if accuracy is None else f"**{percent(accuracy)}** "
    picture = base64.b64encode(thumbnail(data).encode()).decode()
    with st.container(border=True, key=f"wide-tile-{key}"):
        st.html(f'<img alt="" src="data:image/svg+xml;base64,{picture}">')
        st.button(
            score + text.markdown(title),
            key=f"wide-use-{key}",
            on_click=callback(use),
            # Changing the button's type instead would replace it, and lose the keyboard's focus.
            icon=":material/check:" if chosen else None,
            width="stretch",
            wrap=True,
        )
