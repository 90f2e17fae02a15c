"""The manual agrees with the course."""

import re

import pytest
from mlmetrics_edu.exercises.chapters import CHAPTERS as QUESTIONS
from tools.notebooks import CHAPTERS, ROOT, read

import mlmetrics_edu as mm

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDE = (ROOT / "docs" / "teaching.md").read_text("utf-8")
ROWS = re.findall(r"^\| (\d+)–(\d+) \| (\d) \| (.*?) \|", GUIDE, re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_examples_run_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(example, {})
    links = re.findall(r"\]\((?!https)(.*?)\)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_lecture_can_be_followed_slide_by_slide():
    slides = (
        (chapter.name[1], cell.source.splitlines()[0].lstrip("# "))
        for chapter in CHAPTERS
        for cell in read(chapter).cells
        if cell.metadata.slideshow.slide_type == "slide"
    )
    plan = [(row[2], title) for row in ROWS for title in re.findall(r"\*(.+?)\*", row[3])]
    assert len(plan) > 40
    # Searching a generator uses it up, so this checks the order too.
    assert [step for step in plan if step not in slides] == []


def test_the_lab_names_real_exercises():
    questions = list(QUESTIONS.values())
    plan = [(int(row[2]), id) for row in ROWS for id in re.findall(r"`(\w+)`", row[3])]
    assert len(plan) > 10
    assert [id for chapter, id in plan if id not in questions[chapter]] == []


def test_the_reference_has_every_public_name():
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert [name for name in mm.__all__ + mm.datasets.__all__ if f"`{name}" not in reference] == []
