"""The work as an address and as a link, and back.

The address bar reaches the browser's history and the host's log, so it only names a user's own
data, by its fingerprint. The link that the user asks for has the data too, after its "#".
"""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qsl
from weakref import WeakKeyDictionary

from core import Dataset, InputError, Project
from core.lessons.start_here import is_chapter
from core.limits import MAX_LINK_LENGTH
from core.project import links
from core.project.project import PAGES, Page

_RESERVED = 60  # Characters, for the step, the page and the digest.
_MOST_KEPT_TEXT = 8 << 20
# Equal datasets may differ in their label's name, so each has a text for each such name.
_packed: WeakKeyDictionary[Dataset, dict[str, str]] = WeakKeyDictionary()


def packed(data: Dataset) -> str:
    """A dataset's text in a link, which is also how the browser stores it. It is made once."""
    texts = _packed.setdefault(data, {})
    if data.label_name not in texts:
        texts[data.label_name] = links.pack_points(data)
    return texts[data.label_name]


def can_be_kept(data: Dataset) -> bool:
    """Whether the browser could store it, and hand it back in one message."""
    return data.is_plain_pair or len(packed(data)) <= _MOST_KEPT_TEXT


def page_of(address: str, has_paths: bool) -> Page:
    """On a host whose pages have no paths, a lesson's name alone means the Lessons page."""
    path, parameters = links.split_link(address)
    names = [name for name in parameters if not name.startswith("embed")]
    if names == ["lesson"] and not (has_paths or is_chapter(parameters["lesson"])):
        return "lessons"
    named = links.page_named(path if has_paths else "", parameters)
    return next((page for page in PAGES if page == named), "playground")


def home_of(address: str) -> str:
    """An address that has no query, without the page that its path may name.

    >>> home_of("https://example.edu/lab/compare"), home_of("https://example.edu/index.html")
    ('https://example.edu/lab/', 'https://example.edu/index.html')
    """
    folder, _, last = address.rpartition("/")
    return f"{folder}/" if last in PAGES else address


def link_state(project: Project, address: str) -> dict[str, str | None]:
    """The address bar's query, and the link to share if the work fits in one.

    Both follow `address`. The browser adds the step to both, and the page to the query.
    """
    project = project.replace(step=None)
    parameters, overflow = _fitted(project, address)
    if not project.recipe:
        parameters = {name: text for name, text in parameters.items() if name not in links.PRIVATE}
        parameters["kept"] = project.data.fingerprint
    if set(overflow) - {"points"}:
        parameters["kept"] = _digest(links.encode(overflow | _named_points(project)))
    shared = None if overflow else links.shared_link(project, packed)
    return {"query": links.encode(parameters), "shared": shared}


def left_out(project: Project, address: str) -> dict[str, str]:
    """What a record or an address of this project may only name, as `open_link` looks for it."""
    overflow = _fitted(project.replace(step=None), address)[1]
    # A link with `points` in its query names only the rest.
    texts = links.encode(overflow), links.encode(overflow | _named_points(project))
    points = {} if project.recipe else {project.data.fingerprint: packed(project.data)}
    return {_digest(text): text for text in texts} | points


def carried_points(link: str) -> dict[str, str]:
    """The points in a link, if it has any, by their fingerprint."""
    with suppress(KeyError, InputError):
        text = links.split_link(link)[1]["points"]
        return {links.unpack_points(text).fingerprint: text}
    return {}


def _named_points(project: Project) -> dict[str, str]:
    return {} if project.recipe else {"points": project.data.fingerprint}


def _fitted(project: Project, address: str) -> tuple[dict[str, str], dict[str, str]]:
    """The parameters that fit in a link, and those that do not."""
    parameters, overflow = links.spelled_out(project), {}
    if project.recipe is None:
        parameters["points"] = packed(project.data)
    most = MAX_LINK_LENGTH - len(address) - _RESERVED
    # Encoding only lengthens text, so text that is too long already need not be encoded to tell.
    while sum(map(len, parameters.values())) > most or len(links.encode(parameters)) > most:
        longest = max(parameters, key=lambda name: len(parameters[name]))
        overflow[longest] = parameters.pop(longest)
    if "points" in overflow:
        overflow |= _named_points(project)
    return parameters, overflow


def open_link(parameters: dict[str, str], found: Mapping[str, str]) -> tuple[Project, list[str]]:
    """`found` is what the browser has, by its digest, of the parts that a link only names."""
    notices = []
    if digest := parameters.get("kept"):
        text = found.get(digest, "")
        if _digest(text) == digest:
            parameters.update((name, found.get(value, value)) for name, value in parse_qsl(text))
        elif text and "=" not in text:
            parameters["points"] = text
        else:
            parameters.pop("frame", None)
            notices.append(
                "Part of this work, usually its points, is not in this address, and stayed in the "
                "browser where it was made. Ask for the project file, or for the link under Share."
            )
    project, damage = links.from_parameters(parameters)
    return project, notices + damage


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
