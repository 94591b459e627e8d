"""What a page remembers in the user's browser from one visit to the next, by name."""

import secrets
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Notes:
    """Values are plain JSON. They come from the browser, so a reader must check them."""

    values: dict[str, Any] = field(default_factory=dict)
    # Tells each value that the browser has yet to store from that name's earlier ones.
    unsaved: dict[str, str] = field(default_factory=dict)

    def get(self, name: str) -> Any:
        """None if there is none, and also for the moment until the browser has said."""
        return self.values.get(name)

    def set(self, name: str, value: Any) -> None:
        self.values[name], self.unsaved[name] = value, secrets.token_hex(4)

    def update(self, values: dict[str, Any], stored: dict[str, str]) -> None:
        """Take the browser's values, and the stamp of each that it last stored."""
        self.unsaved = {name: s for name, s in self.unsaved.items() if stored.get(name) != s}
        self.values |= {name: v for name, v in values.items() if name not in self.unsaved}
