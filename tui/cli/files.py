"""The subcommands that make a file: `new`, `import` and `recover`."""

import os
from pathlib import Path

import click
from msgspec.structs import replace

from core.commands.people.corrections import Edit
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.limits import MOST_RATING
from core.model.sheet import Sheet
from core.play.outcomes import Refusal
from saves.campaign import character_file, folder, library, web_sheet
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile, earlier_copies
from sr54.campaign import importing
from sr54.fight.live_fight import LiveFight
from sr54.words import sentences
from sr54.words.i18n import N_, _
from sr54.words.lines import clean, plain_text
from tui.cli.options import (
    FILE,
    WholeNumberRange,
    display_options,
    encounter_argument,
    match_side_names,
    seed_option,
    subcommand,
)
from tui.cli.output import fail, say, shell_word


def _parse_new_file_path(_ctx: click.Context, _param: click.Parameter, typed: str) -> Path:
    """Return the typed text as a path. Raise `FileProblem` if it ends with a slash."""
    if typed.endswith(("/", os.sep)):  # Path would drop it, and make a file of the folder's name
        raise FileProblem("folder", Path(typed))
    return Path(typed)


@subcommand(help=N_("Create an empty encounter."))
@click.argument("file", type=click.Path(readable=False), callback=_parse_new_file_path)
@seed_option
@display_options
def new(file: Path, seed: int | None) -> None:
    earlier = earlier_copies(file)
    EncounterFile.create(file, folder.blank_history(file.stem, seed))
    if earlier_copies(file) != earlier:
        kept = _("A deleted save had this name. To restore it as a new file: sr54 recover {path}")
        say(kept.format(path=shell_word(file)), err=True)


def _row_to_update(state: Encounter, name: str, side: str | None) -> Combatant | None:
    """Return the combatant of this name that an import updates, if any. Exit if ambiguous."""
    rows = [c for c in importing.namesakes(state, name) if side in (None, c.side)]
    if len(rows) > 1 and rows[0].side == rows[1].side:
        several = _("Several here are named {name}. Update one of them in the tracker.")
        fail(several.format(name=name), 1)
    return rows[0] if rows else None


def _play_import(
    fight: LiveFight,
    imported: character_file.ImportedCharacter,
    sheet: Sheet,
    row: Combatant | None,
    side: str | None,
) -> None:
    """Add the sheet to the fight, or update `row` with it, and print the result. Exit if refused.

    Without a `side`, a newcomer joins the default side for imports.
    """
    state = fight.history.state
    side = importing.default_import_side(state) if side is None else side
    newcomer = imported.arrival(replace(sheet, player=importing.is_a_player(state, side)), side)
    if row and row.sheet == sheet:
        say(_("{name} is up to date.").format(name=sheet.name))
        return
    [result] = fight.play_all([Edit(target=row.id, sheet=sheet) if row else newcomer])
    if isinstance(result, Refusal):
        fail(sentences.refusal_sentence(result.reason), 1)
    say(plain_text(sentences.events_line(result.events)))
    for warning in fight.party_warnings():
        say(sentences.warning_sentence(warning), err=True)


@subcommand("import", help=N_("Import a character from the book's web sheet, or a phone's file."))
@click.argument("sheet", type=FILE)
@click.option("--to", "file", type=FILE, help=N_("Into this encounter, instead of the library."))
@click.option("--update", is_flag=True, help=N_("With --to: update the row of that name, if any."))
@click.option("--magic", type=WholeNumberRange(0, MOST_RATING), help=N_("The character's Magic."))
@click.option("--side", help=N_("The side to join."))
@display_options
def import_sheet(
    sheet: Path, file: Path | None, magic: int | None, side: str | None, update: bool = False
) -> None:
    imported = character_file.read(sheet)
    name, row = imported.name, None
    for warning in importing.missing_skill_notices(imported):
        say(warning, err=True)
    fight = LiveFight(EncounterFile(folder.find(file))) if file else None
    if fight:
        side = min(match_side_names(fight.history.state, [side])) if side else None
        row = _row_to_update(fight.history.state, name, side) if update else None
    old = row.sheet if row else library.load().sheets.get(name)
    new = imported.onto(old, row.given_sheet if row else None)
    new = new if magic is None else replace(new, magic=magic)
    if fight:
        _play_import(fight, imported, new, row, side)
    else:
        library.store_sheet(new)
        say(_("{name} is in the library.").format(name=name))
    for remark in importing.import_loss_notices(old, new) + importing.kept_rating_notices(
        imported, new
    ):
        say(remark, err=True)
    if web_sheet.lacks_magic(new, imported.awakened):
        missing = _("{name}'s Magic is missing: the web sheet has none. Give it with --magic.")
        say(missing.format(name=name), err=True)


@subcommand(help=N_("Restore a damaged save's good copy, as a new file."))
@encounter_argument
@display_options
def recover(file: Path) -> None:
    say(clean(str(folder.recover(file).path)))
