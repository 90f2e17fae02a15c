"""The one slider mechanism: Python records every frame, and the browser only shows them."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import traitlets
from matplotlib.figure import Figure

from ..checks import checked_number
from ..language import _
from ..plots.still import Bundle, still
from ..plots.style import Mover
from .portable import Portable
from .recording import Grip, record

# Jupyter keeps every widget for good, and a figure takes megabytes. So only these keep theirs.
_recent: deque["Knob"] = deque()
KEPT_FIGURES = 20


class Knob(Portable):
    """A slider over `positions`, for a figure from `panels`.

    `move(position)` updates some artists and returns them: the same ones every time. `label`
    names a position beside the slider, and `describe` says what is shown, for screen readers.
    Each of the `grips` is a handle with which to drag the picture itself.
    """

    value = traitlets.Any(help="The position shown. A number snaps to the nearest one.")
    # The index travels rather than the value, because JSON has no infinity.
    _index = traitlets.Int().tag(sync=True)

    def __init__(
        self,
        figure: Figure,
        positions: Sequence[Any],
        move: Mover[Any],
        *,
        value: object,
        name: str,
        label: Callable[[Any], str],
        describe: Callable[[Any], str],
        grips: Sequence[Grip] = (),
    ) -> None:
        self.figure, self.positions = figure, tuple(positions)
        self._move, self._describe = move, describe
        self._still: Bundle | None = None
        labels, index = [label(position) for position in positions], self.positions.index(value)
        film = record(figure, positions, move, grips) | {
            "name": name,
            "labels": labels,
            "labelWidth": max(len(text) * (1 if text.isascii() else 2) for text in labels),
            "descriptions": [describe(position) for position in positions],
        }
        move(value)
        note = _("This is a still picture. Run this cell to get the slider.")
        super().__init__("knob", film, note, value=value, _index=index)
        _recent.append(self)
        if len(_recent) > KEPT_FIGURES:
            oldest = _recent.popleft()
            oldest._still = oldest._still or oldest.picture()
            del oldest.figure, oldest._move, oldest._describe

    @traitlets.validate("value")
    def _snap(self, proposal: Any) -> object:
        wanted = proposal["value"]
        if wanted in self.positions:
            return self.positions[self.positions.index(wanted)]
        if any(isinstance(position, str) for position in self.positions):
            problem = _("Choose from {choices}, not {value!r}.")
            choices = ", ".join(map(str, self.positions))
            raise ValueError(problem.format(choices=choices, value=wanted))
        wanted = checked_number(wanted, "value")
        if math.isinf(self.positions[-1]) and wanted > self.positions[-2]:
            return self.positions[-1]  # it stands for everything above the last finite position
        wanted = min(max(wanted, min(self.positions)), max(self.positions))
        return min(self.positions, key=lambda position: abs(position - wanted))

    @traitlets.observe("value")
    def _follow_value(self, change: Any) -> None:
        self._index = self.positions.index(self.value)

    @traitlets.observe("_index")
    def _follow_slider(self, change: Any) -> None:
        self.value = self.positions[self._index]

    def picture(self) -> Bundle:
        if self._still is None or self in _recent:
            self._move(self.value)
            self._still = still(self.figure, self._describe(self.value))
        return self._still
