"""Names whatever an upgrade of Streamlit has taken from ui/compat. Its files give the lists."""

import ast
import re
from importlib import import_module, resources
from pathlib import Path

import pytest

from benchmarks.harness import ROOT

FOLDER = ROOT / "ui/compat"
USED = {
    "class": r"\.(st[A-Z]\w+|streamlit-[\w-]+|gdg-[\w-]+)",
    "test id": r"data-testid=\"?(st\w+)",
    "attribute": r"\b(data-(?:test-[\w-]+|stale))",
    "text": r"(?:aria-label\^?=|=== )\"([A-Z][A-Z]+|[A-Z]\w* [^\"]+)\"",
}
ON_THE_PAGE = """() => {
    const all = [...document.querySelectorAll("*")];
    return {
        "class": all.flatMap((each) => [...each.classList]),
        "test id": all.map((each) => each.dataset.testid),
        "attribute": all.flatMap((each) => each.getAttributeNames()),
        "text": all.flatMap((each) => [...each.attributes].map(({ value }) => value)),
    };
}"""


@pytest.mark.journey
def test_streamlits_page_has_every_class_test_id_and_attribute_that_we_use(lab):
    ours = "".join(path.read_text() for path in FOLDER.iterdir() if path.suffix in (".css", ".js"))
    page = lab.open("data", player=False).page.evaluate(ON_THE_PAGE)
    scripts = Path(str(resources.files("streamlit") / "static")).rglob("*.js")
    code = "".join(path.read_text(encoding="utf-8") for path in scripts)

    def is_there(kind, name):
        if any(name in names for names in page.values()):
            return name in page[kind]
        return re.search(rf"{name}(?![\w-])", code)  # This page does not show everything.

    used = {(kind, name) for kind, pattern in USED.items() for name in re.findall(pattern, ours)}
    assert {kind for kind, _ in used} == set(USED)
    assert "st-key-backstage" in page["class"]
    assert [f"{kind} {name}" for kind, name in sorted(used) if not is_there(kind, name)] == []


def test_streamlit_has_every_private_module_and_member_that_we_use():
    nodes = [node for path in FOLDER.glob("*.py") for node in ast.walk(ast.parse(path.read_text()))]
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    names = [(node.module, alias.name) for node in imports for alias in node.names]
    assert [name for name in names if not hasattr(import_module(name[0]), name[1])] == []

    from streamlit.runtime import Runtime
    from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
    from streamlit.runtime.scriptrunner import ScriptRunContext
    from streamlit.runtime.state import SafeSessionState

    files = MemoryUploadedFileManager
    owners = (Runtime, ScriptRunContext, SafeSessionState, files, resources, Path)
    members = {
        name for each in owners for name in (*dir(each), *getattr(each, "__annotations__", ()))
    }
    assert {node.attr for node in nodes if isinstance(node, ast.Attribute)} - members == set()
    assert "</head>" in import_module("ui.compat.runtime").index_html()
