"""What a reader must be told to read the picture rightly."""

from pathlib import PurePath

from solver_fca.drawing.labels import spelled
from solver_fca.drawing.poset import LARGEST_WHOLE, Poset


def heading(poset: Poset) -> str:
    count = len(poset.table)
    source = PurePath(poset.table.concepts.context.origin.get("source", "")).name
    of = f" of {spelled(source)}" if source else ""
    if poset.is_whole:
        edges = _counted(len(poset.edges), "edge")
        return f"Concept lattice{of}: {_counted(count, 'concept')}, {edges}"
    if not poset.is_top:
        return f"{_counted(count, 'selected concept')}{of}"
    of += " among those selected" * poset.is_selected
    return f"The most stable concept{of}" if count == 1 else f"The {count} most stable concepts{of}"


def caption(poset: Poset, is_logarithmic: bool, is_shortened: bool) -> str:
    objects, attributes = poset.table.concepts.context.shape
    outcomes = [row.outcome for row in poset.table]
    bounded = sum(row.generators is None for row in poset.table)
    last = [row.fraction for row in poset.table[-2:]]
    ends_tied = len(last) == 2 and last[0] is not None and last[0] == last[1]
    sentences = {
        f"The context has {_counted(objects, 'object')} and "
        f"{_counted(attributes, 'attribute')}.": True,
        f"There are over {LARGEST_WHOLE} concepts, too many to read.": poset.is_too_large,
        "Labels are reduced: each attribute (above a node) and each object (below, in italics) is "
        "written once. A concept has the attributes at it and on all paths up from it, and the "
        "objects at it and on all paths down, so a node may have no label.": poset.is_whole,
        "This is only part of the lattice: an edge joins a concept to a subconcept with no shown "
        "concept between them. Labels are reduced: a concept has the attributes written above it "
        "and on all paths up from it, and n is its number of objects.": not poset.is_whole,
        "Ties go to the larger extent, then to the first intent.": poset.is_top and ends_tied,
        "Long labels are shortened where “…” stands.": is_shortened,
        "Most stabilities here are near 1, so colour shows log-stability.": is_logarithmic,
        f"Stability is bounded, not exact, for {_counted(bounded, 'concept')}.": bounded > 0,
        "Some bounds overlap, so the ranking is not certain.": "tied" in outcomes,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
