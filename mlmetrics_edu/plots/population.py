"""A whole population as dots, in which a metric lights up the cases that it counts."""

import math

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..confusion import ConfusionMatrix
from ..formulas import CELLS, SHARES, share_key
from ..language import _, sentences
from ..language.wording import MATRIX_ROWS, OUTCOMES, metric_title, percent
from .lettering import as_typed
from .matrix import describe_matrix, draw_names, require_matrix
from .style import GREY, INK, SMALL, Mover, axes, blank, span, write

FEW_DOTS = 80  # an outcome with no more than these has rows of ten, to count by eye
MOST_DOTS = 1000


def plot_population(
    matrix: ConfusionMatrix, metric: str | None = None, ax: Axes | None = None
) -> Axes:
    """The cases as dots. A `metric` frames its denominator and fills in its numerator."""
    require_matrix(matrix)
    metric = None if metric is None else share_key(metric)
    ax = axes(ax, (5.6, 4.5), sentences(describe_matrix(matrix), _value(matrix, metric)))
    draw_population(ax, matrix)(metric)
    return ax


def draw_population(ax: Axes, matrix: ConfusionMatrix) -> Mover[str | None]:
    blank(ax)
    counts = [getattr(matrix, cell) for cell in CELLS]
    per_dot = _cases_per_dot(counts)
    key = _("one dot is {count:,}")
    if any(count % per_dot for count in counts):
        key = _("one dot is about {count:,}")
    left, bottom, width, height = 0.22, 0.075, 0.39, 0.365
    write(ax, left + width, 0.03, key.format(count=per_dot), SMALL, color=GREY)
    title = write(ax, left + width, 0.965, weight="bold")
    draw_names(ax, left, bottom, bottom + 2 * height)(matrix)
    blocks, size = {}, min(span(ax, width) / 17, ax.bbox.height * 72 / ax.figure.dpi / 38)
    for i in (0, 1):
        for j, cell in enumerate(MATRIX_ROWS[i]):
            x, y, count = left + j * width, bottom + (1 - i) * height, getattr(matrix, cell)
            write(ax, x + width / 2, y + height - 0.045, f"{cell.upper()} {count:,}", SMALL,
                  color=OUTCOMES[cell].ink, weight="bold")  # fmt: skip
            shrink = math.sqrt(FEW_DOTS / max(count / per_dot, FEW_DOTS))
            across, down = math.ceil(10 / shrink), math.ceil(8 / shrink)
            # Even a handful of cases gets a dot, so that no outcome looks empty when it isn't.
            row, column = np.divmod(np.arange(max(round(count / per_dot), count > 0)), across)
            (dots,) = ax.plot(
                x + width * (column + 1) / (across + 1),
                y + height - 0.105 - row * (height - 0.11) / down,
                "o", markersize=size * shrink, markeredgewidth=max(1.3 * shrink, 0.7),
            )  # fmt: skip
            box = Rectangle((x + 0.005, y + 0.005), width - 0.01, height - 0.01, fill=False)
            blocks[cell] = dots, ax.add_patch(box)

    def move(metric: str | None) -> list[Artist]:
        part, whole = SHARES[metric] if metric else (CELLS, CELLS)
        title.set_text(_value(matrix, metric))
        for cell, (dots, box) in blocks.items():
            colour = OUTCOMES[cell].colour if cell in whole else "#e6e6e6"
            hollow = cell in whole and cell not in part
            dots.set(markeredgecolor=colour, markerfacecolor="white" if hollow else colour)
            framed = metric is not None and cell in whole
            box.set(edgecolor=INK if framed else "#e6e6e6", linewidth=2 if framed else 1)
        return [as_typed(title), *(artist for block in blocks.values() for artist in block)]

    return move


def _value(matrix: ConfusionMatrix, metric: str | None) -> str:
    return f"{metric_title(metric)}: {percent(getattr(matrix, metric))}" if metric else ""


def _cases_per_dot(counts: list[int]) -> int:
    """A round number that gives few dots, unless that would exaggerate a small count."""
    rounds = [step * 10**power for power in range(len(str(max(counts)))) for step in (1, 2, 5)]
    fitting: list[int] = [size for size in rounds if max(counts) / size <= MOST_DOTS]
    exact = [size for size in fitting if not any(count % size for count in counts)]
    few = [size for size in exact if max(counts) / size <= FEW_DOTS]
    return few[0] if few else max(exact, default=fitting[0])
