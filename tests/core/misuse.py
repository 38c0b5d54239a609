"""Call every public function and method with wrong arguments. `test_arguments` runs this in a
child, since a kernel that is given a wrong index would take the interpreter with it."""

import inspect
import sys
from collections.abc import Iterator
from itertools import islice

import numpy as np

import solver_fca as fca

PAIRS = fca.Context.from_rows(["ab", "b", "bc"])
GRAPH = fca.Context.from_array([[1, 1, 0], [1, 1, 1], [0, 1, 1]])
TRIPLES = fca.PolyadicContext.from_tuples(["aXp", "aYp", "bXp"])
UNIQUE = fca.concepts(fca.example("karate"))
WRONG = [
    *(
        None,
        True,
        -1,
        0,
        2.0,
        float("nan"),
        10**9,
        10**30,
        "",
        "?",
        b"a",
        object(),
        lambda *_: None,
    ),
    *([], [-5], [10**9], [None], [[1], [1, 2]], [[["a"]]], {"a": 1}, {1: None}, (1, 2, 3)),
    *(np.array(3), np.array([10**9]), np.array([-7], np.int32), np.ones((2, 2)), np.zeros(0)),
    *(TRIPLES, UNIQUE, UNIQUE[-1], UNIQUE.intents, UNIQUE.unordered_intents, UNIQUE.supports),
]
RECORDS = fca.run_experiment("nominal", sizes=[2], methods=["cbo"])
LATTICE, DATABASE = fca.concept_lattice(PAIRS), fca.Database.from_context(TRIPLES)
# A right value for each parameter that needs one.
RIGHT = {
    "context": PAIRS, "graph": GRAPH, "source": "given.cxt", "target": "out.cxt", "path": "out.svg",
    "box": [["1"], ["a"]], "components": [["1"], ["a"]], "axis": 1, "names": ["1"], "kind": "svg",
    "elements": [(1, "1")], "premise": ["a"], "conclusion": ["b"], "attributes": ["a"],
    "objects": ["1"], "implications": [(["a"], "b")], "formula": fca.concepts_formula(PAIRS),
    "name": "karate", "family": "nominal", "rows": [{"a": "x"}], "array": [[1]], "concept": 0,
    "records": [record for record, _ in RECORDS.runs], "summary": RECORDS, "positions": [0],
    "tuples": ["ab"], "edges": [((1, "a"), (2, "b"))], "ccs": [(1, "a")], "entities": [(1, "a")],
    "budget": fca.Budget(), "universe": 3, "size": 2,
}  # fmt: skip
ALSO = {
    "generate": {"size": 2},
    "cross_check": {"context": PAIRS, "questions": ["basis"]},
    "run_experiment": {"sizes": [10**4], "methods": ["cbo"]},  # too large, so nothing is started
    "save_figure": {"path": "out.txt"},
}
HELD = [PAIRS, TRIPLES, LATTICE, DATABASE, fca.draw(PAIRS), PAIRS.objects, PAIRS.rows]
HELD += [fca.concepts(PAIRS), fca.concept_stability(PAIRS), fca.proper_implications(PAIRS)]
HELD += [fca.canonical_basis(PAIRS), fca.find_communities(GRAPH), fca.concepts(TRIPLES)]


def callables():
    """Each with whether it must answer every misuse with one of the package's own errors."""
    for name in fca.__all__:
        yield name, (value := getattr(fca, name)), not inspect.isclass(value)
    for value in HELD:
        for name in dir(value):
            if not name.startswith("_") and callable(method := getattr(value, name)):
                yield f"{type(value).__name__}.{name}", method, hasattr(method, "__wrapped__")


def attempt(function, arguments):
    result = function(**arguments)
    if isinstance(result, Iterator):
        list(islice(result, 5))
    repr(result)


def main():
    fca.write(PAIRS, "given.cxt")
    for name, function, is_strict in callables():
        try:
            parameters = inspect.signature(function).parameters.values()
        except ValueError:  # an exception class
            continue
        named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        right = {p.name: RIGHT.get(p.name) for p in named if p.default is p.empty}
        for parameter in named:
            for value in WRONG:
                if parameter.name in ("scheduler", "random", "samples", "universe", "size") and (
                    isinstance(value, str | int) and value not in (0, -1, "")
                ):
                    continue  # no address is tried, and no job that is merely large
                print(name, parameter.name, repr(value)[:40], file=sys.stderr)
                try:
                    attempt(function, right | ALSO.get(name, {}) | {parameter.name: value})
                except (fca.FCAError, OSError):
                    pass
                except Exception as error:
                    if is_strict:
                        print(f"{name}({parameter.name}={value!r:.40}): {error!r:.100}")


if __name__ == "__main__":
    main()
