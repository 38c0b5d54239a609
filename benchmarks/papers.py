"""Table 3 of the MNG-SC paper, rerun with every stability method."""

from collections.abc import Iterator

import solver_fca as fca
from benchmarks.harness import duration, row
from benchmarks.inputs import load
from solver_fca.core.question import Scope
from solver_fca.crosscheck.panel import panels
from solver_fca.crosscheck.runs import Effort, Ending, Session
from solver_fca.experiments.questions import METHODS

NETWORKS = ["karate", "train bombing", "football", "celegansneural"]
SECONDS = 5.0
LONGER = {("bdd", "football"): 60.0}


def report() -> Iterator[str]:
    contexts = {name: load(name) for name in NETWORKS}
    counts = {
        name: {concept.intent: concept.generators for concept in fca.concept_stability(context)}
        for name, context in contexts.items()
    }
    yield row("Method", *(f"{name} ({len(counts[name]):,} concepts)" for name in NETWORKS))
    yield "|---|" + "--:|" * len(NETWORKS)
    for method in METHODS["generators"]:
        cells = (
            _cell(method, contexts[name], counts[name], LONGER.get((method, name), SECONDS))
            for name in NETWORKS
        )
        yield row(f"`{method}`", *cells)


def _cell(
    method: str, context: fca.Context, counts: dict[tuple[str, ...], int], seconds: float
) -> str:
    """Time and concepts finished, with the smallest extents first."""
    fca.count_generators(fca.Context.from_rows(["a", "b"]), method=method)  # imports, and a child
    panel, budget = panels(["stability"], {})[0], fca.Budget()  # the first compares exact counts
    [member] = (one for one in panel.members(context, budget) if one.name == method)
    concepts = fca.concepts(context)
    scope = Scope(data=concepts.take(concepts.supports.argsort(kind="stable")))
    session = Session(context, seconds / panel.check.patience, Effort.ALL, budget)
    [result] = session.runs(panel, [member], scope)
    answers = {intent: answer.value for intent, answer in result.answers.items()}
    if result.ending is Ending.CRASHED:
        raise AssertionError(f"{method} crashed with {result.reason}")
    finished = result.ending is Ending.FINISHED
    if not answers.items() <= counts.items() or (finished and answers != counts):
        raise AssertionError(f"{method} disagrees with the lattice method")
    if finished:
        return f"all in {duration(result.seconds)}"
    refusal = ", then refused" if result.ending is Ending.SKIPPED else ""
    return f"{len(answers):,} in {duration(result.seconds)}{refusal}"
