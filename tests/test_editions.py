"""The committed notebooks, and the handouts made from them. nbval checks the stored outputs."""

import re
from base64 import b64decode

import nbformat
import pytest
from mlmetrics_edu.exercises.chapters import CHAPTERS as QUESTIONS
from tools.notebooks import CHAPTERS, ROOT, WIDGET_VIEW, has_tag, read
from tools.worksheet import answer_key, worksheet

from tools.handouts import write_handouts, write_unless_edited

each_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    write_handouts(folder := tmp_path_factory.mktemp("handouts"), seed=1)
    return folder


def replies(notebook):
    checks = [cell for cell in notebook.cells if cell.source.startswith("mm.check(")]
    return {cell.source.split('"')[1]: cell.outputs[0].data["text/plain"] for cell in checks}


@each_chapter
def test_every_question_is_asked_and_unattempted(chapter):
    found = replies(read(chapter))
    assert list(found) == list(QUESTIONS[chapter.stem])
    assert all(reply.startswith("Not attempted") for reply in found.values())


@each_chapter
def test_an_exercise_is_a_stub_a_check_a_hint_and_a_solution(chapter):
    cells = read(chapter).cells
    stubs = [i for i, cell in enumerate(cells) if has_tag(cell, "exercise")]
    assert len(stubs) == len(QUESTIONS[chapter.stem])
    for stub, check, hint, solution in (cells[i : i + 4] for i in stubs):
        assert "..." in stub.source
        assert check.source.startswith("mm.check(")
        assert hint.source.startswith("<details>") and solution.source.startswith("<details>")
        assert has_tag(solution, "solution")


@each_chapter
def test_stored_outputs_read_well_with_no_kernel(chapter):
    notebook = read(chapter)
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        assert cell.metadata.slideshow.slide_type in ("slide", "", "skip")
        assert cell.cell_type != "code" or cell.execution_count
        for output in cell.get("outputs", []):
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert WIDGET_VIEW not in output.get("data", {})
            assert ("image/png" in output.get("data", {})) == ("alt" in cell.metadata)
        if "figure" in cell.metadata:
            exported = ROOT / "figures" / f"{chapter.name[:2]}_{cell.metadata.figure}.png"
            assert exported.read_bytes() == b64decode(cell.outputs[-1].data["image/png"])


@each_chapter
def test_every_check_in_the_solved_edition_is_correct(handouts, chapter):
    found = replies(read(handouts / "solved" / chapter.name))
    assert {id: reply.split(".")[0] for id, reply in found.items()} == dict.fromkeys(
        QUESTIONS[chapter.stem], "Correct"
    )


@each_chapter
def test_the_student_edition_has_hints_and_no_solutions(handouts, chapter):
    text = (handouts / "students" / chapter.name).read_text("utf-8")
    assert "<summary>Hint" in text
    assert "<summary>Solution" not in text


def test_a_handout_that_someone_typed_in_is_kept(tmp_path):
    path, newer = tmp_path / "chapter.ipynb", read(CHAPTERS[1])
    write_unless_edited(read(CHAPTERS[0]), path)
    write_unless_edited(newer, path)
    assert (worked_on := read(path)).cells[0].source == newer.cells[0].source
    worked_on.cells[0].source = "my notes"
    nbformat.write(worked_on, path)
    write_unless_edited(newer, path)
    assert read(path).cells[0].source == "my notes"


def test_a_seed_gives_a_worksheet_and_the_key_that_fits_it():
    assert worksheet(1) == worksheet(1)
    sheet, key = worksheet(2), answer_key(2)
    rows = re.findall(r"<td>(\d+)<td>(\d+)", sheet)
    assert rows != re.findall(r"<td>(\d+)<td>(\d+)", worksheet(1))
    assert len(rows) == 16
    for (tp, fn), (fp, tn) in zip(rows[::2], rows[1::2], strict=True):
        assert f"TP {tp}, FP {fp}, FN {fn}, TN {tn}" in key
    (tp, fn), (fp, _) = (map(int, row) for row in rows[4:6])
    assert f"3. precision = {tp} / {tp + fp} = {tp / (tp + fp):.3f}" in key
    assert f"{tp / (tp + fn):.3f}<td>That is the recall" in key
