import click

from solver_fca import formats
from solver_fca.cli.job import Job, protect_source
from solver_fca.cli.options import limit_options, pass_job, source_options


@click.command()
@source_options
@click.argument("target")
@click.option(
    "--write-as",
    type=click.Choice(list(formats.FORMATS), case_sensitive=False),
    help="The format of TARGET, if its suffix does not tell. TARGET - is standard output.",
)
@click.option(
    "--drop-names",
    is_flag=True,
    help="Write each element as its position from 1, as FIMI miners and Matrix Market need.",
)
@limit_options
@pass_job
def convert(job: Job, target: str, write_as: str | None, drop_names: bool) -> None:
    """Save a context in another format. It reads back equal, or the format refuses it.

    \b
    Example:
      solver-fca convert karate karate.graphml
      solver-fca convert zoo.cxt zoo.dat --drop-names
      solver-fca convert zoo.cex - --write-as cxt
    """
    protect_source(job.settings.source, target)
    write_as = formats.format_to_write(target, write_as)  # before a long read
    formats.write(job.read(), target, write_as=write_as, drop_names=drop_names, budget=job.budget)
