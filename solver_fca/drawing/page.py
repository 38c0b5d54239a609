"""The scene as one HTML page that needs nothing else."""

import json
import math
from base64 import b64encode
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np

from solver_fca.core.axis import Axis
from solver_fca.core.sets import Indices
from solver_fca.core.thresholds import as_intervals
from solver_fca.drawing import tikz
from solver_fca.drawing.layout import RADIUS
from solver_fca.drawing.scene import EDGE_COLOUR, INK, LEGEND_HEIGHT, LEGEND_WIDTH, Scene
from solver_fca.drawing.svg import FONT, elements
from solver_fca.integers import to_decimal
from solver_fca.stability.result import ConceptStability

_DIGITS = 10**6
_SCRIPTS = "model", "picture", "view", "table", "details", "export", "main"


def page(scene: Scene) -> str:
    assets = files(__package__) / "assets"
    return Template((assets / "page.html").read_text("utf-8")).substitute(
        style=(assets / "page.css").read_text("utf-8"),
        script="\n".join((assets / f"{part}.js").read_text("utf-8") for part in _SCRIPTS),
        heading=escape(scene.heading),
        caption=escape(scene.caption),
        font=FONT,
        legend=elements([] if scene.is_plain else scene.legend()),
        legend_box=f"-40 0 {LEGEND_WIDTH + 90:g} {LEGEND_HEIGHT:g}",
        # With no "<" left, no name can end the script element.
        data=json.dumps(_data(scene), separators=(",", ":")).replace("<", "\\u003c"),
    )


def _data(scene: Scene) -> dict[str, Any]:
    table = scene.poset.table
    context = table.concepts.context
    return {
        "radius": RADIUS,
        "ink": INK,
        "edgeColour": EDGE_COLOUR,
        "tikz": {
            "opening": tikz.OPENING,
            "closing": tikz.CLOSING,
            "escapes": tikz.ESCAPES,
            "unit": tikz.POINTS_PER_CENTIMETRE,
        },
        "bends": [path[1:-1] for path in scene.layout.paths],
        "areObjectsNumbered": context.objects == Axis.numbered(len(context.objects)),
        "isLogarithmic": scene.scale.is_logarithmic,
        "objects": list(context.objects),
        "edges": scene.poset.edges,
        "concepts": [
            _figures(row)
            | {
                "intent": [*as_intervals(row.intent, context.attributes.thresholds)],
                "attributes": row.intent,
                "x": node.centre[0],
                "y": node.centre[1],
                "fill": node.fill,
                "labels": [
                    {"lines": lines, "shift": shift}
                    for lines, shift in zip((node.above, node.below), node.shifts, strict=True)
                ],
                "extent": _packed(extent, len(context.objects)),
            }
            for row, extent, node in zip(table, table.concepts.extents, scene.nodes, strict=True)
        ],
    }


def _figures(row: ConceptStability) -> dict[str, Any]:
    """Numbers to compare, and text to show, which never passes a rounded value off as 0 or 1."""
    is_one = math.isinf(row.log_stability)
    if row.log_stability_bounds:
        low, high = row.log_stability_bounds
        ends = np.floor(low * _DIGITS) / _DIGITS, np.ceil(high * _DIGITS) / _DIGITS
        log_text = "{:.6f} to {:.6f}".format(*ends)
        least, most = (1 - 2.0**-end for end in ends)
        text = f"{math.floor(least * _DIGITS) / _DIGITS} to {math.ceil(most * _DIGITS) / _DIGITS}"
    else:
        log_text = "∞" if is_one else f"{row.log_stability:.6f}"
        least, text = row.stability, f"{row.stability:.6g}"
    return {
        "support": row.support,
        "generators": None if row.generators is None else to_decimal(row.generators),
        "stability": row.stability,
        "log": None if is_one else row.log_stability,
        "stabilityText": ">0.999999" if least > 0.999999 and not is_one else text,
        "logText": log_text,
    }


def _packed(extent: Indices, objects: int) -> str:
    """A bit for each object, the first being the highest of its byte."""
    bits = np.zeros(objects, np.bool_)
    bits[extent] = True
    return b64encode(np.packbits(bits).tobytes()).decode()
