from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import (
    concept_options,
    method_option,
    question,
    rule_options,
    scheduler_option,
    shortest_option,
    size_options,
    solid_option,
    work_limit_option,
)
from solver_fca.enumeration import COUNTING_METHODS, count_concepts
from solver_fca.implications.methods import COUNTING_METHODS as RULE_METHODS
from solver_fca.implications.methods import SHORTEST_METHODS
from solver_fca.implications.question import count_implications
from solver_fca.polyadic.switching.question import COUNTING_METHODS as SWITCHING_METHODS
from solver_fca.polyadic.switching.question import count_switching_generators
from solver_fca.stability.generators import count_generators
from solver_fca.stability.methods import METHODS as GENERATOR_METHODS


@click.group()
def count() -> None:
    """Print one exact integer, without storing what is counted.

    \b
    Example:
      solver-fca count concepts karate
    """


@count.command()
@size_options
@method_option(COUNTING_METHODS)
@scheduler_option
@question
def concepts(job: Job, **options: Any) -> None:
    """Count the concepts.

    \b
    Example:
      solver-fca count concepts karate --min-support 10%
    """
    job.write_count(count_concepts(job.read(), budget=job.budget, **options))


@count.command()
@concept_options
@method_option(GENERATOR_METHODS)
@work_limit_option
@question
def generators(job: Job, **options: Any) -> None:
    """Count all the generators of one concept, by default the top.

    \b
    Example:
      solver-fca count generators karate --attribute 0 --method sat
    """
    job.require_use_of_work_limit(options["method"])
    job.write_count(count_generators(job.read(), budget=job.budget, **options))


@count.command()
@rule_options
@shortest_option
@method_option(RULE_METHODS, SHORTEST_METHODS)
@scheduler_option
@question
def implications(job: Job, **options: Any) -> None:
    """Count the proper implications.

    \b
    Example:
      solver-fca count implications karate --min-support 0
    """
    job.write_count(count_implications(job.read(), budget=job.budget, **options))


@count.command()
@solid_option
@method_option(SWITCHING_METHODS)
@question
def switching(job: Job, **options: Any) -> None:
    """Count the switching generators.

    \b
    Example:
      solver-fca count switching karate --solid
    """
    job.write_count(count_switching_generators(job.read(), budget=job.budget, **options))
