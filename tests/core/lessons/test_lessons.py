import pytest

from core.lessons.lesson import LESSON_FOLDER, load_lessons

LESSONS, FAULTS = load_lessons()


def test_every_file_loads():
    assert FAULTS == []
    assert len(LESSONS) >= len(list(LESSON_FOLDER.glob("*.toml"))) >= 10


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_its_claims_hold_on_the_run_that_it_opens(lesson):
    assert lesson.claims
    for claim in lesson.claims:
        assert claim.at_least <= claim.value(lesson.project()) <= claim.at_most, claim


def test_a_teachers_folder_adds_lessons_and_a_bad_file_is_named(tmp_path, monkeypatch):
    good = """
        title = "Mine"
        question = "Which?"
        choices = ["This", "That"]
        answer = 2
        link = "http://localhost:8501/step?loss=hinge"
        task = "Look."
        explanation = "Because."
    """
    (tmp_path / "mine.toml").write_text(good, encoding="utf-8-sig")
    (tmp_path / "range.toml").write_text(good.replace("hinge", "best"))
    (tmp_path / "syntax.toml").write_text("title = ")
    monkeypatch.setenv("BOUNDARY_LAB_LESSONS", str(tmp_path))
    lessons, faults = load_lessons()
    project = lessons[-1].project()
    assert (project.page, project.settings.loss, project.lesson) == ("step", "hinge", "mine")
    assert [fault.split()[0] for fault in faults] == ["range.toml", "syntax.toml"]
    assert "Loss cannot be “best”" in faults[0]
