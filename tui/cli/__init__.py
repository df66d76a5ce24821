"""The `sr54` command: gathers the subcommands, and reports file errors."""

import io
import sys
from pkgutil import resolve_name

import click

from saves.campaign import folder, settings
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.encounter_file import good_copy
from sr54.words import i18n, sentences
from sr54.words.i18n import N_, _
from tui.cli.options import TranslatedCommand, display_options, phones_option, set_cli_language
from tui.cli.output import fail, shell_word
from tui.cli.terminal import open_without_file

# Each subcommand's module and function. Only the one that is run gets imported, to start quickly.
_SUBCOMMANDS = {
    "open": "tui.cli.terminal:open_file",
    "demo": "tui.cli.terminal:demo",
    "watch": "tui.cli.terminal:watch",
    "phones": "tui.cli.phones:phones",
    "new": "tui.cli.files:new",
    "prepare": "tui.cli.notes:prepare",
    "notes": "tui.cli.notes:notes",
    "import": "tui.cli.files:import_sheet",
    "recover": "tui.cli.files:recover",
    "apply": "tui.cli.scripts:apply",
    "show": "tui.cli.scripts:show",
    "log": "tui.cli.scripts:log",
    "export": "tui.cli.scripts:export",
    "rehearse": "tui.cli.rehearsing:rehearse",
}


class Sr54(TranslatedCommand, click.Group):
    """The root command group, which also accepts a file in place of a subcommand."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import and return the subcommand of this name, or None if there is none."""
        return resolve_name(_SUBCOMMANDS[cmd_name]) if cmd_name in _SUBCOMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the subcommands in the help, with their descriptions translated."""
        for command in map(resolve_name, _SUBCOMMANDS.values()):
            command.help = command.help and _(command.help)
        super().format_commands(ctx, formatter)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Find the subcommand, treating an unknown word as a file to open."""
        return super().resolve_command(ctx, args if args[0] in _SUBCOMMANDS else ["open", *args])


@click.group(
    cls=Sr54,
    invoke_without_command=True,
    subcommand_metavar="[FILE | COMMAND ...]",
    help=N_("A combat tracker for Shadowrun 54. With FILE, opens it; alone, lists the encounters."),
)
@phones_option
@display_options
@click.version_option(package_name="sr54-tracker", help=N_("Show the version and exit."))
def sr54() -> None:
    ctx = click.get_current_context()
    if ctx.invoked_subcommand is None:
        open_without_file()
    elif "phones" in ctx.meta and ctx.invoked_subcommand not in ("open", "demo"):
        raise click.UsageError(_("--phones goes with a file or with demo."))


def main() -> None:
    """Run the command line, and turn any file error into a message and an exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    set_cli_language(i18n.locale_language())
    try:
        saved = settings.load()
        set_cli_language(saved.lang or i18n.language())
        sr54(obj=saved, prog_name="sr54")
    except FileProblem as fault:
        message = sentences.file_problem_sentence(fault)
        if fault.kind in disk.DAMAGED_FILE_KINDS and good_copy(fault.path):
            offer = _("A good copy is kept. To restore it as a new file: sr54 recover {path}")
            message += "\n" + offer.format(path=shell_word(fault.path))
        elif fault.kind == "missing" and (name := folder.bare_name_of(fault.path)):
            offer = _("For the one in the list of encounters, leave out “.json”: {name}")
            message += "\n" + offer.format(name=shell_word(name))
        fail(message)
    except OSError as error:
        fail(sentences.file_problem_sentence(disk.system_problem(error)))
