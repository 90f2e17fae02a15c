import numpy as np
import pytest
from matplotlib.text import Text

import mlmetrics_edu as mm

LOANS = mm.datasets.loans()


def test_metrics_stand_beside_their_intervals_and_the_majority_guess():
    page = mm.report(LOANS, threshold=0.5)
    assert page.matrix == mm.ConfusionMatrix(tp=138, fp=90, fn=162, tn=610)
    assert ("accuracy", "74.8%", "72.0% to 77.4%", "70.0%") in page.rows
    assert ("AUC", "0.788", "0.758 to 0.818", "0.500") in page.rows
    assert ("F1", "0.523", "", "0.000") in page.rows
    shown = {name: value for name, value, *_ in page.rows}
    names = "precision", "recall", "specificity", "NPV", "average precision"
    assert [shown[name] for name in names] == ["60.5%", "46.0%", "87.1%", "79.0%", "0.599"]
    assert page.warnings == [] and "DeLong" in page.method
    assert {words for row in page.rows for words in row} <= {
        t.get_text() for t in page.figure.findobj(Text)
    }


def test_the_majority_may_be_the_positive_class():
    rows = {name: guess for name, *_, guess in mm.report(mm.datasets.radar_returns()).rows}
    assert (rows["accuracy"], rows["recall"]) == ("64.1%", "100.0%")


def test_costs_choose_the_threshold_and_say_that_this_flatters():
    page = mm.report(LOANS, fp_cost=1, fn_cost=5)
    assert page.threshold == 0.1283
    assert ("total cost", "517", "", "1,500") in page.rows
    assert "chosen on the same cases" in page.warnings[0]
    assert "0.128, the cheapest" in repr(page) and "everyone would cost 700" in repr(page)
    with pytest.raises(ValueError, match="both fp_cost"):
        mm.report(LOANS, 0.5, fp_cost=1)


@pytest.mark.parametrize(
    ("scores", "threshold", "caution"),
    [
        (mm.Scores(LOANS.y_true, LOANS.y_score >= 0.5), 0.5, "yes/no predictions"),
        (mm.Scores(LOANS.y_true, 1 - LOANS.y_score), 0.5, "well under the 0.5"),
        (mm.Scores(LOANS.y_true, [60, *LOANS.y_score[1:]]), 0.5, "one is 60"),
        (mm.datasets.patients(), 0.5, 'Very few "ill" cases: 8'),
        (mm.datasets.bell_curves(9, 40, 40), 4, "never overlap"),
        (mm.Scores([1, 1, 1], [0.2, 0.4, 0.9]), 0.5, 'no "negative" cases'),
        (LOANS, LOANS.best_f1_threshold(), "looks as if it was chosen"),
        (LOANS, LOANS.cheapest_threshold(fp_cost=1, fn_cost=5), "looks as if it was chosen"),
        (mm.Scores(LOANS.y_true, 0.5 + LOANS.y_score / 2), 0.7, "Weka"),
        (LOANS, 50, "scale of your scores"),
    ],
)
def test_cautions(scores, threshold, caution):
    (warning,) = mm.report(scores, threshold).warnings
    assert caution in warning


@pytest.mark.parametrize(("name", "start"), [("page.pdf", b"%PDF"), ("page.PNG", b"\x89PNG")])
def test_saving(tmp_path, name, start):
    mm.report(LOANS).save(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_its_table_as_csv(tmp_path):
    mm.report(LOANS).save(tmp_path / "table.csv")
    assert "F1,0.523,,0.000" in (tmp_path / "table.csv").read_text("utf-8-sig")


def test_it_says_what_it_is_about_and_does_not_accuse_its_own_default():
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    page = mm.report(mm.Scores([0] * 58 + [1] * 51, ratings), title="CT $scans$")
    assert page.warnings == [] and "the middle score, since none was given" in repr(page)
    assert "CT $scans$" in [text.get_text() for text in page.figure.findobj(Text)]


def test_a_small_sample_gets_newcombes_interval():
    page = mm.report(small := mm.datasets.bell_curves(2.3, 10, 200))
    assert "{:.3f} to {:.3f}".format(*small.auc_interval(method="newcombe")) in repr(page)
    assert "Newcombe" in page.method
