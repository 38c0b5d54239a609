from typing import Any

import click

from solver_fca.cli.job import Job
from solver_fca.cli.options import Counted, method_option, question
from solver_fca.rules.question import COUNT_KEYS, KEY_LISTING

support_option = click.option(
    "--min-support",
    default="1",
    metavar="N",
    help="Only keys that N objects have, or a share such as 5%.  [default: 1]",
)
COUNTED = Counted(COUNT_KEYS, "the keys", "karate --min-support 2", support_option)


@click.command()
@support_option
@method_option(KEY_LISTING)
@question
def keys(job: Job, **options: Any) -> None:
    """List the keys: the minimal sets of attributes that give each intent.

    \b
    Example:
      solver-fca keys living-beings
    """
    job.answer(KEY_LISTING, **options)
