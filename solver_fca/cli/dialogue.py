"""Put an exploration's questions to a person, or take the answers from a pipe."""

import sys

from solver_fca.cli.boxes import typed_names
from solver_fca.core.axis import Axis
from solver_fca.errors import InputError, LimitError

HOW_TO_ANSWER = (
    "Answer yes, or give a counterexample as NAME: ATTRIBUTE, ATTRIBUTE, ... Ctrl-C stops."
)


def ask(attributes: Axis, premise: tuple[str, ...], conclusion: tuple[str, ...]) -> object:
    """True, or a counterexample's name and attributes."""
    subject = f"every object with {', '.join(premise)}" if premise else "every object"
    if (
        len(premise) > 0
        and len(premise) + len(conclusion) == len(attributes)
        and len(conclusion) > 1
    ):
        said = _line(
            f"Does {subject} have all the other attributes, as when there is no such object? "
        )
    else:
        said = _line(f"Does {subject} have {', '.join(conclusion)}? ")
    if said.lower() in ("y", "yes"):
        return True
    if said.lower() in ("n", "no"):
        name, listed = _line("Name a counterexample: "), _line("All its attributes, with commas: ")
    elif ":" in said:
        name, _, listed = said.partition(":")
    else:
        raise InputError(f"{said!r} is no answer. {HOW_TO_ANSWER}")
    if not name.strip():
        raise InputError("a counterexample needs a name")
    by_case = {known.casefold(): known for known in attributes}
    names = (
        one if one in attributes else by_case.get(one.casefold(), one)
        for one in typed_names(attributes, listed)
    )
    return name.strip(), list(names)


def _line(prompt: str) -> str:
    print(
        "".join(c if c.isprintable() else repr(c)[1:-1] for c in prompt),
        end="",
        file=sys.stderr,
        flush=True,
    )
    line = sys.stdin.readline()
    if not line or not sys.stdin.isatty():
        print(repr(line.strip())[1:-1], file=sys.stderr)
    if not line:
        raise LimitError(
            "the answers ended before the questions did; the same command goes on from here"
        )
    return line.strip()
