"""How far a measured value may be from the truth: Wilson for shares, DeLong or Newcombe for AUC."""

import math
import warnings
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from .checks import Flags, Floats, checked_number
from .language import _

Interval = tuple[float, float]


def wilson(part: int, whole: int, level: float) -> Interval:
    """Every true share from which `part` out of `whole` is within z standard errors."""
    z = _standard_errors(level)
    if whole == 0:
        return math.nan, math.nan
    centre = (part + z**2 / 2) / (whole + z**2)
    reach = z * math.sqrt(part * (whole - part) / whole + z**2 / 4) / (whole + z**2)
    # The ends are exact, not a rounding error away from 0 or 1.
    return (centre - reach if part > 0 else 0.0), (centre + reach if part < whole else 1.0)


def newcombe(auc: float, positives: int, negatives: int, level: float) -> Interval:
    """Wilson's idea for an AUC, with Hanley and McNeil's variance (Newcombe, 2006)."""
    z, mean_size = _standard_errors(level), (positives + negatives) / 2
    _require_cases(positives, negatives, 1)

    def is_believable(truth: float) -> bool:
        shared = (mean_size - 1) * ((1 - truth) / (2 - truth) + truth / (1 + truth))
        variance = truth * (1 - truth) * (1 + shared) / (positives * negatives)
        return (auc - truth) ** 2 <= z**2 * variance

    def last_believable(beyond: float) -> float:
        within = auc
        for _halving in range(60):
            middle = (within + beyond) / 2
            within, beyond = (middle, beyond) if is_believable(middle) else (within, middle)
        return within

    return last_believable(0), last_believable(1)


def placements(y_true: Flags, y_score: Floats) -> tuple[Floats, Floats]:
    """For each positive, then each negative: the share of its pairs that the positive wins."""

    def share_below(scores: Floats, others: Floats) -> Floats:
        others = np.sort(others)
        below, not_above = others.searchsorted(scores), others.searchsorted(scores, "right")
        return (below + not_above) / (2 * len(others))  # a tie counts as half

    positives, negatives = y_score[y_true], y_score[~y_true]
    _require_cases(len(positives), len(negatives), 2)
    return share_below(positives, negatives), 1 - share_below(negatives, positives)


def delong(auc: float, positives: Floats, negatives: Floats, level: float) -> Interval:
    """The bell-curve interval around an AUC, from the spread of the cases' placements."""
    error = _delong_error(positives, negatives)
    if error == 0:
        problem = _(
            "The AUC is {auc:g} because the classes never overlap, or every score is the same. "
            "DeLong's interval would have no width, which is meaningless, not certain. Use "
            'method="newcombe", or test on more cases.'
        )
        raise ValueError(problem.format(auc=auc))
    if delong_is_too_narrow(auc, len(positives), len(negatives)):
        problem = _(
            "Too few cases to trust DeLong's interval at this AUC: {positives} positive and "
            '{negatives} negative. It is often too narrow here. Use method="newcombe".'
        )
        sizes = {"positives": len(positives), "negatives": len(negatives)}
        warnings.warn(problem.format(**sizes), stacklevel=3)
    return _around(auc, error, level, lowest=0)


def delong_is_too_narrow(auc: float, positives: int, negatives: int) -> bool:
    """DeLong learns from the misplaced cases, and the better the model, the fewer there are.

    docs/benchmarks.md has the simulation behind both limits.
    """
    smaller = min(positives, negatives)
    return smaller < 30 or smaller * min(auc, 1 - auc) < 5


class AucComparison(NamedTuple):
    difference: float
    interval: Interval
    p_value: float


def paired_delong(
    a: tuple[Floats, Floats], b: tuple[Floats, Floats], aucs: tuple[float, float], level: float
) -> AucComparison:
    """The difference of two AUCs, from two models' placements of the same cases."""
    error, difference = _delong_error(a[0] - b[0], a[1] - b[1]), aucs[0] - aucs[1]
    if error == 0 and (difference != 0 or aucs[0] in (0, 1)):
        problem = _(
            "With AUCs of {a:g} and {b:g} and no variation from case to case, an interval for "
            "their difference is meaningless. Test on more cases."
        )
        raise ValueError(problem.format(a=aucs[0], b=aucs[1]))
    if min(map(len, a)) < 10:  # a difference is more symmetric than one AUC, and needs fewer
        problem = _(
            "Too few cases to trust the comparison: {positives} positive and {negatives} "
            "negative. With under 10 of a class, its interval may be too narrow."
        )
        warnings.warn(problem.format(positives=len(a[0]), negatives=len(a[1])), stacklevel=3)
    p_value = math.erfc(abs(difference) / error / math.sqrt(2)) if error else 1.0
    return AucComparison(difference, _around(difference, error, level, lowest=-1), p_value)


def _delong_error(positives: Floats, negatives: Floats) -> float:
    variance = positives.var(ddof=1) / len(positives) + negatives.var(ddof=1) / len(negatives)
    return math.sqrt(variance) if variance > 1e-30 else 0.0  # anything less is rounding error


def _around(value: float, error: float, level: float, lowest: float) -> Interval:
    reach = _standard_errors(level) * error
    return max(value - reach, float(lowest)), min(value + reach, 1.0)


def _require_cases(positives: int, negatives: int, fewest: int) -> None:
    if min(positives, negatives) < fewest:
        problem = _(
            "Too few cases for an AUC interval: {positives} positive and {negatives} negative. "
            "It needs at least {fewest} of each."
        )
        raise ValueError(problem.format(positives=positives, negatives=negatives, fewest=fewest))


def _standard_errors(level: float) -> float:
    if not 0 < checked_number(level, "level") < 1:
        problem = _("level must lie between 0 and 1, such as 0.95 for 95%, not {level}.")
        raise ValueError(problem.format(level=level))
    return NormalDist().inv_cdf((1 + level) / 2)
