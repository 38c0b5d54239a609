"""For every frequent intent B and attribute m, the closure of B + m, if that is frequent too.

No object is looked at. That closure is B itself, or lies at or beyond the target of a step:

    for each intent B, after all that contain it:
        each attribute of B moves to B
        each other m moves to the largest extent that it moves to from a target of B's steps

`tested_moves` gives only the moves after each core, which a Close-by-One tree has recorded.

Layout: the `Move`s of intent k ascend by attribute, and are `moves[spans[2k]:spans[2k + 1]]`. In
the `depth_first` order of Close-by-One, each intent's supersets are its descendants or come before
it, so they are done when the search leaves it.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.algorithm import sort
from cython.cimports.libcpp.bit import countr_zero
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import bytes_of, ints_of
from cython.cimports.solver_fca.kernels.common.meter import Meter
from cython.cimports.solver_fca.kernels.common.types import (
    I32Array,
    I32View,
    I64Array,
    I64View,
    i32,
    i64,
    u64,
)
from cython.cimports.solver_fca.kernels.lattice.tree import (
    Block,
    Blocks,
    Failures,
    Nodes,
    padding_for,
)
from cython.cimports.solver_fca.kernels.rules.moves import Move


def moves_of(
    intents: Any,
    supports: I32View,
    parents: I32View,
    depth_first: I32View,
    steps: Any,
    labels: I32View,
    attributes: i64,
    held: int,
    budget: Any,
) -> tuple[Any, Any]:
    """The spans and the moves. `steps` has, for each intent, the targets of its steps, by
    ascending label; `labels` has the attribute of each of those. So many bytes are `held` already.
    """
    meter: Meter = Meter(budget)
    offsets: I64View = intents.offsets
    members: I32View = intents.members
    step_offsets: I64View = steps.offsets
    targets: I32View = steps.members
    all_spans = np.zeros(2 * supports.shape[0], np.int64)
    spans: I64Array = all_spans
    budget.require_memory(held + 8 * (len(members) + len(targets)), "the moves between intents")
    room = np.empty(2 * (len(members) + len(targets) + attributes + 1), np.int32)
    view: I32Array = room
    moves: cython.pointer[Move] = cython.cast(cython.pointer[Move], cython.address(view[0]))
    best = cython.declare(vector[u64])  # by attribute: a support in the high half, its intent below
    touched = cython.declare(vector[i32])
    best.resize(attributes)
    end: i64 = 0
    state: i32 = 0
    following: i32 = 1
    at: i64
    step: i64
    attribute: i32
    with cython.nogil:
        while supports.shape[0]:
            if following < supports.shape[0] and parents[depth_first[following]] == state:
                state, following = depth_first[following], following + 1
                continue
            if 2 * (end + attributes) > view.shape[0]:
                with cython.gil:
                    budget.require_memory(held + 8 * len(room), "the moves between intents")
                    grown = np.empty(2 * len(room), np.int32)  # unwritten pages cost nothing
                    grown[: 2 * end] = room[: 2 * end]
                    view = room = grown
                moves = cython.cast(cython.pointer[Move], cython.address(view[0]))
            touched.clear()
            for at in range(offsets[state], offsets[state + 1]):
                best[members[at]] = cython.cast(u64, supports[state]) << 32 | state
                touched.push_back(members[at])
            for step in range(step_offsets[state + 1] - 1, step_offsets[state] - 1, -1):
                if cython.cast(i32, best[labels[step]]) == targets[step]:
                    continue  # it lies beyond a later label's target, whose moves are better
                for at in range(spans[2 * targets[step]], spans[2 * targets[step] + 1]):
                    move: Move = moves[at]
                    if not best[move.attribute]:
                        touched.push_back(move.attribute)
                    offer: u64 = cython.cast(u64, supports[move.target]) << 32 | move.target
                    best[move.attribute] = max(best[move.attribute], offer)
            if attributes > 8 * cython.cast(i64, touched.size()):
                sort(touched.begin(), touched.end())
            else:  # looking at every attribute is quicker than sorting so many of them
                touched.resize(touched.size() + 1)
                count: i64 = 0
                for at in range(attributes):
                    touched[count] = at
                    count += best[at] != 0
                touched.pop_back()
            spans[2 * state] = end
            for attribute in touched:
                moves[end] = Move(attribute, cython.cast(i32, best[attribute]))
                best[attribute] = 0
                end += 1
            spans[2 * state + 1] = end
            meter.spend(16 + 4 * touched.size() * (step_offsets[state + 1] - step_offsets[state]))
            if not state:
                break
            state = parents[state]
    return all_spans, room[: 2 * end + 2]


def tested_moves(tree: Any, attributes: i32) -> tuple[Any, Any]:
    """The spans of only those moves, by rank, that a tree has as tests; and the moves."""
    nodes: Nodes = cython.cast(Nodes, bytes_of(tree.nodes))
    blocks: Blocks = cython.cast(Blocks, bytes_of(tree.blocks))
    positions: I32View = tree.positions
    failures: Failures = cython.cast(Failures, ints_of(tree.failures.ravel()))
    all_spans = np.empty(2 * len(tree.cores), np.int64)
    spans: I64Array = all_spans
    room = np.empty(2 * (len(tree.cores) + len(tree.failures)), np.int32)
    moves: cython.pointer[Move] = cython.cast(cython.pointer[Move], ints_of(room))
    padding: i32 = padding_for(attributes)
    end: i64 = 0
    state: i64
    at: i64
    with cython.nogil:
        for state in range(spans.shape[0] // 2):
            spans[2 * state] = end
            for at in range(nodes[state].earlier, nodes[state].earlier_end):
                end += unpack(blocks[at], 64 * positions[at] - padding, failures, moves + end)
            end += unpack(nodes[state].last, attributes - 64, failures, moves + end)
            spans[2 * state + 1] = end
    return all_spans, room


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def unpack(block: Block, first: i32, failures: Failures, moves: cython.pointer[Move]) -> i64:
    count: i64 = 0
    while block.tested:
        bit: i32 = countr_zero(block.tested)
        if block.passed >> bit & 1:
            moves[count] = Move(first + bit, block.first_child)
            block.first_child += 1
        else:
            moves[count] = Move(first + bit, failures[block.first_failure].target)
            block.first_failure += 1
        block.tested &= block.tested - 1
        count += 1
    return count
