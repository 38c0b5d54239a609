"""The scene as PNG or PDF, through matplotlib."""

import io
import math
import warnings
from typing import Any

from matplotlib import font_manager, style
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Rectangle
from matplotlib.text import Text as PlotText
from matplotlib.transforms import Affine2D

from solver_fca.drawing.layout import RADIUS
from solver_fca.drawing.scene import EDGE_COLOUR, INK, Box, Disc, Line, Scene, Shape, Text

_POINTS_PER_INCH = 72
_DPI = 200
_MOST_PIXELS = 30_000_000
_LONGEST_SIDE = 30_000  # pixels
_FONT = "DejaVu Sans"
_NO_FONT = "No installed font has some of the letters; SVG and HTML keep them."


def plot(scene: Scene, kind: str) -> bytes:
    letters = {char for node in scene.nodes for line in node.above + node.below for char in line}
    families, is_covered = _fonts(letters)
    width, height, panels = scene.sheet("" if is_covered else _NO_FONT)
    inches = width / _POINTS_PER_INCH, height / _POINTS_PER_INCH
    dpi = min(_DPI, math.sqrt(_MOST_PIXELS / math.prod(inches)), _LONGEST_SIDE / max(inches))
    # Publishers refuse Type 3 fonts, and a user's own settings could send names through TeX.
    settings: Any = ["default", {"font.family": families, "pdf.fonttype": 42}]
    with style.context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure(figsize=inches)
        to_inches = Affine2D().translate(0, -height).scale(1, -1).scale(1 / _POINTS_PER_INCH)
        for x, y, zoom, shapes in panels:
            place = Affine2D().scale(zoom).translate(x, y) + to_inches + figure.dpi_scale_trans
            for shape in shapes:
                figure.add_artist(_artist(shape, zoom, transform=place, zorder=1))
        output = io.BytesIO()
        undated = {"CreationDate": None} if kind == "pdf" else {}
        figure.savefig(output, format=kind, dpi=dpi, metadata={"Title": scene.heading, **undated})
    return output.getvalue()


def _artist(shape: Shape, zoom: float, **common: Any) -> Any:
    match shape:
        case Line(points):
            xs, ys = zip(*points, strict=True)
            return Line2D(xs, ys, color=EDGE_COLOUR, linewidth=1, **common)
        case Disc(x, y, fill):
            return Circle((x, y), RADIUS, facecolor=fill, edgecolor=INK, linewidth=1, **common)
        case Box(x, y, width, height, fill, opacity):
            return Rectangle(
                (x, y), width, height, facecolor=(fill, opacity), linewidth=0, **common
            )
        case Text(x, y, text):
            return PlotText(
                x,
                y,
                text,
                color=INK,
                size=shape.size * zoom,
                horizontalalignment="center" if shape.is_centred else "left",
                style="italic" if shape.is_italic else "normal",
                weight="bold" if shape.is_bold else "normal",
                parse_math=False,
                **common,
            )


def _fonts(letters: set[str]) -> tuple[list[str], bool]:
    """The usual font and others for the letters that it lacks; and whether they have them all."""
    families: list[str] = []
    missing = set(map(ord, letters))
    installed = {
        font.name
        for font in font_manager.fontManager.ttflist
        if (font.weight, font.style, font.stretch) == (400, "normal", "normal")
        and not font.name.startswith("Last Resort")  # which has only placeholders
    }
    for family in [_FONT, *sorted(installed)]:
        path = font_manager.findfont(font_manager.FontProperties(family=[family]))
        found = missing & font_manager.get_font(path).get_charmap().keys()
        if found or not families:
            families.append(family)
        if not (missing := missing - found):
            break
    return families, not missing
