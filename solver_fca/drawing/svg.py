"""The scene as SVG, in which names are text."""

from collections.abc import Iterable
from html import escape

from solver_fca.drawing.layout import RADIUS
from solver_fca.drawing.scene import EDGE_COLOUR, INK, PAPER, Box, Disc, Line, Scene, Shape, Text

FONT = f'font-family="DejaVu Sans, Verdana, sans-serif" fill="{INK}"'


def svg(scene: Scene) -> str:
    width, height, panels = scene.sheet()
    groups = "".join(
        f'<g transform="translate({x:.1f} {y:.1f}) scale({zoom:.3f})">\n{elements(shapes)}</g>\n'
        for x, y, zoom, shapes in panels
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" {FONT}>\n'
        f"<title>{escape(scene.heading)}</title>\n"
        f'<rect width="100%" height="100%" fill="{PAPER}"/>\n{groups}</svg>\n'
    )


def elements(shapes: Iterable[Shape]) -> str:
    return "".join(f"{_element(shape)}\n" for shape in shapes)


def _element(shape: Shape) -> str:
    match shape:
        case Line(points):
            path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            return f'<polyline points="{path}" fill="none" stroke="{EDGE_COLOUR}"/>'
        case Disc(x, y, fill):
            return (
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{RADIUS:g}" fill="{fill}" stroke="{INK}"/>'
            )
        case Box(x, y, width, height, fill, opacity):
            size = f'width="{width:.1f}" height="{height:.1f}"'
            paint = f'fill="{fill}"' + f' opacity="{opacity:g}"' * (opacity < 1)
            return f'<rect x="{x:.1f}" y="{y:.1f}" {size} {paint}/>'
        case Text():
            style = (
                f'font-size="{shape.size:g}"'
                + ' text-anchor="middle"' * shape.is_centred
                + ' font-style="italic"' * shape.is_italic
                + ' font-weight="bold"' * shape.is_bold
            )
            return f'<text x="{shape.x:.1f}" y="{shape.y:.1f}" {style}>{escape(shape.text)}</text>'
