"""The commands. Each is the function of its own name in the file of that name."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import click

from solver_fca import __version__

_FILES = sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py"))


class Commands(click.Group):
    """Makes a command from its file, which imports the library, only when it is asked for."""

    def __init__(
        self, *given: Any, make: Callable[[str, ModuleType], click.Command | None], **options: Any
    ) -> None:
        super().__init__(*given, **options)
        self._make = make

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in _FILES if self._load(name)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # An unknown name loads them all, so that click can suggest the nearest.
        if not (cmd_name in _FILES and self._load(cmd_name)):
            self.list_commands(ctx)
        return super().get_command(ctx, cmd_name)

    def _load(self, name: str) -> bool:
        if command := self._make(name, import_module(f"{__name__}.{name}")):
            self.add_command(command, name)
        return command is not None


@click.group(
    cls=Commands,
    make=lambda name, file: getattr(file, name, None),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="%(prog)s %(version)s")
def root() -> None:
    """Exact, cross-checked counting for Formal Concept Analysis.

    \b
    Example:
      solver-fca stability karate --top 10
    """
