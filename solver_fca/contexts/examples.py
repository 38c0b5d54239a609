"""Contexts that come with the package, to try things on."""

from collections.abc import Callable
from dataclasses import replace

from solver_fca.contexts.context import Context
from solver_fca.contexts.graphs import adjacency
from solver_fca.core.arguments import public
from solver_fca.core.axis import Axis
from solver_fca.errors import InputError

# W. W. Zachary, "An information flow model for conflict and fission in small groups", Journal of
# Anthropological Research 33 (1977). Each member's friends with a higher number.
_KARATE_FRIENDS = {
    0: [1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 17, 19, 21, 31],
    1: [2, 3, 7, 13, 17, 19, 21, 30],
    2: [3, 7, 8, 9, 13, 27, 28, 32],
    3: [7, 12, 13],
    4: [6, 10],
    5: [6, 10, 16],
    6: [16],
    8: [30, 32, 33],
    9: [33],
    13: [33],
    14: [32, 33],
    15: [32, 33],
    18: [32, 33],
    19: [33],
    20: [32, 33],
    22: [32, 33],
    23: [25, 27, 29, 32, 33],
    24: [25, 27, 31],
    25: [31],
    26: [29, 33],
    27: [33],
    28: [31, 33],
    29: [32, 33],
    30: [32, 33],
    31: [32, 33],
    32: [33],
}


def _karate() -> Context:
    edges = [(member, friend) for member, friends in _KARATE_FRIENDS.items() for friend in friends]
    members = Axis(range(34))
    return Context(members, members, adjacency(34, *zip(*edges, strict=True)))


# B. Ganter and R. Wille, Formal Concept Analysis: Mathematical Foundations (1999), figure 1.1,
# after a Hungarian educational film. A digit is a position among the traits.
_TRAITS = (
    *("needs water", "lives in water", "lives on land", "needs chlorophyll", "two seed leaves"),
    *("one seed leaf", "can move", "has limbs", "suckles its young"),
)
_BEINGS = {"Leech": "016", "Bream": "0167", "Frog": "01267", "Dog": "02678"}
_BEINGS |= {"Spike-weed": "0135", "Reed": "01235", "Bean": "0234", "Maize": "0235"}


def _living_beings() -> Context:
    rows = {being: [_TRAITS[int(at)] for at in traits] for being, traits in _BEINGS.items()}
    return Context.from_rows(rows, _TRAITS)


def _davis() -> Context:
    """A. Davis, B. Gardner and M. Gardner, Deep South (1941), as networkx carries it."""
    import networkx

    return Context.from_graph(networkx.davis_southern_women_graph())


EXAMPLES: dict[str, Callable[[], Context]] = {
    "karate": _karate,
    "living-beings": _living_beings,
    "davis": _davis,
}


@public
def example(name: str) -> Context:
    """A built-in context.

    Args:
        name: "living-beings", Ganter and Wille's eight animals and plants; "karate", friendships in
            Zachary's club; or "davis", the events that Davis and the Gardners saw women attend.

    >>> example("karate")
    <Context: 34 objects, 34 attributes, 190 crosses>
    """
    if name not in EXAMPLES:
        raise InputError(f"there is no example named {name!r}; the choices: {', '.join(EXAMPLES)}")
    return replace(EXAMPLES[name](), origin={"source": name, "read as": "built-in example"})
