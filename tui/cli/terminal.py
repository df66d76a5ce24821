"""The subcommands that fill the terminal. Only they import Textual."""

import gc
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from saves.campaign import folder
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from sr54.words.i18n import N_, _
from sr54.words.lines import clean
from tui.cli.options import (
    FILE,
    chosen_settings,
    display_options,
    encounter_argument,
    match_side_names,
    phones_option,
    seed_option,
    side_option,
    subcommand,
)
from tui.cli.output import fail, shell_word

if TYPE_CHECKING:
    import socket


def require_terminal() -> None:
    """Exit with an error unless the input and one of the outputs are a terminal."""
    keys, *outputs = (bool(s and s.isatty()) for s in (sys.stdin, sys.stdout, sys.stderr))
    if not (keys and any(outputs)):
        fail(_("This command needs a terminal. Over SSH, use ssh -t."))


@contextmanager
def _reporting_a_bug(message: Callable[[], str]) -> Iterator[None]:
    """On an unexpected exception, print its traceback and then `message()`, and exit."""
    try:
        yield
    except (FileProblem, OSError):
        raise  # `main` reports these
    except Exception:
        fail(f"{traceback.format_exc()}\n{message()}", 1)


def _crash_message(file: EncounterFile | None) -> str:
    """Return the message shown after a bug, with the command that reopens the tracker."""
    said = _("The tracker met a bug, shown above. Every step is saved. To go on: {command}")
    return said.format(command=f"sr54 {shell_word(file.path)}" if file else "sr54")


def listen_if_asked() -> "socket.socket | None":
    """Return a socket listening on the `--phones` address, or None without that option.

    It exits if the address is unusable, so call it before creating any file.
    """
    asked = click.get_current_context().meta.get("phones")
    if asked is None:
        return None
    from saves.campaign import table_file
    from sr54.phones.address import AddressProblem, listen, parse_address

    try:
        address = parse_address(asked)
        table_file.check_unclaimed()
        return listen(address)
    except AddressProblem as problem:
        fail(str(problem))


def run_tracker(file: EncounterFile | None, listener: "socket.socket | None" = None) -> None:
    """Run the tracker on `file`, or on the list of encounters. `listener` serves the phones."""
    gc.disable()  # importing makes no garbage; the app turns collection back on
    from tui.display.tracker_app import run
    from tui.forms.campaign import greeting
    from tui.forms.on_demand import opening
    from tui.tracker import Tracker

    tracker = Tracker(file, chosen_settings())
    if listener:
        opening.open_table(tracker, listener)
    else:
        greeting.offer_to_reopen_the_table(tracker)
    with _reporting_a_bug(lambda: _crash_message(tracker.file)):
        run(tracker)


@subcommand("open", hidden=True, context_settings={"allow_extra_args": True})
@encounter_argument
@phones_option
@display_options
def open_file(file: Path) -> None:
    ctx = click.get_current_context()
    if ctx.args:
        mistake = _("“{word}” is not a command, and only one file can be opened.")
        raise click.UsageError(mistake.format(word=clean(str(file))), ctx.parent)
    opened = EncounterFile(file)
    listener = listen_if_asked()
    require_terminal()
    run_tracker(opened, listener)


def open_without_file() -> None:
    """List the encounters. With `--phones`, go straight to the one that was open last."""
    listener = listen_if_asked()
    require_terminal()
    last = folder.last_opened() if listener else None
    run_tracker(EncounterFile(last) if last else None, listener)


@subcommand(help=N_("Open a fresh copy of an example fight."))
@click.argument("which", type=click.Choice(["matrix"]), required=False)
@seed_option
@phones_option
@display_options
def demo(seed: int | None, which: str | None = None) -> None:
    from saves.campaign import examples
    from sr54.campaign.stock import matrix_demo

    listener = listen_if_asked()
    require_terminal()
    if which == "matrix":
        history = matrix_demo(seed)
    else:
        history = examples.demo(_("Dockside ambush"), _("hold the door"), seed)
    run_tracker(folder.create(history), listener)


@subcommand(help=N_("Follow an encounter, or the GM's fight, as the players may see it."))
@click.argument("file", type=FILE, required=False)
@side_option
@display_options
def watch(file: Path | None, sides: tuple[str, ...]) -> None:
    try:
        opened = EncounterFile(folder.find(file)) if file else None
    except FileProblem:  # the cause could name someone hidden
        fail(
            _("{path} cannot be opened. The GM can see why with sr54 show.").format(
                path=clean(str(file))
            )
        )
    require_terminal()
    from sr54.players.watched_save import WatchedSave
    from tui.display.tracker_app import run
    from tui.screens.watch import Watch

    known = match_side_names(opened.history.state, sides) if opened else sides
    chosen = chosen_settings()
    with _reporting_a_bug(lambda: _("The view met a bug. The fight is safe: open the view again.")):
        run(Watch(WatchedSave(opened, known), ascii=chosen.ascii, theme=chosen.theme))
