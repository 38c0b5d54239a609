"""The scene for Graphviz. `dot` lays it out anew, and `neato -n` keeps the positions."""

from solver_fca.drawing.colours import colour
from solver_fca.drawing.labels import wrapped
from solver_fca.drawing.scene import EDGE_COLOUR, INK, PAPER, Scene

# Graphviz reads entities in any label, and braces, bars and angles in a record's.
_ESCAPES = str.maketrans({"&": "&amp;"} | {char: f"\\{char}" for char in '\\"{}|<>'})
# Records are larger than the discs for which the positions were found.
_SPREAD = 1.4


def dot(scene: Scene) -> str:
    words = [scene.heading, *wrapped(scene.caption, max(scene.layout.width, 520), 11)] * (
        not scene.is_plain
    )
    lines = [
        f'graph [label="{_text(words)}", fontname="Helvetica", fontsize=11]',
        'node [shape=Mrecord, style=filled, fontname="Helvetica", fontsize=11, width=0.3]',
        f'edge [dir=none, color="{EDGE_COLOUR}"]',
    ]
    for at, (node, share) in enumerate(zip(scene.nodes, scene.scale.shares, strict=True)):
        x, y = node.centre
        label = f"{{{_text(node.above)}|{_text(node.below)}}}"
        lines.append(
            _node(f"c{at}", label, None if scene.is_plain else share, x, scene.layout.height - y)
        )
    lines += [f"c{upper} -> c{lower}" for upper, lower in scene.poset.edges]
    keys = [
        _node(f"key{at}", _text([text]), share, 60 * at, -40)
        for at, (share, text) in enumerate(scene.scale.ticks.items())
    ]
    if not scene.is_plain:
        lines += ["subgraph cluster_legend {", f'  label="{scene.scale.title}"']
        lines += [*(f"  {key}" for key in keys), "}"]
    return "digraph concepts {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _node(name: str, label: str, share: float | None, x: float, y: float) -> str:
    fill = PAPER if share is None else colour(share)
    colours = f'fillcolor="{fill}", fontcolor="{PAPER if (share or 0) > 0.5 else INK}"'
    return f'{name} [label="{label}", {colours}, pos="{x * _SPREAD:.0f},{y * _SPREAD:.0f}"]'


def _text(lines: list[str]) -> str:
    return "\\n".join(line.translate(_ESCAPES) for line in lines)
