from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import click

from solver_fca import formats
from solver_fca.cli import PROGRAM, tell
from solver_fca.cli.families import (
    FAMILY,
    FAMILY_LIST,
    family_options,
    given_parameters,
)
from solver_fca.cli.job import Job, require_distinct
from solver_fca.cli.options import pass_job, refuse_given
from solver_fca.encodings.dimacs import dimacs
from solver_fca.errors import InputError, LimitError
from solver_fca.experiments import families
from solver_fca.experiments.instance import Instance
from solver_fca.experiments.monotone import count_directly
from solver_fca.formats.files import writing
from solver_fca.integers import to_decimal
from solver_fca.runtime.budget import Budget

_SECONDS_FOR_DIRECT_COUNT = 1


@click.command(epilog=FAMILY_LIST)
@click.argument("family", type=FAMILY, metavar="FAMILY")
@click.option("--size", type=int, metavar="K", help="Elements on each axis, or variables.")
@click.option("--seed", type=int, default=0, metavar="S", help="[default: 0]")
@family_options
@click.option(
    "--call",
    type=click.IntRange(min=1),
    default=1,
    metavar="1|2",
    help="Which context of a reduction with two calls.  [default: 1]",
)
@click.option(
    "--write-as",
    type=click.Choice(list(formats.FORMATS), case_sensitive=False),
    help="[default: by the suffix of -o, else cxt for two axes and json for more]",
)
@click.option("-o", "--output", "target", default="-", metavar="FILE", help="Write here.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="Stop after this long.")
@pass_job
def generate(
    job: Job,
    family: str,
    size: int | None,
    seed: int,
    call: int,
    write_as: str | None,
    target: str,
    **options: Any,
) -> None:
    """Write a context or a formula. What is known of its answer goes to standard error.

    \b
    Example:
      solver-fca generate power --arity 3 --size 2
      solver-fca generate cnf-stability --shape grid --size 25 -o grid.cxt
    """
    require_distinct(formula=job.settings.source, output=target)
    given = given_parameters(job, options)
    if not families.is_seeded(families.settle(family, given)):
        refuse_given("does not apply: nothing here is left to chance", "seed")
    instance = families.generate(family, size, seed, **given)
    if call > max(len(instance.contexts), 1):
        raise InputError(f"{family} has no call {call}")
    if instance.contexts:
        context = instance.contexts[call - 1]
        if target == "-" and not write_as:
            write_as = "cxt" if len(context.axes) == 2 else "json"
        formats.write(context, target, write_as=write_as, budget=job.budget)
    elif write_as or target.lower().endswith(".gz"):
        raise InputError("a formula is written as plain DIMACS only")
    elif instance.formula:
        with writing(target) as file:
            file.writelines(line.encode() for line in dimacs(instance.formula.encoded()))
    reading = f"{target} --read-as {write_as}" if write_as else target
    facts = [f"{family}: {families.FAMILIES[family].description}"]
    facts += _facts(instance, call, reading)
    job.after_output(lambda: _report(facts))


def _facts(instance: Instance, call: int, reading: str) -> Iterator[str]:
    if instance.contexts:
        solid = " --solid" * instance.solid
        yield f"to count it: {PROGRAM} count {instance.question} {reading}{solid}"
    if len(instance.contexts) == 2:
        yield f"this is the context of count {call}; --call {3 - call} writes the other"
    if instance.formula is None:
        if instance.known is not None:
            yield f"the count is {to_decimal(instance.known)}, by a closed form"
        return
    if instance.contexts:
        yield f"the way back: models = {instance.way_back}"
    if instance.known is not None:
        yield f"the formula has {to_decimal(instance.known)} models, by a closed form"
        return
    with suppress(LimitError):
        models = count_directly(instance.formula, Budget(_SECONDS_FOR_DIRECT_COUNT))
        yield f"the formula has {to_decimal(models)} models, by a direct count"


def _report(facts: list[str]) -> None:
    for fact in facts:
        tell(fact)
