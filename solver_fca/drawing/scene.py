"""A picture as plain shapes, which every output draws in its own way."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from solver_fca.drawing.caption import caption, heading
from solver_fca.drawing.colours import Scale, colour
from solver_fca.drawing.labels import ELLIPSIS, label, text_width, wrapped
from solver_fca.drawing.layout import RADIUS, Layout, Point, Room, lay_out
from solver_fca.drawing.placement import Rectangle, label_shifts, widened
from solver_fca.drawing.poset import Poset
from solver_fca.drawing.straight import MOST_NODES, lay_out_straight
from solver_fca.runtime.budget import Budget

INK, EDGE_COLOUR, PAPER = "#1c2128", "#737c87", "#ffffff"
MARGIN = 20.0
LEGEND_WIDTH, LEGEND_HEIGHT = 240.0, 48.0

_ATTRIBUTE_BOX = "#dfe7f2"
_LABEL_OPACITY = 0.72  # so that an edge can be followed behind a label
_SIZE, _LINE = 11.0, 13.5
_LABEL_GAP = RADIUS + 3
_LEAST_WIDTH = 520.0
_SWATCHES = 60


class Text(NamedTuple):
    """One line, whose baseline starts at (x, y), or is centred there."""

    x: float
    y: float
    text: str
    size: float = _SIZE
    is_centred: bool = True
    is_italic: bool = False
    is_bold: bool = False


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    opacity: float = 1


class Disc(NamedTuple):
    x: float
    y: float
    fill: str


class Line(NamedTuple):
    points: list[Point]


Shape = Text | Box | Disc | Line


class Node(NamedTuple):
    centre: Point
    fill: str
    above: list[str]
    below: list[str]
    shifts: tuple[float, float] = (0, 0)  # of the two labels, sideways

    def rectangles(self) -> list[Rectangle]:
        x, y = self.centre
        tops = y - _LABEL_GAP - _height(self.above), y + _LABEL_GAP
        return [
            Rectangle(
                x + shift - _width(lines) / 2,
                top,
                x + shift + _width(lines) / 2,
                top + _height(lines),
            )
            for lines, shift, top in zip((self.above, self.below), self.shifts, tops, strict=True)
        ]

    def shapes(self) -> Iterator[Shape]:
        upper, lower = self.rectangles()
        yield from _label(self.above, upper, is_lower=False)
        yield from _label(self.below, lower, is_lower=True)
        yield Disc(*self.centre, self.fill)


class Panel(NamedTuple):
    """Shapes with their own origin and unit, placed on the sheet."""

    x: float
    y: float
    zoom: float
    shapes: list[Shape]


class Sheet(NamedTuple):
    width: float
    height: float
    panels: list[Panel]


@dataclass(frozen=True)
class Scene:
    """Nodes are in the order of the poset's rows, and the layout's paths in that of its edges."""

    poset: Poset
    layout: Layout
    nodes: list[Node]
    scale: Scale
    heading: str
    caption: str
    is_plain: bool

    @classmethod
    def of(cls, poset: Poset, is_plain: bool, budget: Budget) -> "Scene":
        context = poset.table.concepts.context
        above = [label(context.attributes.labels(own)) for own in poset.own_attributes()]
        if poset.is_whole:
            below = [label(context.objects.names(own)) for own in poset.own_objects()]
        else:
            below = [[f"n = {support:,}"] for support in poset.table.support.tolist()]
        rooms = [
            Room(_width(upper + lower), _LABEL_GAP + _height(upper), _LABEL_GAP + _height(lower))
            for upper, lower in zip(above, below, strict=True)
        ]
        straight = (
            lay_out_straight(rooms, poset.edges, budget) if len(rooms) <= MOST_NODES else None
        )
        layout, scale = straight or lay_out(rooms, poset.edges, budget), Scale.of(poset.table)
        fills = [PAPER if is_plain else colour(share) for share in scale.shares]
        labels = [
            one
            for node in map(Node, layout.centres, fills, above, below)
            for one in node.rectangles()
        ]
        shifts = label_shifts(labels, layout)
        layout = widened(layout, labels, shifts)
        nodes = list(
            map(
                Node,
                layout.centres,
                fills,
                above,
                below,
                zip(shifts[::2], shifts[1::2], strict=True),
            )
        )
        is_shortened = any(ELLIPSIS in line for lines in above + below for line in lines)
        words = caption(poset, scale.is_logarithmic, is_shortened)
        return cls(poset, layout, nodes, scale, heading(poset), "" if is_plain else words, is_plain)

    def legend(self) -> list[Shape]:
        step = LEGEND_WIDTH / _SWATCHES
        # Each swatch runs on under the next, so that no seam shows.
        swatches = [
            Box(at * step, 18, LEGEND_WIDTH - at * step, 10, colour(at / (_SWATCHES - 1)))
            for at in range(_SWATCHES)
        ]
        ticks = self.scale.ticks.items()
        return [
            Text(LEGEND_WIDTH / 2, 11, self.scale.title),
            *swatches,
            *(Box(share * (LEGEND_WIDTH - 1), 28, 1, 3, INK) for share, _ in ticks),
            *(Text(share * LEGEND_WIDTH, 42, text, _SIZE - 1) for share, text in ticks),
        ]

    def sheet(self, note: str = "") -> Sheet:
        """The diagram above its legend and caption, which grow with it to stay legible."""
        diagram: list[Shape] = [Line(path) for path in self.layout.paths]
        diagram += [shape for node in self.nodes for shape in node.shapes()]
        if self.is_plain:
            return Sheet(
                self.layout.width + 2 * MARGIN,
                self.layout.height + 2 * MARGIN,
                [Panel(MARGIN, MARGIN, 1, diagram)],
            )
        inner = max(self.layout.width, _LEAST_WIDTH, 1.15 * text_width(self.heading, 12))
        zoom = max(1, inner / 900)
        lines = wrapped(f"{self.caption} {note}".strip(), inner / zoom, _SIZE)
        words: list[Shape] = [Text(0, 12, self.heading, 12, is_centred=False, is_bold=True)]
        words += [Text(0, 30 + 15 * at, line, is_centred=False) for at, line in enumerate(lines)]
        legend_top = MARGIN + self.layout.height + 16 * zoom
        words_top = legend_top + (LEGEND_HEIGHT + 8) * zoom
        panels = [
            Panel(MARGIN + (inner - self.layout.width) / 2, MARGIN, 1, diagram),
            Panel(MARGIN + (inner - LEGEND_WIDTH * zoom) / 2, legend_top, zoom, self.legend()),
            Panel(MARGIN, words_top, zoom, words),
        ]
        return Sheet(inner + 2 * MARGIN, words_top + (20 + 15 * len(lines)) * zoom + MARGIN, panels)


def _width(lines: list[str]) -> float:
    return max((text_width(line, _SIZE) + 6 for line in lines), default=0)


def _height(lines: list[str]) -> float:
    return _LINE * len(lines) + 2 if lines else 0


def _label(lines: list[str], place: Rectangle, is_lower: bool) -> Iterator[Shape]:
    left, top, right, bottom = place
    if lines:
        yield Box(
            left,
            top,
            right - left,
            bottom - top,
            PAPER if is_lower else _ATTRIBUTE_BOX,
            _LABEL_OPACITY,
        )
    for at, line in enumerate(lines):
        yield Text((left + right) / 2, top + _SIZE + 0.5 + at * _LINE, line, is_italic=is_lower)
