"""Measured shares, each with its interval."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ..confusion import ConfusionMatrix
from ..formulas import share_key
from ..language import _
from ..language.wording import metric_title, percent, shown
from .matrix import require_matrix
from .style import MODEL_COLOURS, Mover, axes, em, frame, write

# A row's height in the Axes, the measured value, and the interval's two ends.
Row = tuple[float, float, float, float]


def plot_intervals(
    matrices: Mapping[str, ConfusionMatrix], metric: str, ax: Axes | None = None
) -> Axes:
    """One metric with its 95% interval, for each of several named matrices."""
    metric = share_key(metric)
    if not isinstance(matrices, Mapping) or not matrices:
        raise ValueError(_('Give the matrices by name, as {"a name": matrix, ...}.'))
    for matrix in matrices.values():
        require_matrix(matrix)
    label = _("{metric}, with its 95% interval").format(metric=metric_title(metric))
    rows = [
        (1 - (i + 0.5) / len(matrices), getattr(matrix, metric), *matrix.interval(metric))
        for i, matrix in enumerate(matrices.values())
    ]
    each = [
        "{}: {} ({}–{})".format(shown(name), *map(percent, row[1:]))
        for name, row in zip(matrices, rows, strict=True)
    ]
    ax = axes(ax, (7, 1.1 + 0.55 * len(matrices)), "; ".join([label, *each]))
    share_axis(ax, label)
    ax.set_xticks([0, 0.25, 0.5, 0.75, 1])
    for name, row in zip(matrices, rows, strict=True):
        write(ax, -0.02, row[0], shown(name), 1, 0.35, 2, ha="right")
    draw_intervals(ax)(rows)
    return ax


def share_axis(ax: Axes, label: str) -> None:
    frame(ax, label)
    ax.set(xlim=(-0.02, 1.02), ylim=(0, 1), yticks=[], xticks=[0, 0.5, 1])
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.spines["left"].set_visible(False)
    ax.grid(axis="x", color="#eeeeee")


def draw_intervals(
    ax: Axes, colour: str = MODEL_COLOURS[0], marker: str = "o", scale: float = 0.7
) -> Mover[Sequence[Row]]:
    size = scale * em(ax)
    (bars,) = ax.plot([], [], color=colour, linewidth=size / 3, solid_capstyle="butt")
    (dots,) = ax.plot([], [], marker, color=colour, markersize=size)

    def move(rows: Sequence[Row]) -> list[Artist]:
        y, value, low, high = np.reshape(rows, (-1, 4)).T
        gap = np.full_like(y, np.nan)  # lifts the pen between bars
        bars.set_data(np.column_stack([low, high, gap]).ravel(), np.repeat(y, 3))
        dots.set_data(value, y)
        return [bars, dots]

    return move
