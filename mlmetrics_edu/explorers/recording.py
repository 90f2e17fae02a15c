"""Record a figure's moving artists as SVG, once for every position of a slider."""

import io
import re
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from itertools import accumulate
from typing import Any, Literal, NamedTuple

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.text import Text

from ..plots.still import Picture
from ..plots.style import Mover

HEIGHT = 260  # points, as are these: a panel's width, then its left, bottom, right and top margins
PANELS = {
    "plot": (345, 50, 40, 22, 26),
    "bare": (340, 5, 5, 5, 5),
    "cases": (345, 2, 40, 12, 26),
    "small cases": (248, 0, 40, 12, 26),
    "costs": (320, 68, 40, 12, 44),
    "plane": (262, 48, 40, 16, 26),
    "small plane": (225, 49, 46, 7, 34),
    "matrix": (242, 2, 4, 2, 4),
    "wide matrix": (290, 14, 4, 14, 4),
    "classes": (350, 5, 5, 28, 5),
    "scope": (260, 2, 2, 2, 2),
    "formulas": (195, 2, 4, 2, 4),
}
DEFINITIONS = re.compile(r"<defs>(.*?)</defs>", re.DOTALL)
CLUTTER = re.compile(r'(?<=<g) id="[^"]*"|\n\s*(?=<)')
PATHS, SURPLUS_DIGITS = re.compile(r'<path d="[^"]*'), re.compile(r"(?<=\.\d)\d+")
IDS = re.compile(r'(?<= id=")|(?<=href="#)|(?<=url\(#)')


class Grip(NamedTuple):
    """A handle in `ax`, at `place(position)` in data units. It is dragged `along` x, y or both."""

    ax: Axes
    place: Callable[[Any], tuple[float, float]]
    along: Literal["x", "y", "xy"] = "x"


def panels(*kinds: str) -> tuple[Figure, list[Axes]]:
    """A figure of columns with one Axes each; a "plot" has room for ticks and labels.

    In a narrow window the first column gets a row of its own, so nothing may cross between them.
    """
    *lefts, total = accumulate((PANELS[kind][0] for kind in kinds), initial=0)
    figure = Picture(figsize=(total / 72, HEIGHT / 72), dpi=72, facecolor="white")
    for start, kind in zip(lefts, kinds, strict=True):
        width, left, bottom, right, top = PANELS[kind]
        across, up = width - left - right, HEIGHT - bottom - top
        box = (start + left) / total, bottom / HEIGHT, across / total, up / HEIGHT
        figure.add_axes(box).set_gid(kind)
    return figure, figure.axes


def record(
    figure: Figure, positions: Sequence[Any], move: Mover[Any], grips: Sequence[Grip] = ()
) -> dict[str, Any]:
    """Each panel's still background, and which piece of SVG each artist shows in each frame."""
    width, height = figure.get_size_inches() * 72
    renderer = RendererSVG(width, height, buffer := io.StringIO())
    definitions: list[str] = []
    pieces: dict[str, int] = {}
    showing: dict[Artist, int] = {}

    def written(draw: Callable[[], object]) -> str:
        start = buffer.tell()
        draw()
        buffer.seek(start)
        svg = IDS.sub("mm-own-", buffer.read())
        # A marker's shape is defined where it is first used, but every frame needs it.
        definitions.extend(DEFINITIONS.findall(svg))
        svg = CLUTTER.sub("", DEFINITIONS.sub("", svg))
        return PATHS.sub(lambda path: SURPLUS_DIGITS.sub("", path[0]), svg)

    def piece_of(artist: Artist) -> int:
        if artist.stale or artist not in showing:
            svg = _by_hand(artist, height)
            svg = written(lambda: artist.draw(renderer)) if svg is None else svg
            artist.stale, showing[artist] = False, pieces.setdefault(svg, len(pieces))
        return showing[artist]

    moving = sorted(move(positions[0]), key=lambda artist: artist.get_zorder())
    for artist in moving:
        artist.set_animated(True)  # leaves it out of its Axes' own drawing
    members = [{ax, *ax.child_axes} for ax in figure.axes]
    by_panel = [[artist for artist in moving if artist.axes in group] for group in members]
    frames, places = [], []
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "same every time"}):
        # Drawing the backgrounds first also settles each Axes' shape and limits.
        backgrounds = [written(partial(ax.draw, renderer)) for ax in figure.axes]
        for position in positions:
            move(position)
            frames.append([piece_of(artist) for artists in by_panel for artist in artists])
            places.append([grip.ax.transData.transform(grip.place(position)) for grip in grips])
        written(renderer.finalize)  # the clipping paths
    for artist in moving:
        artist.set_animated(False)

    widths = [PANELS.get(ax.get_gid() or "", [width / len(members)])[0] for ax in figure.axes]
    columns = zip(
        accumulate(widths, initial=0), widths, backgrounds, map(len, by_panel), strict=False
    )
    keys = "left", "width", "background", "artists"
    return {
        "height": height,
        "definitions": "".join(definitions),
        "panels": [dict(zip(keys, column, strict=True)) for column in columns],
        "pieces": list(pieces),
        "frames": frames,
        "grips": [
            {
                "panel": figure.axes.index(grip.ax),
                "along": grip.along,
                "turn": {"x": 0, "y": 90, "xy": -45}[grip.along],
                "places": [[round(at[i][0], 1), round(height - at[i][1], 1)] for at in places],
            }
            for i, grip in enumerate(grips)
        ],
    }


def _by_hand(artist: Artist, height: float) -> str | None:
    """The SVG of plain text or a plain polygon, which matplotlib is ten times slower to write."""
    if not artist.get_visible():
        return ""
    if type(artist) is Polygon and not artist.get_linewidth():
        corners = artist.get_transform().transform(artist.get_xy()).tolist()
        path = " ".join([f"{x:.1f},{height - y:.1f}" for x, y in corners])
        return f'<polygon points="{path}" fill="{to_hex(artist.get_facecolor(), True)}"/>'
    if type(artist) is not Text or artist.get_rotation() or artist.get_bbox_patch():
        return None
    x, y = artist.get_transform().transform(artist.get_unitless_position())
    lines, size = artist.get_text().split("\n"), float(artist.get_fontsize())
    extra = 1.2 * (len(lines) - 1)
    drops = {"baseline": -extra, "bottom": -0.22 - extra, "top": 0.76}  # to the first baseline
    y = height - y + size * drops.get(artist.get_verticalalignment(), 0.35 - extra / 2)
    anchor = {"left": "start", "center": "middle", "right": "end"}[artist.get_horizontalalignment()]
    style = f'font-size="{size:.1f}" font-weight="{artist.get_fontweight()}" text-anchor="{anchor}"'
    return "".join(
        f'<text x="{x:.1f}" y="{y + 1.2 * size * i:.1f}" {style} '
        f'fill="{to_hex(artist.get_color())}">{escape(line)}</text>'
        for i, line in enumerate(lines)
        if line
    )
