"""The worksheets with their keys, and the quiz for Moodle."""

import re
from xml.etree import ElementTree

import pytest
from test_exercise_files import EVERY_KIND

import mlmetrics_edu as mm
from mlmetrics_edu.language.wording import decimal
from tools.publishing.moodle import quiz_xml
from tools.publishing.worksheet import answer_key, sheet, table_of_keys, version, worksheets


def cells(html):
    return [*map(int, re.findall(r'center">(\d+)</td>', html))]


def test_a_key_fits_the_numbers_printed_on_its_sheet():
    page, key = worksheets([sheet(73914)]), answer_key(sheet(73914))
    assert page == worksheets([sheet(73914)]) != worksheets([sheet(2)])
    assert "73914" not in page and version(sheet(73914)) in page and version(sheet(73914)) in key
    _, precision, _, cost, f1, point, auc, base_rate = page.split("<section>")[1:]
    tp, fn, fp, _ = cells(precision)
    assert f"2. precision = {tp} / {tp + fp} = {decimal(tp / (tp + fp))}" in key
    assert f"{decimal(tp / (tp + fn))}<td>You divided by the actual positives" in key
    _, fn, fp, _ = cells(cost)
    a, b = map(int, re.findall(r"costs (\d+)", cost))
    assert f"= {fp * a + fn * b}</b>" in key
    tp, fn, fp, _ = cells(f1)
    assert f"F1 = {2 * tp} / {2 * tp + fp + fn} =" in key
    tp, fn, fp, tn = cells(point)
    assert f"= ({fp / (fp + tn):.3f}, {decimal(tp / (tp + fn))})" in key
    high, low = map(eval, re.findall(r"\d(?:, \d)+", auc))
    assert f"= {decimal(mm.Scores([1] * len(high) + [0] * len(low), high + low).auc)}</b>" in key
    ill, found, cleared = (int(n) / 100 for n in re.findall(r"(\d+)%", base_rate))
    assert f"= {ill * found / (ill * found + (1 - ill) * (1 - cleared)):.3f}</b>" in key


def test_a_half_is_rounded_up():
    assert (decimal(0.5625), decimal(0.0115), decimal(0.56249)) == ("0.563", "0.012", "0.562")


def test_every_student_gets_another_sheet_and_a_row_in_the_keys():
    sheets = [sheet(f"secret/{number}") for number in range(30)]
    names = re.findall(r"worksheet (\d+-\w+)", pages := worksheets(sheets, numbered=True))
    assert len({name[-5:] for name in names}) == 30 and "secret" not in pages
    assert re.findall(r"<th>(\d+-\w+)", table_of_keys(sheets, "secret")) == names


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    (own := tmp_path_factory.mktemp("quiz") / "mine.toml").write_text(EVERY_KIND)
    return ElementTree.fromstring(quiz_xml("en", "1", [own]))


def named(quiz, name):
    return next(question for question in quiz if question.findtext("name/text") == name)


def test_each_question_has_what_moodles_importer_reads(quiz):
    assert quiz[0].findtext("category/text").startswith("$course$/top/")
    assert (
        len(quiz.findall("*[@type='numerical']")) > 100
        and len(quiz.findall("*[@type='multichoice']")) > 30
    )
    for question in quiz.findall("*[name]"):
        assert question.findtext("questiontext[@format='html']/text")
        answers = question.findall("answer")
        assert sorted(answer.get("fraction") for answer in answers) == ["0"] * (
            len(answers) - 1
        ) + ["100"]
        assert all(answer.findtext("text") for answer in answers)
        assert all(answer.findtext("feedback/text") for answer in answers)


def test_moodle_would_reply_as_the_checker_does(quiz):
    def first_match(question, value):
        for answer in question.findall("answer"):
            text = answer.findtext("text")
            if text == "*" or abs(float(text) - value) <= float(answer.findtext("tolerance")):
                break
        return answer.get("fraction"), answer.findtext("feedback/text")

    question = named(quiz, "precision 3")
    tp, fn, fp, _ = cells(question.findtext("questiontext/text"))
    assert first_match(question, round(tp / (tp + fp), 3))[0] == "100"
    assert "or recall" in first_match(question, round(tp / (tp + fn), 3))[1]
    assert first_match(named(quiz, "Smoke"), 0.0889) == ("0", "Upside down.")
    choice = named(quiz, "Turning the knob down").find("answer[@fraction='100']")
    assert choice.findtext("text") == "Fewer are missed, and there are more false alarms."
