import pytest

from benchmarks.harness import ROOT
from core.project.links import from_link
from tests.browser.needs import missing

pytestmark = pytest.mark.reuses_tab

AXE = ROOT / "node_modules/axe-core/axe.min.js"
# Each is opened as a project file. The Playground's parts come first, and then the other pages.
VIEWS = [
    ("playground", "view.explore=beat&learning_rate=1000"),
    ("playground", "view.explore=convexity"),
    ("playground", "data=digits&columns=all&view.tab=weights"),
    ("playground", "data=wine&columns=all&view.tab=probe&view.point=3&view.plane=[0,1]"),
    ("playground", "data=penguins&columns=whole&view.tab=own_units"),
    ("step", "degree=2"),
    ("step", "degree=2&calculator.working=true"),
    ("step", "calculator.tab=calculator"),
    ("compare", "view.probe=[0,0]"),
    ("data", ""),
    ("overfitting", "data.size=30"),
    ("two_classes", ""),
    ("lessons", ""),
]
# Only the rules whose faults are serious or critical are run.
RUN = """async (selector) => {
    const runOnly = axe._audit.rules
        .filter((rule) => rule.enabled && !rule.tags.includes("experimental"))
        .filter((rule) => ["serious", "critical"].includes(rule.impact))
        .map((rule) => rule.id);
    const { violations } = await axe.run(selector, { runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`));
}"""


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 390)])
def test_axe_finds_no_serious_fault_and_nothing_overflows_sideways(lab, scheme, width):
    if not AXE.exists():
        missing("axe-core (it needs npm)")
    page, faults = lab.page, {}

    def check(name, selector="body"):
        lab.settle()
        main = page.get_by_test_id("stMain")
        overflow = main.evaluate("main => main.scrollWidth - main.clientWidth")
        found = page.evaluate(RUN, selector) + [f"{overflow} pixels too wide"] * (overflow > 0)
        if found:
            faults[name] = found

    def check_panel(name, opener):
        opener.click()
        check(name, ".bl-menu:has(:popover-open)")
        page.keyboard.press("Escape")

    page.set_viewport_size({"width": width, "height": 768})
    page.emulate_media(color_scheme=scheme)
    lab.open('?strategy=all_pairs&steps=9&view.layers=["ambiguity"]')
    page.evaluate(AXE.read_text() + ";0")
    lab.upload("kinds.csv", b"u,v,kind\n1,2,p\n3,5,q\n4,1,p\n2,6,r\n,1,r\n")
    lab.plot.click()  # It puts the probe there.
    check("playground")
    lab.press("Start here")
    for chapter in range(1, 7):
        check(f"Start here {chapter}")
        lab.press("Next")
    check("the end of Start here")
    lab.press("Finish")
    for tab in page.locator(".bl-tabs > button:visible").all():
        tab.click()
        check(tab.inner_text(), ".bl-lower")
    openers = page.locator(".bl-menu [aria-expanded]")
    assert openers.count() >= 10
    for i, opener in enumerate(openers.locator("visible=true").element_handles()):
        check_panel(f"menu {i}", opener)

    for name, query in VIEWS:
        lab.load(from_link(f"?steps=9&{query}").replace(page=name))
        check(f"{name}?{query}")
    lab.press("Open the live set-up")
    check("lesson", ".bl-lesson")
    check_panel("question", lab.button("The question"))
    lab.load(from_link("?steps=9").replace(page="lectures"))
    lab.button("Add its stops to mine").first.click()
    check("lectures")
    lab.button("Present my lecture").click()
    check("presenting")
    assert faults == {}
