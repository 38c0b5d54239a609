"""The contexts of Ignatov's paper, random ones, and the definitions by brute force.

Axes are u, t and r, and elements are digits: "12 1 -" is the box ({u1, u2}, {t1}, ∅).
"""

import random
from itertools import combinations, product

import numpy as np

from solver_fca.contexts import PolyadicContext, context_of
from solver_fca.core.axis import Axis


def triadic(shape, tuples):
    return PolyadicContext.from_tuples(tuples.split(), ["1234"[: int(size)] for size in shape])


def box(text):
    return tuple(tuple(part.strip("-")) for part in text.split())


def boxes(text):
    return {box(part) for part in text.split(",") if part}


FIGURE_2 = triadic("332", "111 112 121 211 212 221")
TABLE_1 = triadic("333", "111 112 121 211 212 221")
EXAMPLE_3 = triadic("222", "112 121 211")
PROPOSITION_6 = triadic(
    "443", "111 121 122 131 132 141 142 143 221 222 231 232 241 242 321 331 332 341 342 441"
)
THEOREM_3 = triadic("123", "111 112 113 121 122")
PHANTOM_TEST = triadic("222", "111 112 121 222")
DIAGONAL = triadic("222", "111 222")


def random_context(seed):
    """Two to four axes, whose elements share their names."""
    rng = random.Random(seed)
    arity = 2 + seed % 3
    shape = [rng.randint(1, {2: 4, 3: 3, 4: 2}[arity]) for _ in range(arity)]
    density = rng.choice([0, 0.2, 0.3, 0.5, 0.5, 0.7, 0.85, 1])
    cells = [cell for cell in product(*map(range, shape)) if rng.random() < density]
    return context_of([Axis.numbered(size) for size in shape], np.array(cells, np.int32))


def subsets(items):
    return [chosen for size in range(len(items) + 1) for chosen in combinations(items, size)]


def relation(context):
    return {tuple(map(Axis.__getitem__, context.axes, row)) for row in context.tuples().tolist()}


def below(lower, upper):
    return all(set(a) <= set(b) for a, b in zip(lower, upper, strict=True))


def meet(first, second):
    return tuple(tuple(x for x in a if x in b) for a, b in zip(first, second, strict=True))


def all_boxes(context):
    crosses = relation(context)
    return [x for x in product(*map(subsets, context.axes)) if crosses.issuperset(product(*x))]


def all_concepts(context):
    found = []
    for x in sorted(all_boxes(context), key=lambda x: -sum(map(len, x))):
        if not any(below(x, concept) for concept in found):
            found.append(x)
    return found


def all_generators(context):
    return set(filter(any, (meet(*pair) for pair in combinations(all_concepts(context), 2))))
