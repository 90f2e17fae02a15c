"""The one sorted table of counts behind every curve and threshold."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .checks import Flags, Floats, Ints
from .confusion import Counts


@dataclass(frozen=True)
class Sweep(Counts[Floats]):
    """The counts at every threshold that matters: +inf, then each distinct score downwards."""

    thresholds: Floats
    tp: Ints
    fp: Ints

    @classmethod
    def count(cls, y_true: Flags, y_score: Floats) -> "Sweep":
        everyone, positives = np.sort(y_score), np.sort(y_score[y_true])
        # In sorted order, a threshold flags its score's first appearance and all that follows.
        first = np.flatnonzero(np.append(True, everyone[1:] != everyone[:-1]))
        distinct = everyone[first]
        tp = len(positives) - np.searchsorted(positives, distinct)
        fp = len(everyone) - first - tp
        del everyone, first  # at ten million cases each is 80 MB
        thresholds = np.append(np.inf, distinct[::-1])
        thresholds.flags.writeable = False
        return cls(thresholds, np.append(0, tp[::-1]), np.append(0, fp[::-1]))

    @property
    def fn(self) -> Ints:
        return np.asarray(self.tp[-1] - self.tp)

    @property
    def tn(self) -> Ints:
        return np.asarray(self.fp[-1] - self.fp)

    def only(self, rows: Ints | Flags) -> "Sweep":
        """Some of the rows. They must include the last, which holds the totals."""
        return Sweep(self.thresholds[rows], self.tp[rows], self.fp[rows])

    @cached_property
    def corners(self) -> "Sweep":
        """Fewer rows, with the cheapest for any prices among them: a dent is never cheapest."""
        sweep = self
        for _ in range(10):  # each pass drops about half; going on would gain nothing
            up, across = np.diff(sweep.tp), np.diff(sweep.fp)
            bulges = up[:-1] * across[1:] > up[1:] * across[:-1]
            sweep = sweep.only(np.concatenate([[True], bulges, [True]]))
        return sweep

    def outline(self, steps: int = 300) -> "Sweep":
        """Enough of the rows to draw either curve, too close together for the rest to be missed."""
        last = len(self.tp) - 1
        if last <= 6 * steps:
            return self
        even = [
            np.searchsorted(n, np.linspace(0, n[-1], steps, dtype=int)) for n in (self.tp, self.fp)
        ]
        early = np.geomspace(1, last, steps, dtype=int)  # where precision jumps about
        rows = np.concatenate([*even, early, [last]])
        # With the row before each, the long jump of a large tie stays where it is.
        return self.only(np.union1d(rows, np.maximum(rows - 1, 0)))
