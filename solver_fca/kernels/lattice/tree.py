"""Join the batches of a search into a tree in which each canonicity test can be looked up at once.

    number:  in the order of the search, reserve consecutive numbers for each concept's children
    place:   move each concept's records to its number

A child is then found by counting bits, and needs no pointer.

Layout: `tree.pxd` describes the records. The top is concept 0, and a parent comes before its
children. Failures, earlier blocks and additions stay in the order of the search.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libcpp.algorithm import lower_bound
from cython.cimports.libcpp.bit import popcount
from cython.cimports.libcpp.vector import vector
from cython.cimports.solver_fca.kernels.common.arrays import bytes_of, ints_of
from cython.cimports.solver_fca.kernels.common.types import (
    ConstInts,
    I32Array,
    I32View,
    I64Array,
    I64View,
    i32,
    i64,
    u16,
    u64,
)
from cython.cimports.solver_fca.kernels.lattice.tree import (
    Block,
    Blocks,
    Node,
    Nodes,
    Shape,
    Signature,
    Signatures,
    Visit,
    padding_for,
)

NODE_BYTES, SIGNATURE_BYTES = cython.sizeof(Node), cython.sizeof(Signature)


def number(batches: list[Any], numbers: I32Array, parents: I32Array) -> list[int]:
    """Fill in the numbers, in the order of the search, and the parents.

    Return, for each batch, the first number that goes to a child of one of its concepts.
    """
    first_children = []
    # From depth -1 on: the next number there, which is one past that of the current ancestor.
    following = cython.declare(vector[i32])
    following.assign(2, 0)
    free: i32 = 1
    visited: i64 = 0
    at: i64
    for batch in batches:
        shapes: cython.pointer[Shape] = cython.cast(cython.pointer[Shape], bytes_of(batch.shapes))
        size: i64 = len(batch.keys)
        first_children.append(free)
        with cython.nogil:
            for at in range(size):
                depth: i64 = shapes[at].depth + 1
                if depth + 1 >= cython.cast(i64, following.size()):
                    following.push_back(0)
                numbers[visited] = following[depth]
                parents[following[depth]] = following[depth - 1] - 1
                following[depth] += 1
                following[depth + 1] = free
                free += shapes[at].children
                visited += 1
    return first_children


def place(batch: Any, starts: Any, child: i32, numbers: I32View, tree: Any) -> None:
    """Fill in the concepts of one batch. Its earlier blocks are in the tree already."""
    visit: cython.pointer[Visit] = cython.cast(cython.pointer[Visit], bytes_of(batch.visits))
    nodes: Nodes = cython.cast(Nodes, bytes_of(tree.nodes))
    blocks: Blocks = cython.cast(Blocks, bytes_of(tree.blocks))
    signatures: Signatures = cython.cast(Signatures, bytes_of(tree.signatures))
    supports: I32Array = tree.supports
    cores: I32Array = tree.cores
    sizes: I32Array = tree.intents.sizes
    addition_starts: I64Array = tree.intents.starts
    earlier: i32 = starts.blocks
    failure: i32 = starts.failures
    addition: i64 = starts.additions
    at: i64
    index: i64
    with cython.nogil:
        for at in range(numbers.shape[0]):
            concept: i32 = numbers[at]
            children: u64 = visit.tested & visit.passed
            reached: u64 = visit.tested | visit.passed
            for index in range(earlier, earlier + visit.earlier):
                block: Blocks = blocks + index
                block.first_child, block.first_failure = child, failure
                child += popcount[u64](block.tested & block.passed)
                failure += popcount[u64](block.tested & ~block.passed)
                children |= block.tested & block.passed
                reached |= block.tested | block.passed
            nodes[concept] = Node(
                Block(visit.tested, visit.passed, child, failure), earlier, earlier + visit.earlier
            )
            signatures[concept] = Signature(folded(children), folded(reached))
            supports[concept], cores[concept] = visit.support, visit.core
            sizes[concept], addition_starts[concept] = visit.size, addition
            child += popcount[u64](visit.tested & visit.passed)
            failure += popcount[u64](visit.tested & ~visit.passed)
            earlier += visit.earlier
            addition += visit.added
            visit += 1


@cython.cfunc
@cython.nogil
@cython.inline
@cython.exceptval(check=False)
def folded(bits: u64) -> u16:
    bits |= bits >> 32
    return bits | bits >> 16


def find(tree: Any, attributes: i32, offsets: I64View, members: I32View) -> Any:
    """The concept of each of some ascending closed sets, or -1 if it is not in the tree."""
    nodes: Nodes = cython.cast(Nodes, bytes_of(tree.nodes))
    blocks: Blocks = cython.cast(Blocks, bytes_of(tree.blocks))
    positions: ConstInts = ints_of(tree.positions)
    found = np.empty(offsets.shape[0] - 1, np.int32)
    concepts: I32Array = found
    padding: i32 = padding_for(attributes)
    index: i64
    at: i64
    with cython.nogil:
        for index in range(concepts.shape[0]):
            concept: i32 = 0
            for at in range(offsets[index], offsets[index + 1]):
                node: Nodes = nodes + concept
                block: Block = node.last
                bit: i32 = members[at] + padding
                if members[at] < attributes - 64:
                    end: ConstInts = positions + node.earlier_end
                    match: ConstInts = lower_bound(positions + node.earlier, end, bit >> 6)
                    is_there: cython.bint = match < end and match[0] == bit >> 6
                    block = blocks[match - positions] if is_there else Block(0, 0, 0, 0)
                mask: u64 = cython.cast(u64, 1) << (bit & 63)
                if not block.passed & mask:
                    concept = -1
                    break
                if block.tested & mask:
                    children: u64 = block.tested & block.passed
                    concept = block.first_child + popcount[u64](children & (mask - 1))
            concepts[index] = concept
    return found
