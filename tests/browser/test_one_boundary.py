"""Two classes on the stage, and the caution above their weights."""

from playwright.sync_api import expect

from player import palette

PIXELS_OF = """(canvas, color) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const wanted = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
    let count = 0;
    for (let i = 0; i < data.length; i += 4) count += wanted.every((v, c) => data[i + c] === v);
    return count;
}"""


def test_two_trained_rows_show_as_one_arrow_with_no_classifier_to_choose(lab):
    for strategy in ("joint", "one_vs_all"):
        lab.forget()
        lab.open(f'?data=separable&data.classes=2&strategy={strategy}&view.layers=["arrows"]')
        marks = lab.page.get_by_test_id("marks")
        first, second = (marks.evaluate(PIXELS_OF, palette.color(style)) for style in (0, 1))
        assert (first, second > 20) == (0, True)
        lab.unfold("Show")
        expect(lab.page.get_by_label("Classifier", exact=True)).to_have_count(0)


def test_unsettled_weights_are_mended_with_one_click(lab):
    lab.open("?data=moons&data.classes=2&steps=20&view.tab=own_units")
    caution = lab.page.get_by_test_id("unsettled")
    caution.get_by_role("button", name="Use Newton's method").click()
    lab.settle()
    expect(caution).to_have_count(0)
    assert lab.project.settings.optimizer == "newton"
