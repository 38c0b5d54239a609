"""What a reader must be told to read the picture rightly."""

from solver_fca.drawing.poset import LARGEST_WHOLE, Poset


def heading(poset: Poset) -> str:
    count = len(poset.table)
    if poset.is_whole:
        return (
            f"Concept lattice: {_counted(count, 'concept')}, {_counted(len(poset.edges), 'edge')}"
        )
    return "The most stable concept" if count == 1 else f"The {count} most stable concepts"


def caption(poset: Poset, is_logarithmic: bool, is_shortened: bool) -> str:
    objects, attributes = poset.table.concepts.context.shape
    outcomes = [row.outcome for row in poset.table]
    bounded = sum(row.generators is None for row in poset.table)
    last = [row.fraction for row in poset.table[-2:]]
    ends_tied = len(last) == 2 and last[0] is not None and last[0] == last[1]
    sentences = {
        f"The context has {_counted(objects, 'object')} and "
        f"{_counted(attributes, 'attribute')}.": True,
        f"Its lattice has over {LARGEST_WHOLE} concepts, too many to read.": poset.is_too_large,
        "Labels are reduced: each attribute (above a node) and each object (below, in italics) is "
        "written once. A concept has the attributes at it and on all paths up from it, and the "
        "objects at it and on all paths down, so a node may have no label.": poset.is_whole,
        "This is only part of the lattice: an edge joins a concept to a subconcept with no shown "
        "concept between them. Labels are reduced: a concept has the attributes written above it "
        "and on all paths up from it, and n is its number of objects.": not poset.is_whole,
        "Ties go to the larger extent, then to the first intent.": not poset.is_whole and ends_tied,
        "Long labels are shortened where “…” stands.": is_shortened,
        "Every stability here rounds to 1, so colour shows log-stability.": is_logarithmic,
        f"Stability is bounded, not exact, for {_counted(bounded, 'concept')}.": bounded > 0,
        "Some bounds overlap, so the ranking is not certain.": "tied" in outcomes,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
