"""The scene as a LaTeX document with one TikZ picture, for a person to edit."""

import textwrap
from collections.abc import Iterator

from solver_fca.drawing.scene import Scene

POINTS_PER_CENTIMETRE = 40
ESCAPES = {
    **{char: f"\\{char}" for char in "#$%&_{}"},
    **{char: f"${char}$" for char in "<>|"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"[": "{[}", "*": "{*}", "-": "{-}", "`": r"\textasciigrave{}", '"': r"\textquotedbl{}"},
    **{"≤": r"$\le$", "≥": r"$\ge$", "…": r"\dots{}", "∞": r"$\infty$", "∅": r"$\emptyset$"},
}
OPENING = r"""% Compile this alone, or copy the picture into a paper that has \usepackage{tikz}.
% Names outside the Latin alphabet need LuaLaTeX or XeLaTeX, and a font that has their letters.
\documentclass[tikz, border=4pt]{standalone}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\fi
\begin{document}
\begin{tikzpicture}[
  concept/.style={circle, draw, minimum size=3.6mm, inner sep=0},
  names/.style={align=center, font=\scriptsize, inner sep=1pt,
    fill=white, fill opacity=0.7, text opacity=1},
  attributes/.style={names, above=2.5mm},
  objects/.style={names, below=2.5mm, font=\scriptsize\itshape},
]
"""
CLOSING = "\\end{tikzpicture}\n\\end{document}\n"


def tikz(scene: Scene) -> str:
    return OPENING + "".join(f"  {line}\n" for line in _statements(scene)) + CLOSING


def _statements(scene: Scene) -> Iterator[str]:
    yield from (f"% {line}" for line in textwrap.wrap(f"{scene.heading}. {scene.caption}", 96))
    yield "% Move a concept, and its edges and labels follow."
    for at, node in enumerate(scene.nodes):
        red, green, blue = bytes.fromhex(node.fill[1:])
        fill = "" if scene.is_plain else f", fill={{rgb,255:red,{red};green,{green};blue,{blue}}}"
        yield rf"\node[concept{fill}] (c{at}) at {_place(*node.centre)} {{}};"
    for (upper, lower), path in zip(scene.poset.edges, scene.layout.paths, strict=True):
        points = " -- ".join(
            [f"(c{upper})", *(_place(*bend) for bend in path[1:-1]), f"(c{lower})"]
        )
        yield rf"\draw[gray] {points};"
    for at, node in enumerate(scene.nodes):
        for style, lines, shift in zip(
            ("attributes", "objects"), (node.above, node.below), node.shifts, strict=True
        ):
            text = r"\\".join(line.translate(str.maketrans(ESCAPES)) for line in lines)
            aside = f", xshift={shift / POINTS_PER_CENTIMETRE:.2f}cm" * bool(shift)
            if lines:
                yield rf"\node[{style}{aside}] at (c{at}) {{{text}}};"


def _place(x: float, y: float) -> str:
    return f"({x / POINTS_PER_CENTIMETRE:.2f}, {-y / POINTS_PER_CENTIMETRE:.2f})"
