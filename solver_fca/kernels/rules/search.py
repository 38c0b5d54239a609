"""Keys and association rules, by walking the moves between the frequent intents.

    visit(X):                                   # the closure of X is a state, with a support
        report X's rules
        for each later attribute m that X can move by:
            unless X + m has the closure of one of its facets, visit(X + m)

A *facet* is a set less one attribute, so that test admits just the keys. The rules of a key X:

    PROPER        X → m for each confident move, unless some subset of X is as confident of m
    MIN_MAX       X → B for each intent B that confident moves reach
    LUXENBURGER   no keys are visited; each intent leads to its lower neighbours
    ALL           any X is visited, and then any conclusion is grown in the same way

Layout: `moves.py` describes the moves. `path` has a `Node` for each prefix of `chosen`. The states
of the facets of the prefix of size k are the k entries of `facets` from k(k − 1)/2 on.
"""

from typing import Any, NamedTuple

import cython
from cython.cimports.libcpp.algorithm import binary_search
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import drained, ints_of
from cython.cimports.solver_fca.kernels.common.types import I32View, I64View, U8View, i32, i64, u8
from cython.cimports.solver_fca.kernels.rules.moves import Move
from cython.cimports.solver_fca.kernels.rules.search import (
    ALL,
    KEYS,
    LUXENBURGER,
    MIN_MAX,
    PROPER,
    Node,
)

KINDS = {"keys": KEYS, "proper": PROPER, "min-max": MIN_MAX, "luxenburger": LUXENBURGER, "all": ALL}


class Wanted(NamedTuple):
    """`confidence` is a numerator and a denominator. The arrays have an entry for each attribute.

    Of two attributes of one chain (-1 for none), that of the lower level implies the other.
    """

    kind: int
    confidence: tuple[int, int]
    max_premise: int
    in_premise: Any
    in_conclusion: Any
    chains: Any
    levels: Any
    keeps_rules: bool


class RuleBatch(NamedTuple):
    """Both sides as sizes and members, and three supports. A key's conclusion is its state."""

    found: int
    premise_sizes: Any
    premises: Any
    conclusion_sizes: Any
    conclusions: Any
    supports: Any
    premise_supports: Any
    conclusion_supports: Any


@cython.final
@cython.cclass
class RuleSearch:
    """A `split_search.Search`. State 0 is the top, and must exist."""

    arguments: tuple[Any, ...]
    spans: I64View
    moves: cython.pointer[Move]
    supports: I32View
    kind: cython.int
    numerator: i64
    denominator: i64
    max_premise: i64
    in_premise: U8View
    in_conclusion: U8View
    chains: I32View
    levels: I32View
    keeps_rules: cython.bint
    finished = cython.declare(cython.bint, visibility="readonly")

    path: vector[Node]
    chosen: vector[i32]
    facets: vector[i32]
    conclusion: vector[i32]
    reached: vector[i32]
    is_reached: vector[u8]
    next_state: i64
    stop_state: i64
    work: i64
    count: i64
    columns: vector[vector[i32]]

    def __init__(self, spans: Any, moves: Any, supports: Any, wanted: Any) -> None:
        self.arguments = spans, moves, supports, wanted
        self.spans, self.supports = spans, supports
        self.moves = cython.cast(cython.pointer[Move], ints_of(moves))
        self.kind, self.max_premise, self.keeps_rules = (
            wanted.kind,
            wanted.max_premise,
            wanted.keeps_rules,
        )
        self.numerator, self.denominator = wanted.confidence
        self.in_premise, self.in_conclusion = wanted.in_premise, wanted.in_conclusion
        self.chains, self.levels = wanted.chains, wanted.levels
        self.columns.resize(len(RuleBatch._fields) - 1)

    def start(self) -> None:
        if self.kind == LUXENBURGER:
            self.stop_state = self.supports.shape[0]
        else:
            self.visit(0)

    @property
    def nbytes(self) -> int:
        return self.is_reached.size()

    def split(self) -> Any:
        other: RuleSearch = RuleSearch(*self.arguments)
        if self.next_state < self.stop_state:
            other.stop_state = self.stop_state
            other.next_state = self.stop_state = (self.next_state + self.stop_state) // 2
            return other
        level: i64
        for level in range(cython.cast(i64, self.path.size())):
            node: cython.pointer[Node] = cython.address(self.path[level])
            if node.next < node.stop:
                other.path.assign(self.path.begin(), self.path.begin() + level + 1)
                other.chosen, other.facets = self.chosen, self.facets
                other.path[level].next = node.stop = (node.next + node.stop) // 2
                return other
        return None

    def advance(self, work: i64) -> RuleBatch:
        with cython.nogil:
            self.work = 0
            while self.work < work and self.next_state < self.stop_state:
                self.report_neighbours(self.next_state)
                self.next_state += 1
            while self.work < work and not self.path.empty():
                self.work += 16
                if self.path.back().next == self.path.back().stop:
                    self.path.pop_back()
                elif self.path.back().premise_size < 0:
                    self.grow_premise()
                else:
                    self.grow_conclusion()
        self.finished = self.path.empty() and self.next_state == self.stop_state
        found, self.count = self.count, 0
        return RuleBatch(found, *[drained(cython.address(self.columns[at])) for at in range(7)])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def grow_premise(self) -> cython.int:
        node: Node = self.path.back()
        self.path[self.path.size() - 1].next += 1
        move: Move = self.moves[node.next]
        if not self.in_premise[move.attribute]:
            return 0
        if self.kind != ALL:
            if move.target == node.state:
                return 0
            first: i64 = node.size * (node.size - 1) // 2
            self.facets.resize(first + 2 * node.size + 1)
            at: i64
            for at in range(first, first + node.size):
                self.facets[at + node.size] = self.moved(self.facets[at], move.attribute)
                if self.facets[at + node.size] == move.target:
                    return 0
            self.facets[first + 2 * node.size] = node.state
        self.chosen.resize(node.size)
        self.chosen.push_back(move.attribute)
        return self.visit(move.target)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def visit(self, state: i32) -> cython.int:
        """Report the rules of the chosen premise, whose closure this is, and queue what follows."""
        size: i32 = self.chosen.size()
        first: i64 = self.spans[2 * state]
        stop: i64 = self.spans[2 * state + 1]
        if size < self.max_premise:
            later: i64 = self.first_move(state, self.chosen.back() + 1) if size else first
            self.path.push_back(Node(later, stop, state, size, -1))
        if self.kind == KEYS:
            self.conclusion.assign(1, state)
            self.report(size, state, state)
        elif self.kind == PROPER:
            self.report_proper(state)
        elif self.kind == MIN_MAX:
            self.report_intents(state)
        elif size:
            self.path.push_back(Node(first, stop, state, size, size))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def grow_conclusion(self) -> cython.int:
        node: Node = self.path.back()
        self.path[self.path.size() - 1].next += 1
        move: Move = self.moves[node.next]
        premise: i32 = self.path[self.path.size() - 1 - (node.size - node.premise_size)].state
        if not (self.in_conclusion[move.attribute] and self.is_confident(premise, move.target)):
            return 0
        if self.is_chosen(move.attribute, node.premise_size):
            return 0
        self.chosen.resize(node.size)
        self.chosen.push_back(move.attribute)
        self.conclusion.assign(self.chosen.begin() + node.premise_size, self.chosen.end())
        later: i64 = self.first_move(move.target, move.attribute + 1)
        stop: i64 = self.spans[2 * move.target + 1]
        self.path.push_back(Node(later, stop, move.target, node.size + 1, node.premise_size))
        return self.report(node.premise_size, premise, move.target)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def report_proper(self, state: i32) -> cython.int:
        size: i64 = self.chosen.size()
        at: i64
        facet: i64
        for at in range(self.spans[2 * state], self.spans[2 * state + 1]):
            move: Move = self.moves[at]
            self.work += 2
            if not (self.is_confident(state, move.target) and self.in_conclusion[move.attribute]):
                continue
            is_rivalled: cython.bint = self.is_chosen(move.attribute, size)
            for facet in range(size * (size - 1) // 2, size * (size + 1) // 2):
                is_rivalled = is_rivalled or self.does_as_well(self.facets[facet], state, move)
            # Certainty, unlike confidence, passes from a set to its supersets.
            if not (is_rivalled or (move.target != state and self.has_rival(0, 0, 0, state, move))):
                self.conclusion.assign(1, move.attribute)
                self.report(size, state, move.target)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def has_rival(self, subset: i32, size: i64, first: i64, state: i32, move: Move) -> cython.bint:
        """Whether a subset does as well, or one that adds to it; facets and the whole set aside."""
        if size + 2 > cython.cast(i64, self.chosen.size()):
            return False
        if self.does_as_well(subset, state, move):
            return True
        at: i64
        for at in range(first, cython.cast(i64, self.chosen.size())):
            if self.has_rival(self.moved(subset, self.chosen[at]), size + 1, at + 1, state, move):
                return True
        return False

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def does_as_well(self, subset: i32, state: i32, move: Move) -> cython.bint:
        both: i64 = self.supports[self.moved(subset, move.attribute)]
        return (
            both * self.supports[state]
            >= cython.cast(i64, self.supports[move.target]) * self.supports[subset]
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def report_intents(self, state: i32) -> cython.int:
        self.is_reached.resize(self.supports.shape[0])
        self.reached.assign(1, state)
        self.is_reached[state] = True
        done: i64 = 0
        at: i64
        while done < cython.cast(i64, self.reached.size()):
            intent: i32 = self.reached[done]
            done += 1
            for at in range(self.spans[2 * intent], self.spans[2 * intent + 1]):
                target: i32 = self.moves[at].target
                if self.is_confident(state, target) and not self.is_reached[target]:
                    self.is_reached[target] = True
                    self.reached.push_back(target)
            if self.conclude_intent(intent, self.chosen.size()):
                self.report(self.chosen.size(), state, intent)
        for intent in self.reached:
            self.is_reached[intent] = False
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def report_neighbours(self, state: i32) -> cython.int:
        self.chosen.clear()
        at: i64
        for at in range(self.spans[2 * state], self.spans[2 * state + 1]):
            self.work += 4
            if self.moves[at].target == state:
                if not self.in_premise[self.moves[at].attribute]:
                    return 0
                self.chosen.push_back(self.moves[at].attribute)
        if cython.cast(i64, self.chosen.size()) > self.max_premise:
            return 0
        for at in range(self.spans[2 * state], self.spans[2 * state + 1]):
            move: Move = self.moves[at]
            if (
                move.target != state
                and self.is_confident(state, move.target)
                and self.is_first_to_neighbour(state, move)
                and self.conclude_intent(move.target, self.chosen.size())
            ):
                self.report(self.chosen.size(), state, move.target)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_first_to_neighbour(self, state: i32, move: Move) -> cython.bint:
        """An intent is a lower neighbour if each attribute that it adds moves straight to it."""
        own: i64 = self.spans[2 * state]
        at: i64
        for at in range(self.spans[2 * move.target], self.spans[2 * move.target + 1]):
            self.work += 2
            if self.moves[at].target == move.target:
                while self.moves[own].attribute < self.moves[at].attribute:
                    own += 1
                if self.moves[own].target != state and (
                    self.moves[own].target != move.target
                    or self.moves[own].attribute < move.attribute
                ):
                    return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def conclude_intent(self, state: i32, premise_size: i64) -> cython.int:
        """Take an intent, less the premise, as the conclusion. Return whether that is allowed."""
        self.conclusion.clear()
        at: i64
        for at in range(self.spans[2 * state], self.spans[2 * state + 1]):
            move: Move = self.moves[at]
            self.work += 2
            if move.target == state and not self.is_chosen(move.attribute, premise_size):
                if not self.in_conclusion[move.attribute]:
                    return False
                self.conclusion.push_back(move.attribute)
        return not self.conclusion.empty()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def report(self, size: i64, premise: i32, both: i32) -> cython.int:
        if self.kind != KEYS and self.is_by_scale(size):
            return 0
        self.count += 1
        if not self.keeps_rules:
            return 0
        self.work += 16 + 2 * (size + self.conclusion.size())
        alone: i32 = 0
        at: i64
        for at in range(cython.cast(i64, self.conclusion.size()) if self.kind != KEYS else 0):
            alone = self.moved(alone, self.conclusion[at])
        columns: cython.pointer[vector[i32]] = self.columns.data()  # as in `RuleBatch`
        columns[0].push_back(size)
        columns[1].insert(columns[1].end(), self.chosen.begin(), self.chosen.begin() + size)
        columns[2].push_back(self.conclusion.size())
        columns[3].insert(columns[3].end(), self.conclusion.begin(), self.conclusion.end())
        columns[4].push_back(self.supports[both])
        columns[5].push_back(self.supports[premise])
        columns[6].push_back(self.supports[alone])
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def is_by_scale(self, size: i64) -> cython.bint:
        """Whether a scale alone makes the premise imply every attribute of the conclusion."""
        index: i64
        at: i64
        for index in range(cython.cast(i64, self.conclusion.size())):
            weaker: i32 = self.conclusion[index]
            is_implied: cython.bint = False
            for at in range(size if self.chains[weaker] >= 0 else 0):
                is_implied |= (
                    self.chains[self.chosen[at]] == self.chains[weaker]
                    and self.levels[self.chosen[at]] <= self.levels[weaker]
                )
            if not is_implied:
                return False
        return True

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def is_confident(self, premise: i32, both: i32) -> cython.bint:
        return self.supports[both] * self.denominator >= self.supports[premise] * self.numerator

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def is_chosen(self, attribute: i32, size: i64) -> cython.bint:
        """Whether it is in the premise, which has this size and ascends."""
        return binary_search(self.chosen.begin(), self.chosen.begin() + size, attribute)

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def moved(self, state: i32, attribute: i32) -> i32:
        """Where a move leads that is known to exist, as one of a subset of a frequent set does."""
        return self.moves[self.first_move(state, attribute)].target

    @cython.cfunc
    @cython.nogil
    @cython.inline
    @cython.exceptval(check=False)
    def first_move(self, state: i32, attribute: i32) -> i64:
        """The state's first move by this attribute or a later one, or else its last one's end."""
        first: i64 = self.spans[2 * state]
        count: i64 = self.spans[2 * state + 1] - first
        self.work += 8
        while count > 1:
            half: i64 = count >> 1
            first += half if self.moves[first + half - 1].attribute < attribute else 0
            count -= half
        return first + 1 if count > 0 and self.moves[first].attribute < attribute else first
