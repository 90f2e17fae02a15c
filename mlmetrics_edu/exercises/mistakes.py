"""The usual mistakes with each metric, and the questions that look for them."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from operator import attrgetter
from typing import Any

from ..confusion import ConfusionMatrix
from ..formulas import CELLS, SHARES, ratio
from ..language import N_, _
from .functions import Function
from .questions import Mistake, Number, by_id

RECALL_IDEA = N_("Start from everyone who really is positive, and ask how many were caught.")
IDEAS = {
    "accuracy": N_("Accuracy counts the right calls, of both kinds, among all the cases."),
    "error_rate": N_("The error rate counts the wrong calls, of both kinds, among all the cases."),
    "prevalence": N_("The prevalence counts the actual positives among all the cases."),
    "specificity": N_("Specificity asks how many were cleared among the actual negatives."),
    "fpr": N_("FPR asks how many raised a false alarm among the actual negatives."),
    "npv": N_("NPV asks how many really are negative among everyone the model cleared."),
    "f1": N_("F1 is the harmonic mean of the positive class's precision and recall."),
    "balanced_accuracy": N_("Balanced accuracy is the plain mean of recall and specificity."),
    "mcc": N_("MCC is TP × TN − FP × FN, over the square root of the product of the four totals."),
    "kappa": N_("Kappa is (accuracy − chance) / (1 − chance)."),
    "positive_likelihood_ratio": N_("Divide the recall by the false-alarm rate."),
    "negative_likelihood_ratio": N_("Divide the share that is missed by the specificity."),
    **dict.fromkeys(("recall", "sensitivity", "tpr"), RECALL_IDEA),
    **dict.fromkeys(
        ("precision", "ppv"), N_("Precision asks how many are true among all the alarms.")
    ),
}
SAME = {"sensitivity": "recall", "tpr": "recall", "ppv": "precision"}

# Each is worded so that it makes sense to a reader who has yet to meet the other metric.
MIX_UPS = {
    "accuracy": N_("You counted the right calls among all the cases. That is the accuracy."),
    "error_rate": N_("You counted the wrong calls among all the cases. That is the error rate."),
    "prevalence": N_("You counted the positives among all the cases. That is the prevalence."),
    "precision": N_("You divided by everyone flagged. That gives another metric, precision."),
    "recall": N_("You divided by the actual positives. That gives sensitivity, or recall."),
    "specificity": N_("You counted the actual negatives that were cleared. That is specificity."),
    "fpr": N_("You counted the false alarms among the negatives. That is another metric, FPR."),
    "npv": N_("You divided by everyone cleared. That gives another metric, NPV."),
}
BY_EVERYONE = N_("You divided by everyone, positive or negative, flagged or not.")
BRACKETS = N_("Brackets are missing. Division comes before addition, so put each sum in brackets.")
# An id, with the formula that gives the mistake and what to say to it.
KNOWN: dict[str, tuple[Callable[[ConfusionMatrix], float], str]] = {
    "left_out_tn": (lambda m: m.tp / m.total, N_("You left out the true negatives.")),
    "left_out_tp": (lambda m: m.tn / m.total, N_("You left out the true positives.")),
    "left_out_fn": (lambda m: m.fp / m.total, N_("You left out the misses.")),
    "left_out_fp": (lambda m: m.fn / m.total, N_("You left out the false alarms.")),
    "tp_of_everyone": (lambda m: m.tp / m.total, BY_EVERYONE),
    "fp_of_everyone": (lambda m: m.fp / m.total, BY_EVERYONE),
    "tn_of_everyone": (lambda m: m.tn / m.total, BY_EVERYONE),
    "share_missed": (lambda m: 1 - m.recall, N_("That is the share of the positives missed.")),
    "share_false": (
        lambda m: 1 - m.precision,
        N_("That is 1 − precision, the share of the alarms that are false."),
    ),
    "wrong_positive_class": (
        lambda m: m.swapped().f1,
        N_("That is the F1 of the other class: you took the wrong positive class."),
    ),
    "plain_mean": (
        lambda m: (m.precision + m.recall) / 2,
        N_("That is the plain mean, which lets a high value hide a low one."),
    ),
    "dropped_the_2": (lambda m: m.f1 / 2, N_("That is half the F1: the 2 was left out.")),
    "counted_tp_once": (
        lambda m: ratio(m.tp, m.tp + m.fp + m.fn),
        N_("You counted TP once. It is in both precision and recall, so it counts twice."),
    ),
    **{f"gave_{name}": (attrgetter(name), reply) for name, reply in MIX_UPS.items()},
}
USUAL = {
    "accuracy": "gave_error_rate left_out_tn left_out_tp gave_recall gave_precision",
    "error_rate": "gave_accuracy left_out_fn left_out_fp",
    "precision": "gave_recall gave_accuracy tp_of_everyone share_false gave_npv gave_specificity",
    "recall": "gave_precision tp_of_everyone gave_specificity share_missed gave_accuracy",
    "specificity": "gave_fpr gave_npv gave_recall tn_of_everyone gave_precision gave_accuracy",
    "fpr": "gave_specificity share_false fp_of_everyone share_missed gave_recall",
    "npv": "gave_specificity gave_precision tn_of_everyone gave_recall gave_accuracy",
    "f1": "wrong_positive_class plain_mean dropped_the_2 counted_tp_once gave_precision "
    "gave_recall gave_accuracy",
    "kappa": "gave_accuracy",
    "balanced_accuracy": "gave_accuracy",
}
MISCOUNTED = N_("The formula looks right, but one count is not.")
# For each cell, its row and its column, whose totals are easily taken for it.
NEIGHBOURS = {"tp": ("fn", "fp"), "fn": ("tp", "tn"), "fp": ("tn", "tp"), "tn": ("fp", "fn")}
WRONG_COUNT = {
    "tp": N_("Check your TP. It takes in neither the misses nor the false alarms."),
    "fn": N_("Check your FN. It counts only the actual positives that were missed."),
    "fp": N_("Check your FP. It counts only the actual negatives that were flagged."),
    "tn": N_("Check your TN. It takes in neither the false alarms nor the misses."),
}
UNEVEN = [(5, 2, 1, 9), (3, 0, 5, 11), (50, 32, 6, 112), (7, 90, 3, 900), (891, 2, 99, 8)]


def mistakes_with(metric: str, matrix: ConfusionMatrix) -> dict[str, Mistake]:
    """The usual mistakes first; then, as minor ones, the other metrics and slips of arithmetic."""
    name = SAME.get(metric, metric)
    usual = USUAL.get(name, "").split()
    others = [f"gave_{other}" for other in MIX_UPS if other != name]
    found = {
        id: Mistake(KNOWN[id][0](matrix), KNOWN[id][1], id not in usual, IDEAS[metric])
        for id in usual + others
    }
    return found | _slips(name, matrix)


def _slips(metric: str, m: ConfusionMatrix) -> dict[str, Mistake]:
    if metric == "f1":
        p, r = m.precision, m.recall
        values = {"no_brackets": 3 * r if p else math.nan, "no_brackets_in_counts": 1 + m.fp + m.fn}
        return {id: Mistake(value, BRACKETS, True) for id, value in values.items()}
    if metric not in SHARES:
        return {}
    part, whole = SHARES[metric]
    above, below = ([getattr(m, cell) for cell in cells] for cells in (part, whole))
    top, bottom = sum(above), sum(below)
    slips = {"no_brackets_below": Mistake(ratio(top, below[0]) + bottom - below[0], BRACKETS, True)}
    if len(part) > 1:
        slips["no_brackets_above"] = Mistake(above[0] + ratio(above[1], bottom), BRACKETS, True)
    for cell in part if whole == CELLS else whole:
        for line, neighbour in zip(("row", "column"), NEIGHBOURS[cell], strict=True):
            if whole == CELLS and line == "column":
                continue  # it gives the same value as the other cell's row
            extra = getattr(m, neighbour)
            value = ratio(top + extra, bottom) if cell in part else ratio(top, bottom + extra)
            slips[f"{line}_total_for_{cell}"] = Mistake(value, MISCOUNTED, True, WRONG_COUNT[cell])
    return slips


def by_hand(
    metric: str, matrix: ConfusionMatrix, praise: str, more: Mapping[str, Any] | None = None
) -> Number:
    """Calculate `metric` for `matrix`. `more` adds mistakes that only this question invites."""
    idea, right = _idea(metric), getattr(matrix, metric)
    own = by_id(more or {})
    # With some counts, a wrong formula gives the right value, or none.
    known = {
        id: mistake
        for id, mistake in mistakes_with(metric, matrix).items()
        if id not in own and math.isfinite(mistake.value) and not math.isclose(mistake.value, right)
    }
    is_share = metric in SHARES or metric in ("f1", "balanced_accuracy")
    return Number(right, praise, idea, own | known, "share" if is_share else "amount")


def write_it(metric: str, praise: str) -> Function:
    """Write `metric` as a function of the four counts."""
    idea, cases = _idea(metric), [dict(zip(CELLS, counts, strict=True)) for counts in UNEVEN]

    def value(id: str | None, **counts: Any) -> float:
        matrix = ConfusionMatrix(**counts)
        return float(mistakes_with(metric, matrix)[id].value if id else getattr(matrix, metric))

    known = mistakes_with(metric, ConfusionMatrix(tp=1, fp=1, fn=1, tn=1))
    formulas = {id: mistake._replace(value=partial(value, id)) for id, mistake in known.items()}
    finite = [case for case in cases if math.isfinite(value(None, **case))]
    return Function(partial(value, None), finite, praise, idea, formulas)


def _idea(metric: str) -> str:
    if metric not in IDEAS:
        problem = _("There is no metric {metric!r}. Choose from: {choices}.")
        raise ValueError(problem.format(metric=metric, choices=", ".join(IDEAS)))
    return IDEAS[metric]
