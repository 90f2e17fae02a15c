"""One page about one model: its matrix, metrics, curves, and the cautions that apply."""

import csv
import io
import os
import warnings
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..intervals import delong_is_too_narrow
from ..language import _, sentences
from ..language.wording import decimal, metric_title, percent, shown, threshold_text
from ..plots.still import Bundle, still
from ..plots.thresholds import opening_threshold, shortened
from ..scores import Scores, compare_auc, require_scores
from .cautions import cautions
from .page import draw_page

FORMATS = ("pdf", "png", "svg", "jpg", "jpeg", "csv")


class Report:
    """Shows itself in a notebook. `rows` is its table, and `warnings` its cautions, as text.

    `compared` names this model and a second one, scored on the same cases.
    """

    def __init__(
        self,
        scores: Scores,
        threshold: float | None,
        prices: dict[str, float],
        title: str | None = None,
        compared: dict[str, Scores] | None = None,
    ) -> None:
        self.scores, self.title, self.compared = scores, shown(title or ""), compared or {}
        given = threshold
        if threshold is None:
            threshold = scores.cheapest_threshold(**prices) if prices else opening_threshold(scores)
        self.matrix, self.threshold = scores.at(threshold), float(threshold)
        interval, self.method = _auc_interval(scores)
        self.rows = _rows(scores, threshold, prices, interval)
        self.warnings = cautions(scores, threshold, given is not None, bool(prices))
        self.about = [_cases(scores), _setting(scores, threshold, given is not None, prices)]
        if compared:
            self.about.append(_comparison(compared))

    @cached_property
    def figure(self) -> Figure:
        return draw_page(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page as a .pdf, .png, .svg or .jpg file, or its table as a .csv file."""
        target = Path(path)
        if (kind := target.suffix.lower()[1:]) not in FORMATS:
            problem = _("End the name in .pdf, .png, .svg, .jpg or .csv, not {name!r}.")
            raise ValueError(problem.format(name=target.name))
        if not target.parent.is_dir():
            problem = _("There is no folder {folder!r}. Create it first.")
            raise ValueError(problem.format(folder=str(target.parent)))
        target.write_bytes(self.contents(kind))

    def contents(self, kind: str) -> bytes:
        if kind == "csv":
            csv.writer(text := io.StringIO()).writerows(self.rows)
            return text.getvalue().encode("utf-8-sig")  # or Excel takes it for another encoding
        about = {"Title": self.title, "Subject": self.about[1]} if kind == "pdf" else None
        self._page().savefig(file := io.BytesIO(), format=kind, dpi=200, metadata=about)
        return file.getvalue()

    def __repr__(self) -> str:
        table = ["{:<18} {:>9}  {:<18} {:>9}".format(*row) for row in self.rows]
        return "\n".join(
            filter(None, [self.title, *self.about, *table, self.method, *self.warnings])
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> Bundle:
        return still(self._page(), repr(self))

    def _page(self) -> Figure:
        # Jupyter keeps every result that it has shown, so a figure is kept only if asked for.
        return self.figure if "figure" in vars(self) else draw_page(self)


def report(
    scores: Scores,
    threshold: float | None = None,
    *,
    fp_cost: float | None = None,
    fn_cost: float | None = None,
    title: str | None = None,
) -> Report:
    """A one-page report at `threshold`. Given only the two costs, it takes the cheapest one."""
    require_scores(scores)
    if fp_cost is None and fn_cost is None:
        return Report(scores, threshold, {}, title)
    if fp_cost is None or fn_cost is None:
        raise ValueError(_("Give both fp_cost= and fn_cost=, or neither."))
    return Report(scores, threshold, {"fp_cost": fp_cost, "fn_cost": fn_cost}, title)


def _cases(scores: Scores) -> str:
    words = _(
        '{count:,} cases: {positives:,} "{yes}", the positive class, and {negatives:,} "{no}".'
    )
    names = {"yes": shown(scores.positive_name)[:40], "no": shown(scores.negative_name)[:40]}
    sizes = {"positives": scores.positives, "negatives": scores.negatives}
    return words.format(count=len(scores), **names, **sizes)


def _setting(scores: Scores, threshold: float, is_given: bool, prices: dict[str, float]) -> str:
    if is_given:
        words = _("The threshold is {a}, as given.")
    elif prices:
        words, threshold = _("The threshold is {a}, the cheapest."), shortened(scores, threshold)
    elif scores.y_score.min() >= 0 and scores.y_score.max() <= 1:
        words = _("The threshold is {a}, the usual one for probabilities, since none was given.")
    else:
        words = _("The threshold is {a}, the middle score, since none was given.")
    words = words.format(a=threshold_text(threshold))
    if not prices:
        return words
    costs = _(
        "A false alarm costs {fp_cost:g} and a miss {fn_cost:g}, so flagging everyone would cost "
        "{everyone:,.10g} and flagging no one {no_one:,.10g}."
    )
    everyone, no_one = (scores.at(end).cost(**prices) for end in (-np.inf, np.inf))
    return sentences(words, costs.format(everyone=everyone, no_one=no_one, **prices))


def _comparison(compared: dict[str, Scores]) -> str:
    (first, a), (second, b) = compared.items()
    with warnings.catch_warnings(record=True) as doubts:
        warnings.simplefilter("always")
        try:
            gap, (low, high), p_value = compare_auc(a, b)
        except ValueError as error:
            return str(error)
    words = _(
        'The AUC of "{a}" minus that of "{b}" is {gap:.3f}, with a 95% interval from {low:.3f} to '
        '{high:.3f} (DeLong\'s paired test, p = {p:.2g}). The matrix and the table are for "{a}".'
    ).format(a=shown(first)[:40], b=shown(second)[:40], gap=gap, low=low, high=high, p=p_value)
    return sentences(words, *(str(doubt.message) for doubt in doubts))


def _auc_interval(scores: Scores) -> tuple[str, str]:
    """The interval, and a sentence that names the methods."""
    if not scores.positives or not scores.negatives:
        return "", _("The intervals are Wilson's.")
    is_small = delong_is_too_narrow(scores.auc, scores.positives, scores.negatives)
    if is_small or len(scores.roc().thresholds) == 2:
        interval = scores.auc_interval(method="newcombe")
        method = _(
            "The intervals are Wilson's, and Newcombe's for the AUC, as the sample is small."
        )
    else:
        interval, method = (
            scores.auc_interval(),
            _("The intervals are Wilson's, and DeLong's for the AUC."),
        )
    return _("{} to {}").format(*map(decimal, interval)), method


def _rows(
    scores: Scores, threshold: float, prices: dict[str, float], auc_interval: str
) -> list[tuple[str, ...]]:
    model = scores.at(threshold)
    majority = scores.at(-np.inf if scores.positives > scores.negatives else np.inf)
    rows: list[tuple[str, ...]] = [("", _("model"), _("95% interval"), _("majority guess"))]
    for metric in ("accuracy", "precision", "recall", "specificity", "npv"):
        low, high = model.interval(metric)
        interval = "" if np.isnan(low) else _("{} to {}").format(percent(low), percent(high))
        value, baseline = (percent(getattr(matrix, metric)) for matrix in (model, majority))
        rows.append((metric_title(metric), value, interval, baseline))
    rows.append(("F1", decimal(model.f1), "", decimal(majority.f1)))
    guess = Scores(scores.y_true, np.zeros(len(scores)))  # one guess for everyone
    rows.append(("AUC", decimal(scores.auc), auc_interval, decimal(guess.auc)))
    precisions = decimal(scores.average_precision), "", decimal(guess.average_precision)
    rows.append((_("average precision"), *precisions))
    if prices:
        costs = [f"{matrix.cost(**prices):,.10g}" for matrix in (model, majority)]
        rows.append((_("total cost"), costs[0], "", costs[1]))
    return rows
