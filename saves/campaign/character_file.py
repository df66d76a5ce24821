"""The file that a player saves their character as, and reading either that or a web sheet."""

from pathlib import Path

from msgspec import Raw, Struct
from msgspec.structs import replace

from core.commands.people.roster import Add
from core.mechanics.people.newer_sheets import refreshed_sheet
from core.model.combatant import Combatant
from core.model.facts import Event
from core.model.limits import ItemCount, Name, Nuyen, Tally, Value
from core.model.sheet import Karma, Sheet
from saves.campaign import web_sheet
from saves.files import disk
from saves.files.disk import FileProblem
from saves.files.save_format import FORMAT, check_format, indented_json

MOST_BYTES = 1024 * 1024


class SavedCharacter(Value, frozen=True):
    """A character's sheet, with their unspent karma, their nuyen and their items."""

    format: Tally
    sheet: Sheet
    karma: Karma | None = None
    nuyen: Nuyen = 0
    items: dict[Name, ItemCount] = {}

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def awakened(self) -> bool:
        return self.sheet.magic > 0

    @property
    def may_lack_skills(self) -> bool:
        return False

    def onto(self, old: Sheet | None, given: Sheet | None = None) -> Sheet:
        """Return the saved sheet, or the `old` one with what this one adds to it or raises."""
        return self.sheet if old is None else refreshed_sheet(None, old, self.sheet)

    def arrival(self, sheet: Sheet, side: str) -> Add:
        """Return the command that adds this character, with `sheet` as it has been completed."""
        return Add(sheet=sheet, side=side, karma=self.karma, nuyen=self.nuyen, items=self.items)


ImportedCharacter = web_sheet.WebSheet | SavedCharacter


class _Outline(Struct):
    """The field by which a saved character is told from a web sheet's export."""

    sheet: Raw = Raw()


def encode(c: Combatant) -> bytes:
    """Return the bytes of a character's file."""
    sheet = replace(c.sheet, player=True)
    return indented_json(SavedCharacter(FORMAT, sheet, c.karma, c.nuyen, c.items))


def parse(text: str, path: Path) -> ImportedCharacter:
    """Read the text of a saved character or of a web sheet's export, or raise `FileProblem`."""
    if not disk.decode(text, _Outline, path, "not_a_sheet").sheet:
        return web_sheet.parse(text, path)
    check_format(text, path, FORMAT)
    saved = disk.decode(text, SavedCharacter, path)
    if not saved.sheet.name.strip():
        raise FileProblem("flawed", path, Event("no_name", {}))
    return saved


def read(path: Path) -> ImportedCharacter:
    """Read a saved character or a web sheet's export, or raise `FileProblem`."""
    data = disk.read(path)
    if len(data) > MOST_BYTES:
        raise FileProblem("sheet_too_big", path)
    return parse(disk.text_of(data, path), path)
