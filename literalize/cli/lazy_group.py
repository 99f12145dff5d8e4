"""A command group that imports a subcommand's module on first use."""

import os
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from click import Command, Context, Group
from click.exceptions import NoSuchCommand


class LazyGroup(Group):
    """`subcommands` maps each name to `module:attribute` in this package, in the help's order."""

    def __init__(self, *, subcommands: Mapping[str, str], **attributes: Any) -> None:
        super().__init__(**attributes)
        self._subcommands = subcommands

    def list_commands(self, ctx: Context) -> list[str]:
        return list(self._subcommands)

    def get_command(self, ctx: Context, cmd_name: str) -> Command | None:
        reference = self._subcommands.get(cmd_name)
        return resolve_name(f"{__package__}.{reference}") if reference else None

    def resolve_command(
        self, ctx: Context, args: list[str]
    ) -> tuple[str | None, Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except NoSuchCommand as error:
            name = error.command_name
            if self.invoke_without_command and os.path.isfile(name):
                ctx.fail(f"'{name}' is a file, not a command; give it as  -i {name}")
            # Click takes its suggestions from `commands`, which is empty here.
            raise NoSuchCommand(name, possibilities=self._subcommands, ctx=ctx) from None
