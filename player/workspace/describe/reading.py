"""The controls that say how a file is read, whether to learn from or to classify."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from core.controls import Menu

from ..actions.action import Action
from ..upload import Upload
from .fields import Field, Option

if TYPE_CHECKING:
    from core import Table

_DETECT = "Detect"
_OVERRIDES: dict[str, tuple[str, dict[str, Any]]] = {
    "header": ("First row", {"Column names": True, "Data": False}),
    "separator": (
        "Separator",
        {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Vertical bar": "|", "Blanks": " "},
    ),
    "decimal": ("Decimal mark", {"Point (1.5)": ".", "Comma (1,5)": ","}),
    "encoding": (
        "Encoding",
        {
            "UTF-8": "utf-8",
            "UTF-16": "utf-16",
            "Western": "cp1252",
            "Central European": "cp1250",
            "Cyrillic": "cp1251",
            "Greek": "cp1253",
            "Turkish": "cp1254",
            "Hebrew": "cp1255",
            "Arabic": "cp1256",
            "Baltic": "cp1257",
            "Japanese": "cp932",
            "Simplified Chinese": "cp936",
            "Traditional Chinese": "cp950",
            "Korean": "cp949",
        },
    ),
}


def reading_fields(
    prefix: str,
    upload: Upload,
    table: "Table | None",
    sheets: tuple[str, ...],
    use: Callable[[Upload], Action],
) -> Iterator[Field]:
    """`use` gives the action for the file once it is read in another way."""

    def override(name: str, label: str, options: dict[str, Any]) -> Field:
        values, now = {_DETECT: None, **options}, upload.reading.get(name)
        now = "utf-16" if now == "utf-16-le" else now  # As a browser may still have it stored.
        entries = {words: Option(words) for words in values}
        words_for = {value: words for words, value in options.items()}
        if now is None and (guess := words_for.get(getattr(table, name, None))):
            entries[_DETECT] = Option(f"{guess}, guessed")
        menu, chosen = Menu(label, entries=entries), words_for.get(now, _DETECT)

        def read(words: str) -> Action:
            return use(upload.read(**{name: values[words]}))

        return Field(f"{prefix}.{name}", menu, chosen, read)

    if len(sheets) > 1:
        yield override("sheet", "Sheet", {f"“{name}”": name for name in sheets})
    for name, (label, values) in _OVERRIDES.items():
        if not (sheets and name in ("separator", "encoding")):
            yield override(name, label, values)
