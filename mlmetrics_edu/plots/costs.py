"""The total price of the errors at every threshold."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import offset_copy

from ..language import N_, _, sentences
from ..scores import Scores, require_scores
from .lettering import as_typed
from .style import GREY, MODEL_COLOURS, SMALL, Mover, axes, em, frame, marker_style, refit, write
from .thresholds import brief, score_range


def plot_costs(scores: Scores, *, fp_cost: float, fn_cost: float, ax: Axes | None = None) -> Axes:
    """Total cost against the threshold, with the cheapest threshold marked."""
    require_scores(scores)
    alt = sentences(_("Total cost against the threshold."), cheapest(scores, fp_cost, fn_cost))
    ax = axes(ax, (6.6, 4.1), alt)
    draw_costs(ax, scores)((fp_cost, fn_cost))
    return ax


def cheapest(scores: Scores, fp_cost: float, fn_cost: float) -> str:
    best = scores.cheapest_threshold(fp_cost=fp_cost, fn_cost=fn_cost)
    cost = scores.at(best).cost(fp_cost=fp_cost, fn_cost=fn_cost)
    words = _("cheapest: {cost:,.10g} at {a}")
    if np.isinf(best):
        words = _("cheapest: {cost:,.10g}, no alarms")
    return words.format(cost=cost, a=brief(scores, best, float(np.ptp(score_range(scores)))))


def draw_costs(ax: Axes, scores: Scores) -> Mover[tuple[float, float]]:
    """The scale follows the prices, so that having no model is always halfway up."""
    low, high = score_range(scores)
    margin = (high - low) * 0.04
    frame(ax, _("threshold"), _("total cost"))
    ax.set(xlim=(low - margin, high + margin), yticks=[])
    ax.locator_params(axis="x", nbins=4, steps=[1, 2, 2.5, 5, 10])
    ax.xaxis.set_major_formatter("{x:.10g}")
    ax.yaxis.labelpad = 3.3 * em(ax)
    ax.plot([0, 1], [0.5, 0.5], ":", color=GREY, linewidth=1.5, transform=ax.transAxes)
    (line,) = ax.plot([], [], color=MODEL_COLOURS[0], linewidth=em(ax) / 6, drawstyle="steps-pre")
    (dot,) = ax.plot([], [], "o", **marker_style(ax), clip_on=False)
    # The ticks change with the prices, so they are artists like any other.
    beside = ax.get_yaxis_transform()
    (ticks,) = ax.plot([], [], color=GREY, ls="", marker=0, transform=beside, clip_on=False)
    numbers = [write(ax, -0.025, 0, "", SMALL, ha="right", transform=beside) for _tick in range(6)]
    above = offset_copy(ax.transAxes, ax.get_figure(root=True), y=1.25 * em(ax), units="points")
    title = write(ax, 0.47, 1.04, va="baseline", weight="bold", transform=above)
    baseline = write(ax, 0.47, 1.04, "", SMALL, va="baseline", color=GREY)
    steps = {t: scores.at(t) for t in np.linspace(low - margin, high + margin, 120).tolist()}

    def move(prices: tuple[float, float]) -> list[Artist]:
        fp_cost, fn_cost = prices
        best = scores.cheapest_threshold(fp_cost=fp_cost, fn_cost=fn_cost)
        shown_at = min(best, high + margin)
        matrices = sorted((steps | {shown_at: scores.at(best)}).items())
        costs = {t: matrix.cost(fp_cost=fp_cost, fn_cost=fn_cost) for t, matrix in matrices}
        scale, rule = _without_a_model(scores, fp_cost, fn_cost)
        ax.set_ylim(0, 2 * scale)
        line.set_data(list(costs), list(costs.values()))
        dot.set_data([shown_at], [costs[shown_at]])
        heights = [y for y in MaxNLocator(4).tick_values(0, 2 * scale) if y <= 2 * scale]
        ticks.set_data([0] * len(heights), heights)
        for i, number in enumerate(numbers):
            number.set(
                text=f"{heights[i]:,.5g}" if heights[i:] else "", y=heights[i % len(heights)]
            )
        refit(ax, title, cheapest(scores, fp_cost, fn_cost), 1.05)
        baseline.set_text(_(rule).format(cost=scale))
        return [line, dot, ticks, *numbers, title, as_typed(baseline)]

    return move


def _without_a_model(scores: Scores, fp_cost: float, fn_cost: float) -> tuple[float, str]:
    """The cheaper of flagging everyone and no one. A cost of 0 is no use as a scale."""
    rules = [
        (scores.at(threshold).cost(fp_cost=fp_cost, fn_cost=fn_cost), rule)
        for threshold, rule in (
            (-np.inf, N_("dotted: flag everyone, {cost:,.10g}")),
            (np.inf, N_("dotted: flag no one, {cost:,.10g}")),
        )
    ]
    return min((rule for rule in rules if rule[0] > 0), default=(1, ""))
