"""The subcommands that make a file: `new`, `import` and `recover`."""

import os
import shlex
from pathlib import Path

import click
from msgspec.structs import replace

from core.engine.play import Refusal
from core.model.limits import MOST_RATING
from core.people.roster import Add
from core.secrecy.players import players_sides
from saves.campaign import folder, library, web_sheet
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile, earlier_copies
from sr54.words import sentences
from sr54.words.i18n import N_, _
from sr54.words.lines import clean, plain
from tui.cli.options import (
    FILE,
    Whole,
    as_spelled_there,
    display_options,
    encounter_argument,
    seed_option,
    subcommand,
)
from tui.cli.output import fail, say


def _new_file(_ctx: click.Context, _param: click.Parameter, typed: str) -> Path:
    if typed.endswith(("/", os.sep)):  # Path would drop it, and make a file of the folder's name
        raise FileProblem("folder", Path(typed))
    return Path(typed)


@subcommand(help=N_("Create an empty encounter."))
@click.argument("file", type=click.Path(readable=False), callback=_new_file)
@seed_option
@display_options
def new(file: Path, seed: int | None) -> None:
    earlier = earlier_copies(file)
    EncounterFile.create(file, folder.blank(file.stem, seed))
    if earlier_copies(file) != earlier:
        kept = _("A deleted save had this name. To restore it as a new file: sr54 recover {path}")
        say(kept.format(path=clean(shlex.quote(str(file)))), err=True)


@subcommand("import", help=N_("Import a character from the book's web sheet."))
@click.argument("sheet", type=FILE)
@click.option("--to", "file", type=FILE, help=N_("Into this encounter, instead of the library."))
@click.option("--magic", type=Whole(0, MOST_RATING), help=N_("The character's Magic."))
@click.option("--side", help=N_("The side to join."))
@display_options
def import_sheet(sheet: Path, file: Path | None, magic: int | None, side: str | None) -> None:
    (imported, awakened), shelf = web_sheet.read_export(sheet), library.load()
    if web_sheet.may_lack_skills(imported):
        say(sentences.skills_missing(imported.name), err=True)
    imported = web_sheet.updated(shelf.sheets.get(imported.name), imported)
    if magic is not None:
        imported = replace(imported, magic=magic)
    if file is None:
        library.keep_sheet(imported)
        say(_("{name} is in the library.").format(name=imported.name))
    else:
        opened = EncounterFile(folder.find(file))
        side = min(as_spelled_there(opened.history.state, [side])) if side else None
        usual = min(players_sides(opened.history.state), default=_("runners"))
        player = not side or web_sheet.is_a_player(opened.history.state, side, _("opposition"))
        newcomer = Add(sheet=replace(imported, player=player), side=side or usual)
        [result] = opened.play([newcomer], shelf.lore)
        if isinstance(result, Refusal):
            fail(sentences.refusal(result.reason), 1)
        say(plain(sentences.story(result.events)))
    if web_sheet.lacks_magic(imported, awakened):
        missing = _("{name}'s Magic is missing: the web sheet has none. Give it with --magic.")
        say(missing.format(name=imported.name), err=True)


@subcommand(help=N_("Restore a damaged save's good copy, as a new file."))
@encounter_argument
@display_options
def recover(file: Path) -> None:
    say(clean(str(folder.recover(file).path)))
