"""The table of commands. Each is the function of its own name in the module of that name."""

from importlib import import_module

import click

from solver_fca import __version__

COMMANDS = (
    "info",
    "convert",
    "concepts",
    "stability",
    "generators",
    "communities",
    "implications",
    "basis",
    "switching",
    "closure",
    "connected",
    "count",
    "encode",
    "crosscheck",
    "generate",
    "experiment",
    "draw",
)


class _LazyGroup(click.Group):
    """Imports a command, and the part of the library behind it, only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # An unknown name loads them all, so that click can suggest the nearest.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            self.add_command(getattr(import_module(f"{__name__}.{name}"), name))
        return super().get_command(ctx, cmd_name)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="%(prog)s %(version)s")
def root() -> None:
    """Exact, cross-checked counting for Formal Concept Analysis.

    \b
    Example:
      solver-fca stability karate --top 10
    """
