"""Count models on a pyeda binary decision diagram.

pyeda's operators have no cache and its `satisfy_count` counts paths, so the diagram is built node
by node and counted here. Variables are decided in order, with unit propagation, and assignments
that leave the same clauses unmet share a node (Huang and Darwiche, "Using DPLL for efficient OBDD
construction", 2004). Counted variables come first, and what lies below them only has to be
satisfiable, which is projection.
"""

from collections import defaultdict
from itertools import accumulate
from typing import Any

from pyeda.boolalg.bdd import BDDNODEONE, BDDNODEZERO, _bddnode, bddvar

from solver_fca.core.bitsets import bitset, everything
from solver_fca.encodings.formula import Formula

# The unmet clauses, and the later levels that they have forced to be true and to be false.
State = tuple[int, int, int]

# pyeda orders variables by their creation and never frees one, so all diagrams share these.
_variable_ids: list[int] = []


def variable_ids(count: int) -> list[int]:
    """pyeda's identifiers for the first `count` levels of a diagram."""
    while len(_variable_ids) < count:
        _variable_ids.append(bddvar("level", len(_variable_ids)).uniqid)
    return _variable_ids[:count]


def count(formula: Formula) -> int:
    twins = [formula.twins.get(variable, 1) for variable in formula.projection]
    level_of = {identifier: level for level, identifier in enumerate(variable_ids(len(twins)))}
    # A level that a path skips is free, and k twins are free in 2^k ways.
    bits_above = [0, *accumulate(twins)]
    counts = {BDDNODEZERO: 0, BDDNODEONE: 1}

    def from_level(level: int, node: Any) -> int:
        return counts[node] << (bits_above[level_of.get(node.root, -1)] - bits_above[level])

    root = diagram(formula)
    for node in _children_first(root):
        level = level_of[node.root]
        weight = (1 << twins[level]) - 1
        counts[node] = from_level(level + 1, node.lo) + weight * from_level(level + 1, node.hi)
    return from_level(0, root)


def diagram(formula: Formula) -> Any:
    """The root node of the reduced diagram over the counted variables, in their order."""
    counted = list(formula.projection)
    order = counted + sorted(set(range(1, formula.size + 1)).difference(counted))
    clauses = _Clauses(formula, order)
    states = {(everything(len(formula.clauses)), 0, 0): 0}
    transitions = []
    for level in range(len(order)):
        following: dict[State, int] = {}
        targets = (clauses.decide(state, level, value) for state in states for value in (0, 1))
        transitions.append([following.setdefault(t, len(following)) if t else -1 for t in targets])
        states = following

    identifiers = variable_ids(len(counted))
    nodes = [BDDNODEONE] * len(states)
    for level in reversed(range(len(order))):
        nodes.append(BDDNODEZERO)  # what -1 refers to
        below = [nodes[target] for target in transitions.pop()]
        pairs = zip(below[0::2], below[1::2], strict=True)
        if level < len(counted):
            nodes = [_bddnode(identifiers[level], low, high) for low, high in pairs]
        else:
            nodes = [high if low is BDDNODEZERO else low for low, high in pairs]
    return nodes[0]


class _Clauses:
    """A formula's clauses as bitsets of levels."""

    def __init__(self, formula: Formula, order: list[int]) -> None:
        level = {variable: at for at, variable in enumerate(order)}
        self._levels = [bitset(level[abs(literal)] for literal in c) for c in formula.clauses]
        self._positive = [bitset(level[v] for v in c if v > 0) for c in formula.clauses]
        places = defaultdict(list)
        for index, clause in enumerate(formula.clauses):
            for literal in clause:
                places[literal].append(index)
        self._met_by = [(bitset(places[-v]), bitset(places[v])) for v in order]
        # By level, the clauses that have at most one variable later than it.
        ending: list[list[int]] = [[] for _ in order]
        for index, levels in enumerate(self._levels):
            all_but_last = levels ^ (1 << (levels.bit_length() - 1))
            ending[max(all_but_last.bit_length() - 1, 0)].append(index)
        self._nearly_decided = list(accumulate(map(bitset, ending), int.__or__))

    def decide(self, state: State, level: int, value: int) -> State | None:
        """What remains once the variable at `level` has this value, or None for a conflict."""
        unmet, true, false = state
        bit = 1 << level
        if (true | false) & bit:
            return (unmet, true & ~bit, false & ~bit) if (true if value else false) & bit else None
        unmet &= ~self._met_by[level][value]
        shortened = self._met_by[level][1 - value] & unmet
        if not true | false:
            shortened &= self._nearly_decided[level]
        while shortened:
            clause = shortened.bit_length() - 1
            shortened ^= 1 << clause
            undecided = (self._levels[clause] & ~(true | false)) >> (level + 1)
            if not undecided:
                return None
            if undecided.bit_count() == 1:
                forced = level + undecided.bit_length()
                if self._met_by[forced][0] >> clause & self._met_by[forced][1] >> clause & 1:
                    continue  # a tautology forces nothing
                positive = self._positive[clause] >> forced & 1
                true |= positive << forced
                false |= (1 - positive) << forced
                unmet &= ~self._met_by[forced][positive]
                shortened = (shortened | self._met_by[forced][1 - positive]) & unmet
        return unmet, true, false


def _children_first(root: Any) -> list[Any]:
    """The inner nodes, deepest first. pyeda's own traversal recurses, and fails at 1,000 levels."""
    seen = {BDDNODEZERO, BDDNODEONE}
    found = []
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node not in seen:
            seen.add(node)
            found.append(node)
            waiting += node.lo, node.hi
    return sorted(found, key=lambda node: -node.root)
