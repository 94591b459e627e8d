"""A request that is too long for one message comes in pieces. web/sync/pieces.js cuts them."""

import json

from ..scenes.packing import Json

# Several times the most that the limits on files and on undo let a tab's work hold.
MOST_CHARACTERS = 160_000_000


class Pieces:
    """
    >>> pieces = Pieces()
    >>> pieces.add("tab", {"index": 0, "count": 2, "text": '{"acti'})
    {}
    >>> pieces.add("tab", {"index": 1, "count": 2, "text": 'ons": []}'})
    {'actions': []}
    """

    def __init__(self) -> None:
        self._tab = ""
        self._texts: list[str] = []

    def add(self, tab: str, piece: Json) -> Json:
        """What the pieces hold, once the last has come, and until then nothing.

        One that does not follow those before it is passed over. The shell then starts again.
        """
        index, count, text = piece["index"], piece["count"], piece["text"]
        if index == 0:
            self._tab = tab
        if tab != self._tab or index > len(self._texts):
            return {}
        self._texts[index:] = [text]  # The latest may come twice.
        if max(count * len(text), sum(map(len, self._texts))) > MOST_CHARACTERS:
            self._texts = []
        if len(self._texts) < count:
            return {}
        whole, self._texts = "".join(self._texts), []
        return dict(json.loads(whole))
