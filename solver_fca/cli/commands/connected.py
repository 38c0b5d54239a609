import click

from solver_fca.cli import tell
from solver_fca.cli.boxes import LabelledBoxes, component_option, typed_components
from solver_fca.cli.job import Job
from solver_fca.cli.options import question
from solver_fca.contexts import AnyContext
from solver_fca.core.axis import Axis
from solver_fca.errors import InputError
from solver_fca.polyadic.connected import (
    iter_maximal_connected,
    iter_phantom_tuples,
    iter_recovered_concepts,
)
from solver_fca.polyadic.database import Database
from solver_fca.polyadic.derivation import Named, grouped


@click.command()
@component_option
@click.option("--phantoms", is_flag=True, help="List the pairwise linked tuples that are absent.")
@click.option(
    "--concepts", is_flag=True, help="List the solid concepts, recovered from the subsets."
)
@click.option(
    "--edges",
    is_flag=True,
    help="SOURCE has a link on each line: type, name, type, name. The types, in alphabetical "
    "order, take the place of axes.",
)
@question
def connected(
    job: Job, components: tuple[str, ...], phantoms: bool, concepts: bool, edges: bool
) -> None:
    """List the maximal complete connected subsets of the elements.

    Two elements are linked if some tuple holds both. A set is complete if its elements of related
    types are all linked. Given such a set with --component, show its Comp, Aug and g.

    \b
    Example:
      solver-fca connected karate
      solver-fca connected tags.tuples --phantoms
    """
    if phantoms + concepts + bool(components) > 1:
        raise InputError("choose only one of --phantoms, --concepts and --component")
    if edges and (phantoms or concepts):
        raise InputError("--phantoms and --concepts need a context, and --edges gives only links")
    context = job.read()
    if phantoms or concepts:
        find = iter_phantom_tuples if phantoms else iter_recovered_concepts
        job.write_batches(find(context, budget=job.budget))
        return
    database = (
        _of_edges(job, context) if edges else Database.from_context(context, budget=job.budget)
    )
    if components:
        job.write(_operators(database, components))
    else:
        job.write_batches(iter_maximal_connected(database, budget=job.budget))


def _of_edges(job: Job, table: AnyContext) -> Database:
    if len(table.axes) != 4:
        raise InputError(
            f"--edges needs four columns (type, name, type, name), but {job.settings.source} "
            f"has {len(table.axes)}"
        )
    rows = (map(Axis.__getitem__, table.axes, row) for row in table.tuples().tolist())
    database = Database.from_edges((((s, a), (t, b)) for s, a, t, b in rows), budget=job.budget)
    tell(f"the components are the types {', '.join(map(repr, database.types))}")
    return database


def _operators(database: Database, components: tuple[str, ...]) -> LabelledBoxes:
    by_type = zip(database.types, typed_components(database.axes, components), strict=True)
    ccs = [(kind, name) for kind, names in by_type for name in names]
    operators = {"Comp": database.comp, "Aug": database.aug, "g": database.g}
    rows: dict[tuple[str, ...], Named] = {
        (name,): grouped(operator(ccs), database.types) for name, operator in operators.items()
    }
    return LabelledBoxes.of(database.axes, ("operator",), rows)
