"""Read a monotone formula from DIMACS."""

import os
from typing import Unpack

from solver_fca.core.arguments import public
from solver_fca.experiments.monotone import MOST_VARIABLES, MonotoneCNF
from solver_fca.formats.document import Document, Options, excerpt, load, name_of, natural
from solver_fca.runtime.budget import Budget, Limits

# Comments by which the Model Counting Competition asks for another number than that of the models.
_OTHER_COUNTS = (["c", "p", "show"], ["c", "p", "weight"])


@public
def read_monotone_cnf(
    source: str | os.PathLike[str], *, encoding: str = "utf-8", **limits: Unpack[Limits]
) -> MonotoneCNF:
    """The formula in a DIMACS file, which may be gzipped. A negated variable is refused."""
    budget = Budget(**limits)
    document = Document(name_of(source), load(source, budget), Options(encoding), budget)
    header = None
    clauses: list[tuple[int, ...]] = []
    clause: set[int] = set()
    for line, text in enumerate(budget.watching(document.text.split("\n")), 1):
        words = text.lower().split()
        if words[:3] in _OTHER_COUNTS or (words[:2] == ["c", "ind"] and words[-1] == "0"):
            document.fail("projected and weighted counts have no reduction here", line)
        if not words or words[0].startswith("c"):
            continue
        if words == ["%"]:  # SATLIB's end mark
            break
        if header is None:
            header = _header(document, text, line)
            continue
        for word in words:
            variable = _variable(document, word, header[0], len(clauses) + 1, line)
            if variable:
                clause.add(variable - 1)
            elif clause:
                clauses.append(tuple(sorted(clause)))
                clause.clear()
            else:
                document.fail(f"clause {len(clauses) + 1} is empty, so there is no model", line)
    if header is None:
        document.fail("there is no line 'p cnf VARIABLES CLAUSES'")
    if clause:
        document.fail(f"clause {len(clauses) + 1} does not end with 0; the file may be cut short")
    if len(clauses) != header[1]:
        document.fail(f"the header promises {header[1]:,} clauses, but there are {len(clauses):,}")
    return MonotoneCNF(header[0], tuple(clauses))


def _header(document: Document, text: str, line: int) -> tuple[int, int]:
    words = text.lower().split()
    numbers = [number for number in map(natural, words[2:]) if number is not None]
    if words[:2] != ["p", "cnf"] or len(words) != 4 or len(numbers) != 2:
        document.fail(f"expected 'p cnf VARIABLES CLAUSES', not {excerpt(text)}", line)
    variables, clauses = numbers
    if not 1 <= variables <= MOST_VARIABLES:
        document.fail(f"a formula may have from 1 to {MOST_VARIABLES:,} variables", line)
    return variables, clauses


def _variable(document: Document, word: str, variables: int, clause: int, line: int) -> int:
    variable = natural(word.removeprefix("-"))
    if variable is None:
        document.fail(f"clause {clause} holds {excerpt(word)}, which is no variable", line)
    if word.startswith("-"):
        document.fail(f"the formula is not monotone: clause {clause} holds {word}", line)
    if variable > variables:
        document.fail(f"clause {clause} holds {word}, but the header stops at {variables}", line)
    return variable
