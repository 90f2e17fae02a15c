"""The data behind each plot."""

import io
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.text import Text
from mlmetrics_edu.wording import OUTCOMES
from pytest import approx

import mlmetrics_edu as mm

PATIENTS, LOANS = mm.datasets.patients(), mm.datasets.loans()


def words(ax):
    return [text.get_text() for text in ax.findobj(Text)]


def line_in(ax, colour):
    (line,) = [line for line in ax.lines if line.get_color() == colour]
    return line


def curve_and_point(ax):
    *_, curve, point = ax.lines
    return curve.get_xydata(), point.get_xydata().ravel().tolist()


def test_roc_has_fpr_across_and_tpr_up():
    ax = mm.plot_roc(PATIENTS, threshold=0.5)
    curve, point = curve_and_point(ax)
    np.testing.assert_array_equal(curve.T, PATIENTS.roc()[:2])
    assert point == [4 / 12, 6 / 8]
    assert (ax.get_xlabel()[:3], ax.get_ylabel()[:3]) == ("FPR", "TPR")
    assert "AUC 0.823" in words(ax)


def test_the_steps_of_precision_recall_enclose_the_average_precision():
    ax = mm.plot_precision_recall(LOANS, threshold=0.5)
    curve, point = curve_and_point(ax)
    assert ax.lines[-2].get_drawstyle() == "steps-pre"
    assert np.diff(curve[:, 0]) @ curve[1:, 1] == approx(LOANS.average_precision)
    assert point == [138 / 300, 138 / 228]
    assert list(ax.lines[0].get_ydata()) == [0.3, 0.3]


def test_a_long_curve_keeps_its_shape_its_large_tie_and_its_exact_summary():
    dice = np.random.RandomState(0)
    labels = dice.rand(200_000) < 0.02
    scores = mm.Scores(labels, np.maximum(dice.normal(labels * 1.5), 0.5))
    ax = mm.plot_roc(scores, 1)
    (x, y), (fpr, tpr, _) = curve_and_point(ax)[0].T, scores.roc()
    assert len(x) < 2000
    assert np.trapezoid(y, x) == approx(scores.auc, abs=1e-4)
    assert (x[-2], y[-2]) == (fpr[-2], tpr[-2])
    assert f"AUC {scores.auc:.3f}" in words(ax)


def test_one_class_says_why_there_is_no_curve():
    assert "needs both classes" in "".join(words(mm.plot_roc(mm.Scores([1, 1], [0.2, 0.4]))))


@pytest.mark.parametrize("plot", [mm.plot_roc, mm.plot_precision_recall])
def test_named_models_are_compared_on_the_given_axes(plot):
    _, ax = plt.subplots()
    assert plot({"_first": LOANS, "second": PATIENTS}, ax=ax) is ax
    names = [text.get_text().split(":")[0] for text in ax.get_legend().get_texts()]
    assert names == ["_first", "second"]


def test_each_dot_has_the_colour_of_its_outcome():
    ax, matrix = mm.plot_cases(PATIENTS, threshold=0.6), PATIENTS.at(0.6)
    for cell, outcome in OUTCOMES.items():
        x, y = line_in(ax, outcome.colour).get_data()
        assert len(x) == getattr(matrix, cell)
        assert all((x >= 0.6) == (cell in ("tp", "fp")))
        assert all((y > 1) == (cell in ("tp", "fn")))


def test_histograms_hold_each_class():
    missed, _, cleared, _ = mm.plot_cases(LOANS, threshold=0.5).patches
    for shape, members, floor in ((missed, LOANS.y_true, 1), (cleared, ~LOANS.y_true, 0)):
        counts, _ = np.histogram(LOANS.y_score[members], 25, (0, 1))
        heights = shape.get_xy()[1:51:2, 1] - floor
        assert heights / heights.max() == approx(counts / counts.max())
        assert shape.get_xy()[:, 0].max() == 0.5


def test_the_matrix_has_tp_top_left_and_actual_classes_in_rows():
    ax = mm.plot_confusion_matrix(mm.ConfusionMatrix(tp=50, fp=32, fn=6, tn=112))
    counts = [text for text in ax.texts if text.get_text().isdigit()]
    counts.sort(key=lambda text: (-text.get_position()[1], text.get_position()[0]))
    assert [text.get_text() for text in counts] == ["50", "6", "32", "112"]


@pytest.mark.parametrize(
    ("matrix", "dots"),
    [
        (mm.datasets.child_vs_other(), [40, 10, 20, 80]),
        (mm.ConfusionMatrix(tp=8, fn=2, fp=95, tn=895), [8, 2, 95, 895]),
    ],
)
def test_the_population_frames_the_denominator_and_fills_the_numerator(matrix, dots):
    ax = mm.plot_population(matrix, "precision")
    assert [len(line.get_xdata()) for line in ax.lines] == dots
    assert [box.get_linewidth() == 2 for box in ax.patches] == [True, False, True, False]
    tp, _, fp, _ = (line.get_markerfacecolor() for line in ax.lines)
    assert (tp, fp) == (OUTCOMES["tp"].colour, "white")


def test_the_cost_curve_can_be_read_off_its_axis():
    ax = mm.plot_costs(LOANS, fp_cost=1, fn_cost=5)
    curve, (threshold, height) = curve_and_point(ax)
    scale = float(ax.get_yticklabels()[1].get_text()) / ax.get_yticks()[1]
    assert (threshold, height * scale) == approx((0.1283, 517))
    costs = [LOANS.at(t).cost(fp_cost=1, fn_cost=5) for t in curve[:, 0]]
    assert curve[:, 1] * scale == approx(costs)


@pytest.mark.parametrize(("beta", "verdict"), [(1, "A wins"), (2, "B wins")])
def test_equal_f_curves(beta, verdict):
    ax = mm.plot_f_scores({"A": (0.6, 0.6), "B": (0.5, 0.7)}, beta)
    _, _, curve, point = ax.lines
    assert point.get_xydata().tolist() == [[0.7, 0.5]]
    along = [mm.f_score(min(p, 1), r, beta) for r, p in curve.get_xydata()]
    assert along == approx([mm.f_score(0.5, 0.7, beta)] * len(along))
    assert verdict in words(ax)


def test_intervals():
    matrix = PATIENTS.at(0.5)
    bar, dot = mm.plot_intervals({"one": matrix}, "recall").lines
    assert (*bar.get_xdata()[:2], *dot.get_xdata()) == (*matrix.interval("recall"), 0.75)


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize("name", ["<b>x</b>", "$5 & up$", "是"])
def test_class_names_appear_as_typed(name):
    scores = mm.Scores([name, "no"], [0.9, 0.1], positive=name)
    table = ElementTree.fromstring(scores.at(0.5)._repr_html_().replace("<br>", ""))
    assert f"actually {name}" in "".join(table.itertext())
    axes = mm.plot_cases(scores), mm.plot_population(scores.at(0.5)), mm.plot_roc({name: scores})
    for figure in (mm.report(scores).figure, *(ax.figure for ax in axes)):
        with plt.rc_context({"svg.fonttype": "none"}):
            figure.savefig(svg := io.StringIO(), format="svg")
        assert any(name in text for text in ElementTree.fromstring(svg.getvalue()).itertext())
