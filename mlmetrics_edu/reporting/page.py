"""A report, laid out as a page."""

from typing import TYPE_CHECKING, Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import BboxTransformTo, ScaledTranslation

from ..language import _
from ..language.wording import OUTCOMES
from ..plots.curves import PRECISION_RECALL, ROC, draw_point, plot_on
from ..plots.matrix import plot_confusion_matrix
from ..plots.still import Picture
from ..plots.style import FAINT, GREY, blank, write

if TYPE_CHECKING:
    from . import Report

WIDTH = 10  # inches, like every length here


def draw_page(report: "Report") -> Figure:
    figure = Picture(figsize=(WIDTH, 10), facecolor="white", label=repr(report))
    blank(page := figure.add_axes((0, 0, 1, 1)))
    from_top = figure.dpi_scale_trans + ScaledTranslation(0, 1, BboxTransformTo(figure.bbox))

    def note(
        left: float, down: float, words: str, scale: float, room: float, **style: Any
    ) -> float:
        """Write a paragraph, and give the place for the next."""
        text = write(page, left, -down, words, scale, room / WIDTH, 4, ha="left", va="top",
                     transform=from_top, **style)  # fmt: skip
        return down + 0.09 + 0.235 * scale * (text.get_text().count("\n") + 1)

    top = note(0.3, 0.25, report.title, 1.2, 9.4, weight="bold") if report.title else 0.25
    for i, words in enumerate(report.about):
        top = note(0.3, top, words, 0.95, 9.4, weight="normal" if i or report.title else "bold")
    for words in report.warnings:
        top = note(0.3, top, words, 0.88, 9.4, color=OUTCOMES["fn"].ink)
    foot = top + (8.2 if report.compared else 7.6)
    edge = _(
        "The dot is the threshold. The left edge of the precision-recall curve rests on very few "
        "alarms, so a single false one makes it fall sharply."
    )
    height = note(
        0.3, note(0.3, foot, edge, 0.8, 9.4, color=GREY), report.method, 0.8, 9.4, color=GREY
    )
    figure.set_figheight(height := height + 0.15)

    def place(left: float, down: float, width: float, tall: float) -> Axes:
        bottom = height - top - down - tall
        return figure.add_axes((left / WIDTH, bottom / height, width / WIDTH, tall / height))

    plot_confusion_matrix(report.matrix, place(0.25, 0.15, 3.5, 2.9))
    _draw_table(place(4, 0.1, 5.7, 3.1), report.rows)
    for left, plane in ((1.2, ROC), (5.9, PRECISION_RECALL)):
        ax = plot_on(plane, report.compared or report.scores, None, place(left, 3.75, 3.1, 3.1))
        draw_point(ax, plane)(report.matrix)
    return figure


def _draw_table(ax: Axes, rows: list[tuple[str, ...]]) -> None:
    blank(ax)
    step = 1 / len(rows)
    for i, row in enumerate(rows):
        ax.axhline(1 - (i + 1) * step, color=GREY if i == 0 else FAINT, linewidth=0.8)
        for x, words in zip((0, 0.43, 0.735, 1), row, strict=True):
            weight = "bold" if i and x == 0.43 else "normal"
            write(
                ax, x, 1 - (i + 0.5) * step, words, 0.84, ha="right" if x else "left", weight=weight
            )
