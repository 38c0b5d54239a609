import re

import click

from solver_fca.cli.boxes import LabelledBoxes, component_option, typed_components
from solver_fca.cli.job import Job
from solver_fca.cli.options import question
from solver_fca.contexts import AnyContext
from solver_fca.errors import InputError
from solver_fca.polyadic.closure import Order, box_closures, close_box
from solver_fca.polyadic.derivation import Named
from solver_fca.polyadic.freeness import find_monotonicity_violation, find_switching_generator


@click.command()
@component_option
@click.option(
    "--order",
    "orders",
    multiple=True,
    metavar="AXES",
    help="Enlarge the components in this order, such as 2,1,3; h is 1,2,3 and so on. Repeat it to "
    "compare several.  [default: every order]",
)
@question
def closure(job: Job, components: tuple[str, ...], orders: tuple[str, ...]) -> None:
    """Close a box to a concept, or tell whether that is a closure operator.

    Given a box, show the concept that each order of the axes reaches, and the axes on which it
    differs from that of h. Without one, tell whether the context is free of switching generators
    and whether h is monotone, with a witness for each no.

    \b
    Example:
      solver-fca closure karate
      solver-fca closure tags.tuples --component ann --component jazz --component ''
    """
    if orders and not components:
        raise InputError("--order needs a box; give --component once for each axis")
    context = job.read()
    if components:
        chosen = [_order(text, len(context.axes)) for text in orders]
        job.write(_closures(job, context, typed_components(context.axes, components), chosen))
    else:
        job.write(_report(job, context))


def _order(text: str, arity: int) -> Order:
    if text.strip().lower() == "h":
        return tuple(range(1, arity + 1))
    if not re.fullmatch(r"[\s,|]*([0-9]{1,9}\b[\s,|]*)+", text):
        raise InputError(f"an order is h, or axis numbers such as 2,1,3, not {text!r}")
    return tuple(map(int, re.findall("[0-9]" if arity < 10 else "[0-9]+", text)))


def _closures(job: Job, context: AnyContext, box: Named, orders: list[Order]) -> LabelledBoxes:
    by_h = close_box(context, box, budget=job.budget)
    rows: dict[tuple[str, ...], Named] = {}
    for order, concept in box_closures(context, box, orders or None, budget=job.budget).items():
        differing = [str(axis + 1) for axis, part in enumerate(concept) if part != by_h[axis]]
        rows[" ".join(map(str, order)), " ".join(differing) or "none"] = concept
    return LabelledBoxes.of(context.axes, ("order", "differs_on"), rows)


def _report(job: Job, context: AnyContext) -> LabelledBoxes:
    tests = (
        ("switching-free", find_switching_generator, ("generator", "concept 1", "concept 2")),
        ("monotone", find_monotonicity_violation, ("x", "y", "h(x)", "h(y)")),
    )
    rows: dict[tuple[str, ...], Named] = {}
    for name, find, roles in tests:
        for scope in "all", "solid":
            if witness := find(context, solid=scope == "solid", budget=job.budget):
                for role, box in zip(roles, witness, strict=True):
                    rows[name, scope, "no", role] = box
            else:
                rows[name, scope, "yes", "none"] = [()] * len(context.axes)
    return LabelledBoxes.of(context.axes, ("property", "boxes", "holds", "witness"), rows)
