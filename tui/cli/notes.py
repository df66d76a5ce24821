"""The subcommands for the GM's notes: `prepare` reads them, and `notes` prints them."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from core.model.limits import MOST_FIGHTS, USUAL_FIGHTS
from core.model.sheet import Sheet
from core.play.reporting import Refused
from saves.campaign import folder, library, parties
from saves.files.encounter_file import EncounterFile
from sr54.words import sentences
from sr54.words.i18n import N_, _
from sr54.words.lines import clean
from tui.cli.options import FILE, WholeNumberRange, display_options, subcommand
from tui.cli.output import ascii_if_asked, fail, print_raw, say

if TYPE_CHECKING:
    from core.model.encounter import Encounter


def _verdict(file: EncounterFile, fights: int) -> str:
    """Rehearse a prepared fight with the party, careless and playing well, and say how it goes."""
    from core.rehearsal.fights import Plan
    from core.rehearsal.fronts import fighters_by_side
    from sr54.words import rehearsal
    from tui.cli.rehearsing import play_with_progress

    state, _origin = parties.with_borrowed_party(file.history, file.path)
    side = state.players_side()
    if side not in fighters_by_side(state):
        return _("There is no party to rehearse it with.")
    try:
        careless, well = (
            play_with_progress(Plan(state, sharp=sharp), fights, ascii_if_asked)
            for sharp in ((), (side,))
        )
    except Refused as refused:
        return sentences.refusal_sentence(refused.reason)
    except ChildProcessError as error:
        fail(rehearsal.process_failure_sentence(error))
    return rehearsal.both_verdicts(careless, well, side)


@subcommand(help=N_("Make or update the encounters of a Markdown file."))
@click.argument("notes", type=FILE)
@click.option("--rehearse", is_flag=True, help=N_("Say how each one goes against the party."))
@click.option(
    "--fights",
    type=WholeNumberRange(1, MOST_FIGHTS),
    default=USUAL_FIGHTS,
    help=N_("How many fights: 1000 by default."),
)
@click.option("--force", is_flag=True, help=N_("Drop the changes that you made in the tracker."))
@display_options
def prepare(notes: Path, rehearse: bool, fights: int, force: bool) -> None:
    from sr54.notes import preparing
    from sr54.notes.slips import WrongNotes

    try:
        readings = preparing.read_notes(notes)
    except WrongNotes as wrong:
        slips = (f"{clean(str(notes))}, {slip}" for slip in wrong.slips)
        fail("\n".join((*slips, _("No encounter was changed."))), 1)
    if not force and (dropped := list(preparing.dropped_lines(readings))):
        advice = _(
            "Nothing was changed. Put those changes in the notes, or drop them with --force."
        )
        fail("\n".join((*map(clean, dropped), advice)), 1)
    for reading, file in zip(readings, preparing.save(readings), strict=True):
        print_raw(clean(str(file.path)))
        if reading.outcome == "begun":
            say(clean(preparing.outcome_sentence(reading)), err=True)
        elif rehearse:
            verdict = _("{who}: {text}").format(
                who=file.history.state.name, text=_verdict(file, fights)
            )
            say(clean(f"  {verdict}"))


def _print_encounter(state: "Encounter") -> None:
    """Print an encounter as notes, and warn if they cannot hold all of it."""
    from sr54.notes.checking import names_not_held
    from sr54.notes.printed_encounters import EncounterPrinter

    print_raw(EncounterPrinter(state).page())
    if state.round:
        say(_("This fight has begun. The notes leave out its turns and what was spent."), err=True)
    elif names := names_not_held(state, library.load()):
        warning = _("These notes do not hold everything about: {names}.")
        say(clean(warning.format(names=", ".join(names))), err=True)


@subcommand(help=N_("Print an encounter, or a sheet of the library, as notes."))
@click.argument("name")
@display_options
def notes(name: str) -> None:
    from sr54.notes.printed_sheets import SheetPrinter
    from sr54.notes.shelf import Shelf

    path, own = folder.find(Path(name)), library.load()
    shelf = Shelf(own)
    model = shelf.find(name) if shelf.has(name) and not path.is_file() else None
    if isinstance(model, Sheet):
        print_raw("\n".join(SheetPrinter(own.lore).sheet_lines(model)))
    else:
        listed = [] if path.is_file() else folder.encounter_listing(folder.encounters())
        namesakes = (one.path for one in listed if one.name.casefold() == name.casefold())
        _print_encounter(EncounterFile(next(namesakes, path)).history.state)
