from collections.abc import Callable
from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import (
    combined,
    concept_options,
    limit_options,
    output_option,
    pass_job,
    rule_options,
    size_options,
    solid_option,
    source_options,
)
from solver_fca.encodings.dimacs import dimacs
from solver_fca.encodings.formula import Formula
from solver_fca.encodings.simplify import without_subsumed
from solver_fca.enumeration import concepts_formula
from solver_fca.implications.question import implications_formula
from solver_fca.polyadic.switching.question import switching_formula
from solver_fca.stability.generators import generators_formula

encoding = combined(
    click.option("--simplify/--no-simplify", default=True, help="Drop subsumed clauses."),
    output_option,
    source_options,
    limit_options,
    pass_job,
)


@click.group()
def encode() -> None:
    """Write DIMACS whose model count is what `count` prints, with a legend.

    \b
    Example:
      solver-fca encode generators karate -o top.cnf
    """


def write(job: Job, encoder: Callable[..., Formula], simplify: bool, **options: Any) -> None:
    formula = encoder(job.read(), budget=job.budget, **options)
    job.write_lines(dimacs(without_subsumed(formula, job.budget) if simplify else formula))


@encode.command()
@size_options
@encoding
def concepts(job: Job, **options: Any) -> None:
    """A model for each concept.

    \b
    Example:
      solver-fca encode concepts karate --min-support 10
    """
    write(job, concepts_formula, **options)


@encode.command()
@concept_options
@encoding
def generators(job: Job, **options: Any) -> None:
    """A model for each generator of one concept, by default the top.

    \b
    Example:
      solver-fca encode generators karate --attribute 5
    """
    write(job, generators_formula, **options)


@encode.command()
@rule_options
@encoding
def implications(job: Job, **options: Any) -> None:
    """A model for each proper premise of one --conclusion.

    \b
    Example:
      solver-fca encode implications karate --conclusion 33
    """
    write(job, implications_formula, **options)


@encode.command()
@solid_option
@encoding
def switching(job: Job, **options: Any) -> None:
    """A model for each switching generator; beyond two axes, a projected one.

    \b
    Example:
      solver-fca encode switching karate --solid
    """
    write(job, switching_formula, **options)
