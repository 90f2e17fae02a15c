"""The confusion matrix of many classes."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Polygon

from ..language import _
from ..language.wording import MATRIX_ROWS, OUTCOMES, percent, shown
from ..multiclass import MulticlassMatrix
from .lettering import width_of
from .style import GREY, MODEL_COLOURS, SMALL, Mover, axes, em, span, write

MOST_DRAWN = 20


def plot_classes(many: MulticlassMatrix, ax: Axes | None) -> Axes:
    """Each cell is shaded by its share of its row, so a small class shows as well as a large."""
    require_drawable(many)
    side = min(9, 3.2 + 0.3 * len(many.classes))
    alt = _("A confusion matrix of {count} classes, with an accuracy of {accuracy}. Rows: {rows}.")
    rows = "; ".join(
        f"{shown(n)} {row}" for n, row in zip(many.classes, many.counts.tolist(), strict=True)
    )
    alt = alt.format(count=len(many.classes), accuracy=percent(many.accuracy), rows=rows)
    ax = axes(ax, (1.25 * side, 0.85 * side), alt)
    draw_classes(ax, many)(None)
    return ax


def require_drawable(many: MulticlassMatrix) -> None:
    if not isinstance(many, MulticlassMatrix) or len(many.classes) > MOST_DRAWN:
        problem = _(
            "This needs a MulticlassMatrix of at most {most} classes. For more, use .counts."
        )
        raise ValueError(problem.format(most=MOST_DRAWN))


def draw_classes(ax: Axes, many: MulticlassMatrix) -> Mover[int | None]:
    """Given the place of one class, each cell takes the colour of its outcome for that class."""
    size, names = len(many.classes), list(map(shown, many.classes))
    left = 0.26 if max(map(len, names)) > 2 else 0.13
    top = 2.9 * em(ax) / (ax.bbox.height * 72 / ax.figure.dpi)
    ax.set(xlim=(-size * left / (1 - left), size), ylim=(size, -size * top / (1 - top)))
    ax.set_axis_off()
    width = (1 - left) / size
    data: dict[str, Any] = {"transform": ax.transData}
    write(ax, (1 + left) / 2, 1 - top * 0.25, _("said"), color=GREY)
    write(ax, 0, 1 - top * 0.7, _("actually"), SMALL, color=GREY, ha="left")
    for i, name in enumerate(names):
        write(ax, i + 0.5, -size * top * 0.35, name, SMALL, width * 0.95, **data)
        write(ax, -0.02 * size, i + 0.5, name, SMALL, left - 0.03, ha="right", **data)
    shares = many.counts / np.maximum(many.counts.sum(axis=1, keepdims=True), 1)
    cells: dict[tuple[int, int], Polygon] = {}
    texts = []
    for (i, j), count in np.ndenumerate(many.counts):
        corners = np.array([(0.03, 0.03), (0.97, 0.03), (0.97, 0.97), (0.03, 0.97)]) + (j, i)
        ax.add_artist(cells.setdefault((i, j), Polygon(corners, linewidth=0)))
        style: dict[str, Any] = (
            {"weight": "bold" if i == j else "normal"} if count else {"color": GREY}
        )
        texts.append(
            write(ax, j + 0.5, i + 0.5, f"{count:,}", 1.2 if size < 6 else SMALL, **data, **style)
        )
    widest = max(width_of(text, text.get_text()) for text in texts)
    for text in texts:
        text.set_fontsize(float(text.get_fontsize()) * min(1, span(ax, width * 0.88) / widest))

    def move(chosen: int | None) -> list[Artist]:
        for (i, j), cell in cells.items():
            depth = 0.04 + 0.45 * shares[i, j] ** 0.6
            colour = tuple(1 - depth * (1 - np.array(to_rgb(MODEL_COLOURS[0]))))
            outcome = OUTCOMES[MATRIX_ROWS[i != chosen][j != chosen]]
            cell.set_facecolor(colour if chosen is None else outcome.tint)
        return [*cells.values(), *texts]

    return move
