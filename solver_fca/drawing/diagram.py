"""Draw a context's concepts."""

import os
from dataclasses import dataclass
from pathlib import PurePath
from typing import Unpack

from solver_fca.contexts import AnyContext, dyadic
from solver_fca.core.arguments import public
from solver_fca.core.spelling import encoded
from solver_fca.drawing.dot import dot
from solver_fca.drawing.page import page
from solver_fca.drawing.poset import Edge, select
from solver_fca.drawing.scene import Scene
from solver_fca.drawing.svg import svg
from solver_fca.drawing.tikz import tikz
from solver_fca.errors import InputError
from solver_fca.formats.files import writing
from solver_fca.lattice.selection import Selecting
from solver_fca.runtime import extras
from solver_fca.runtime.budget import split_limits
from solver_fca.stability.result import StabilityTable
from solver_fca.stability.selection import Chosen, Listed

_WRITTEN = {"svg": svg, "dot": dot, "html": page, "tex": tikz}
_PLOTTED = "png", "pdf"


@dataclass(frozen=True, repr=False)
class Diagram:
    """A line diagram, which a notebook displays."""

    scene: Scene

    @property
    def concepts(self) -> StabilityTable:
        """Those shown, most stable first."""
        return self.scene.poset.table

    @property
    def edges(self) -> list[Edge]:
        """Pairs of rows of `concepts`, the upper first."""
        return self.scene.poset.edges

    @public
    def render(self, kind: str) -> bytes:
        """The content of an "svg", "dot", "html", "tex", "png" or "pdf" file."""
        if _checked(kind, kind) in _WRITTEN:
            return encoded(_WRITTEN[kind](self.scene))
        from solver_fca.drawing.plot import plot

        return plot(self.scene, kind)

    @public
    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the kind of file that the suffix names."""
        with writing(path) as file:
            file.write(self.render(kind_of(path)))

    def __repr__(self) -> str:
        return f"<Diagram. {self.scene.heading}>"

    def _repr_svg_(self) -> str:
        return svg(self.scene)


@public
def draw(
    context: AnyContext,
    path: str | os.PathLike[str] | None = None,
    top: int | None = None,
    *,
    plain: bool = False,
    min_log_stability: float | None = None,
    attributes: Chosen = None,
    objects: Chosen = None,
    concepts: Listed | None = None,
    **options: Unpack[Selecting],
) -> Diagram:
    """The line diagram of the lattice, or of the 30 most stable concepts if it has over 150.

    Args:
        path: Also save it there, as .svg, .dot, .html, .tex, .png or .pdf.
        top: Only this many of the most stable concepts, in the order that the lattice gives them.
        plain: The textbook diagram, with no colour, legend or caption.
        min_log_stability, attributes, objects, concepts, options: Only the concepts that
            `concept_stability` would select.

    >>> from solver_fca import Context
    >>> draw(Context.from_rows({"owl": "fw", "bat": "fm", "cow": "m"}))
    <Diagram. Concept lattice: 6 concepts, 7 edges>
    """
    if path is not None:
        kind_of(path)  # a wrong suffix should not wait for the work
    budget, selection = split_limits(options)
    selection |= {
        "min_log_stability": min_log_stability,
        "attributes": attributes,
        "objects": objects,
        "concepts": concepts,
    }
    diagram = Diagram(
        Scene.of(select(dyadic(context, "a line diagram"), top, selection, budget), plain, budget)
    )
    if path is not None:
        diagram.save(path)
    return diagram


def kind_of(path: str | os.PathLike[str]) -> str:
    """The kind of picture that a file's suffix asks for, if it can be made here."""
    return _checked(PurePath(path).suffix[1:].lower(), os.fspath(path))


def _checked(kind: str, name: str) -> str:
    if kind in _PLOTTED:
        extras.require("matplotlib")
    elif kind not in _WRITTEN:
        suffixes = ", ".join(f".{known}" for known in (*_WRITTEN, *_PLOTTED))
        raise InputError(f"{name}: a picture's name must end in one of {suffixes}")
    return kind
