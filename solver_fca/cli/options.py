"""The options that commands share, each written once."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, NamedTuple

import click

from solver_fca.cli.job import Settings, running
from solver_fca.contexts.examples import EXAMPLES
from solver_fca.core.question import AUTO, Question
from solver_fca.errors import InputError
from solver_fca.formats import FORMATS
from solver_fca.formats.results import WRITERS
from solver_fca.runtime.budget import DEFAULT_MEMORY_LIMIT

Body = Callable[..., None]
Decorator = Callable[[Body], Body]

# It checks nothing, which the readers and writers do better, but lets a shell complete file names.
PATH = click.Path(readable=False, allow_dash=True)


def combined(*decorators: Decorator) -> Decorator:
    """One decorator that does what these do when stacked in this order."""

    def decorate(body: Body) -> Body:
        for decorator in reversed(decorators):
            body = decorator(body)
        return body

    return decorate


def pass_job(body: Body) -> Body:
    """Give the command a running `Job` in place of whichever shared options it has."""

    @wraps(body)
    def run(**options: Any) -> None:
        shared = {name: options.pop(name) for name in Settings._fields if name in options}
        with running(Settings(**shared)) as job:
            body(job, **options)

    return run


def refuse_given(reason: str, *options: str) -> None:
    """Refuse whichever of the running command's options, by parameter name, the user typed."""
    invocation = click.get_current_context()
    for option in invocation.command.params:
        source = invocation.get_parameter_source(str(option.name))
        if option.name in options and source is click.core.ParameterSource.COMMANDLINE:
            raise InputError(f"{max(option.opts, key=len)} {reason}")


def _column_scales(_context: object, _option: object, choices: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in choice for choice in choices):
        raise click.BadParameter("write NAME=SCALE, such as age=ordinal")
    scales = dict(choice.rsplit("=", 1) for choice in choices)
    if len(scales) < len(set(choices)):
        raise click.BadParameter("one column is given two scales")
    return scales


def _conditions(_context: object, _option: object, choices: tuple[str, ...]) -> Any:
    wanted: dict[str, list[str]] = {}
    for choice in choices:
        column, equals, value = choice.partition("=")
        if not equals or column.endswith(tuple("<>!")):
            raise click.BadParameter("write COLUMN=VALUE, such as country=France")
        wanted.setdefault(column, []).append(value)
    return wanted or None


reading_options = combined(
    click.option(
        "--read-as",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        help="The format of SOURCE, if its suffix does not tell. SOURCE is a file, - for standard "
        f"input, or an example: {', '.join(EXAMPLES)}.",
    ),
    click.option(
        "--encoding", default="utf-8", metavar="NAME", help="Of SOURCE.  [default: utf-8]"
    ),
    click.option(
        "--header/--no-header",
        default=None,
        help="Whether the first line is a header, where that is in doubt.",
    ),
    click.option("--scale", is_flag=True, help="Turn a many-valued table into a context."),
    click.option(
        "--column",
        "column_scales",
        multiple=True,
        callback=_column_scales,
        metavar="NAME=SCALE",
        help="Scale a column as nominal, interordinal, interordinal:18:65, interordinal:all, "
        "ordinal, dichotomic, boolean, list or names, or drop it. Repeat it for each. Implies "
        "--scale.",
    ),
    click.option(
        "--axis",
        "axes",
        multiple=True,
        callback=lambda _context, _option, columns: list(columns) or None,
        metavar="COLUMN",
        help="Each row is one cross, and this column is an axis. Give it twice or more, by "
        "heading or by position from 1.",
    ),
    click.option(
        "--where",
        multiple=True,
        callback=_conditions,
        metavar="COLUMN=VALUE",
        help="Keep only these rows. Repeat it for other columns, or for other values of one.",
    ),
    click.option("--one-mode", is_flag=True, help="Read a two-mode network as an ordinary graph."),
    click.option("--sheet", metavar="NAME", help="Of a workbook that has several."),
)
source_options = combined(click.argument("source", type=PATH), reading_options)
format_option = click.option(
    "--format",
    type=click.Choice(list(WRITERS), case_sensitive=False),
    help="[default: by the suffix of -o, else table]",
)
output_option = click.option(
    "-o",
    "--output",
    type=PATH,
    default="-",
    metavar="FILE",
    help="Write here, once the result is complete.",
)
limit_options = combined(
    click.option("--time-limit", type=float, metavar="SECONDS", help="Stop after this long."),
    click.option(
        "--memory-limit",
        type=float,
        metavar="GB",
        help=f"Refuse a job that needs more.  [default: {DEFAULT_MEMORY_LIMIT:g}]",
    ),
    click.option("--jobs", type=int, metavar="N", help="Cores to use.  [default: all]"),
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Spread what can be over this Dask cluster."
)
work_limit_option = click.option(
    "--work-limit",
    type=float,
    metavar="STEPS",
    help="For one concept's exact count; a billion steps take about a second.",
)
solid_option = click.option("--solid", is_flag=True, help="Only those with no empty component.")
min_size_option = click.option(
    "--min-size",
    callback=lambda _context, _option, sizes: None if sizes is None else sizes.split(","),
    metavar="A,B,C",
    help="Only concepts with at least this many elements on each axis.",
)


def names_option(flag: str, help: str, keyword: str | None = None) -> Decorator:
    """An option to repeat for each name. Its keyword, by default the plural, gets them or None."""
    return click.option(
        f"--{flag}",
        keyword or f"{flag}s",
        multiple=True,
        callback=lambda _context, _option, names: names or None,
        metavar="NAME",
        help=f"{help} Repeat it for each.",
    )


name_filters = combined(
    names_option("containing", "Only concepts whose intent has this attribute.", "containing"),
    names_option("excluding", "Only concepts whose intent lacks this attribute.", "excluding"),
)
selection_options = combined(
    click.option(
        "--min-support",
        default="0",
        metavar="N",
        help="Only concepts with at least N objects, or a share of them such as 28%.",
    ),
    min_size_option,
    solid_option,
    name_filters,
)
side_options = combined(
    names_option("conclusion", "Conclude only these attributes."),
    names_option("premise", "Use only these attributes in premises."),
    click.option("--max-premise", type=int, metavar="K", help="At most K attributes in a premise."),
)
concept_options = combined(
    names_option("attribute", "Choose the concept that these attributes generate."),
    names_option("object", "Choose the concept that these objects generate."),
)


def ranking_options(measures: Sequence[str]) -> Decorator:
    return combined(
        click.option("--top", type=int, metavar="K", help="Only the K best."),
        click.option(
            "--by",
            type=click.Choice(measures, case_sensitive=False),
            help=f"Rank by this.  [default: {measures[0]}, with --top]",
        ),
    )


def method_option(asked: Question[Any, Any]) -> Decorator:
    methods = {method.name: method.description for method in asked.methods}
    return combined(
        click.option(
            "--method",
            type=click.Choice([AUTO, *methods], case_sensitive=False),
            default=AUTO,
            metavar="NAME",
            help="; ".join(
                ["auto (default)", *(f"{name}: {text}" for name, text in methods.items())]
            ),
        ),
        click.option("-v", "--verbose", is_flag=True, help="Say which method answered."),
    )


class Counted(NamedTuple):
    """What `count` and `encode` need of a question. A command's file names it `COUNTED`.

    Attributes:
        example: The arguments of an example, from SOURCE on.
        options: Those that say what is counted.
        counting_options: Further ones that `encode` does not take.
    """

    question: Question[Any, int]
    what: str
    example: str
    options: Decorator = combined()
    counting_options: Decorator = combined()


# All that a command needs to read a context and print an answer.
question = combined(format_option, output_option, source_options, limit_options, pass_job)
