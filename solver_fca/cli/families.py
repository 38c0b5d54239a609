"""What `generate` and `experiment` share: the choice of a family's instances."""

from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import combined, refuse_given
from solver_fca.experiments.dimacs import read_monotone_cnf
from solver_fca.experiments.families import FAMILIES
from solver_fca.experiments.families.formulas import SHAPES
from solver_fca.experiments.questions import ASKED_OF_CONTEXTS

FAMILY = click.Choice(list(FAMILIES), case_sensitive=False)
FAMILY_LIST = "\b\nFamilies:\n" + "\n".join(
    f"  {name:19}{family.description}" for name, family in FAMILIES.items()
)

family_options = combined(
    click.option(
        "--arity",
        type=int,
        metavar="N",
        help="Axes.  [default: 3 for power and equality, else 2]",
    ),
    click.option("--density", type=float, metavar="P", help="Of random.  [default: 0.5]"),
    click.option("--objects", type=int, metavar="N", help="Of random.  [default: the size]"),
    click.option(
        "--question",
        type=click.Choice(list(ASKED_OF_CONTEXTS), case_sensitive=False),
        help="What to count.  [default: switching for power and equality, else concepts]",
    ),
    click.option("--solid", is_flag=True, default=None, help="Only solid switching generators."),
    click.option(
        "--shape",
        type=click.Choice(list(SHAPES), case_sensitive=False),
        help="Of the formula: random clauses (default), or a graph's edges.",
    ),
    click.option("--width", type=int, metavar="K", help="Of a random clause.  [default: 2]"),
    click.option("--ratio", type=float, metavar="R", help="Clauses a variable.  [default: 2]"),
    click.option("--degree", type=int, metavar="D", help="Of a regular graph.  [default: 3]"),
    click.option("--formula", "source", metavar="FILE", help="Take the formula from DIMACS."),
    click.option("--encoding", default="utf-8", metavar="NAME", help="Of that file."),
)


def given_parameters(job: Job, options: dict[str, Any]) -> dict[str, Any]:
    """The family's options that the user gave, with the formula in place of its file."""
    given = {name: value for name, value in options.items() if value is not None}
    if (source := job.settings.source) is None:
        refuse_given("is for --formula", "encoding")
    else:
        encoding = job.settings.encoding
        given["formula"] = read_monotone_cnf(source, encoding=encoding, budget=job.budget)
    return given
