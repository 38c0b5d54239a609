from collections.abc import Iterator, Mapping
from itertools import count

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import question

_AXES = {2: ["objects", "attributes"], 3: ["objects", "attributes", "conditions"]}


def _keyed(origin: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    numbers = count(1)
    for label, fact in origin.items():
        # A column's name goes in the value, where it keeps the spelling that --column needs.
        if label.startswith("column "):
            yield f"column_{next(numbers)}", f"{label.removeprefix('column ')}: {fact}"
        else:
            yield label.replace(" ", "_"), fact


@click.command()
@question
def info(job: Job) -> None:
    """Show a context's shape, its density and how it was read.

    \b
    Example:
      solver-fca info karate
    """
    context = job.read()
    shape = context.shape
    labels = _AXES.get(len(shape)) or [f"axis_{number + 1}" for number in range(len(shape))]
    size = {**dict(zip(labels, shape, strict=True)), "crosses": context.crosses}
    origin = dict(_keyed(context.origin))
    job.write_record({**size, "density": context.density, **origin})
