"""A confusion matrix with more than two classes, and its averages."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .checks import checked_count, label_columns, listing, look_like_scores, require_paired
from .confusion import ConfusionMatrix
from .formulas import CELLS, kappa, metric_key
from .language import _
from .language.wording import shown, table_html

MOST_CLASSES = 100


class MulticlassMatrix:
    """`counts[i, j]` cases of the class `classes[i]` were called `classes[j]`."""

    def __init__(self, counts: ArrayLike, classes: Sequence[Any]) -> None:
        self.classes, cells = list(classes), np.asarray(counts, dtype=object)
        size = len(set(self.classes))
        if cells.shape != (size, size) or size != len(self.classes) or not cells.any():
            raise ValueError(_("Give one row and one column of counts for each different class."))
        self.counts = np.array([[checked_count(n, "counts", 0, 1e9) for n in row] for row in cells])
        self.counts.flags.writeable = False

    @classmethod
    def from_labels(cls, y_true: ArrayLike, y_pred: ArrayLike) -> Self:
        """Count the cases. The classes are all those in either column, sorted."""
        arrays, found = label_columns({"y_true": y_true, "y_pred": y_pred})
        require_paired(y_true=y_true, y_pred=y_pred)
        look_like_ids = len(found) > max(20, len(arrays["y_true"]) / 2)
        if len(found) > MOST_CLASSES or look_like_ids or look_like_scores(found):
            problem = _(
                "There are {count:,} different labels: {labels}. They look like ids or scores. "
                "Give each case's actual and predicted class, with at most {most} classes."
            )
            details = {"count": len(found), "labels": listing(found), "most": MOST_CLASSES}
            raise ValueError(problem.format(**details))
        classes = sorted(found, key=lambda label: (isinstance(label, str), label))
        place = {label: i for i, label in enumerate(classes)}
        rows, columns = ([place[label] for label in array.tolist()] for array in arrays.values())
        counts = np.zeros((len(classes), len(classes)), dtype=int)
        np.add.at(counts, (rows, columns), 1)
        return cls(counts, classes)

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    @property
    def kappa(self) -> float:
        """Agreement between the calls and the truth, beyond what chance would give."""
        shares = self.counts / self.counts.sum()
        return kappa(self.accuracy, shares.sum(axis=1) @ shares.sum(axis=0))

    def one_vs_rest(self, positive: object) -> ConfusionMatrix:
        """The four counts with this class as the positive one, and all the others as negative."""
        if positive not in self.classes:
            problem = _("There is no class {name!r}. Choose from {labels}.")
            raise ValueError(problem.format(name=positive, labels=listing(self.classes)))
        i = self.classes.index(positive)
        tp = self.counts[i, i]
        fn, fp = self.counts[i, :].sum() - tp, self.counts[:, i].sum() - tp
        tn = self.counts.sum() - tp - fn - fp
        names = {
            "positive_name": str(positive),
            "negative_name": _("not {name}").format(name=shown(positive)),
        }
        return ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn, **names)

    def average(self, metric: str, how: str = "macro") -> float:
        """One "precision", "recall" or "f1" for all classes: "macro", "micro" or "weighted"."""
        metric, how = metric_key(metric), metric_key(how)
        if metric not in ("precision", "recall", "f1") or how not in ("macro", "micro", "weighted"):
            raise ValueError(
                _('Give "precision", "recall" or "f1", and then "macro", "micro" or "weighted".')
            )
        matrices = [self.one_vs_rest(name) for name in self.classes]
        if how == "micro":
            pooled: dict[str, Any] = {c: sum(getattr(m, c) for m in matrices) for c in CELLS}
            return float(getattr(ConfusionMatrix(**pooled), metric))
        values = np.array([getattr(matrix, metric) for matrix in matrices])
        if how == "macro":
            return float(values.mean())
        sizes = self.counts.sum(axis=1)
        return float(np.average(values[sizes > 0], weights=sizes[sizes > 0]))

    def __repr__(self) -> str:
        return f"MulticlassMatrix({self.counts.tolist()}, {self.classes})"

    def _repr_html_(self) -> str:
        rows = [[f'<td style="text-align:center">{n:,}</td>' for n in row] for row in self.counts]
        return table_html(self.classes, rows)
