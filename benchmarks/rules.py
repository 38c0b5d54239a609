"""Association rules and keys, against pyfim and mlxtend."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import solver_fca as fca
from benchmarks.harness import Race, Side, race_table
from benchmarks.inputs import load, pyfim, transactions

# The input, the support and the confidence; then the proper, min-max and Luxenburger rules.
ROWS = [
    ("mushroom", 1625, 90, 1906, 5217, 1647),
    ("mushroom", 813, 90, 7336),
    ("retail", 89, 50, 4795, 6167, 5699),
    ("retail", 9, 50, 142_255),
]


def ours(name: str, kind: str, support: int, confidence: int, count: int) -> Side:
    run = partial(
        fca.association_rules, kind=kind, min_support=support, min_confidence=f"{confidence}%"
    )
    return Side(kind, partial(load, name), run, count, len)


def _arules(support: int, confidence: int, rows: list[list[int]]) -> Any:
    import fim

    return fim.arules(rows, supp=-support, conf=confidence, mode="o")


def _frame(name: str, support: int) -> Any:
    context = load(name)
    frequent = context.attributes.names((context.columns.sizes >= support).nonzero()[0])
    return context.subcontext(context.objects, frequent).to_dataframe()


def _mlxtend(support: int, confidence: int, frame: Any) -> Any:
    from mlxtend.frequent_patterns import association_rules, fpgrowth

    sets = fpgrowth(frame, (support - 0.5) / len(frame))
    return association_rules(sets, len(frame), min_threshold=confidence / 100 - 1e-12)


def races() -> Iterator[Race]:
    for name, support, confidence, *counts in ROWS:
        peer = Side(
            "pyfim arules",
            partial(transactions, name),
            partial(_arules, support, confidence),
            True,
            bool,
        )
        for kind, count in zip(("proper", "min-max", "luxenburger"), counts, strict=False):
            label = f"{name}, {support:,}, {confidence}%: {count:,} `{kind}`"
            yield Race(label, ours(name, kind, support, confidence, count), [peer], 0.5)
    for name, support, confidence, count in (
        ("mushroom", 2438, 90, 24_408),
        ("retail", 89, 50, 6192),
    ):
        peer = Side(
            "mlxtend",
            partial(_frame, name, support),
            partial(_mlxtend, support, confidence),
            count,
            len,
        )
        label = f"{name}, {support:,}, {confidence}%: {count:,} `all`"
        yield Race(label, ours(name, "all", support, confidence, count), [peer], 0.1)
    for name, support, count in ("mushroom", 1, 482_551), ("retail", 9, 191_266):
        side = Side("keys", partial(load, name), partial(fca.keys, min_support=support), count, len)
        yield Race(
            f"{name}, {support}: {count:,} keys", side, pyfim(name, count - 1, support, "g"), 0.5
        )


def report() -> Iterator[str]:
    return race_table(races())
