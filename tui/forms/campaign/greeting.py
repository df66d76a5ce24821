"""The notices shown when an encounter opens: a party to bring, newer sheets, and newer notes."""

from contextlib import suppress
from pathlib import Path

from core.commands.people.corrections import Refresh
from core.commands.people.roster import Add
from core.mechanics.people.newer_sheets import refreshed_sheet
from core.model.combatant import Combatant
from core.model.names import as_name, normalize_accents
from core.model.sheet import Sheet
from saves.campaign import parties, table_file
from saves.campaign.parties import FoundParty
from saves.campaign.party_file import Party, decode_save_path
from saves.files.disk import FileProblem
from saves.timeline.log_lines import command_of, read_replay_fields
from saves.timeline.stages import stage
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, joined, line
from tui.desk import Desk


def sheets_from_log(desk: Desk, rows: list[Combatant]) -> dict[str, Sheet]:
    """Return the sheet that the log last gave each row, by id, if the row did not keep it.

    Rows saved in formats 1 to 3 do not keep the sheet that they were given.
    """
    unknown = [c for c in rows if c.given is None]
    by_name: dict[str, Sheet] = {}
    for command in map(command_of, map(read_replay_fields, desk.history.log if unknown else ())):
        if isinstance(command, Add):
            by_name[normalize_accents(command.sheet.name)] = command.sheet
        elif isinstance(command, Refresh):
            by_name |= {normalize_accents(sheet.name): sheet for sheet in command.sheets.values()}
    return {c.id: sheet for c in unknown if (sheet := by_name.get(normalize_accents(c.sheet.name)))}


def newer_library_sheets(desk: Desk) -> dict[str, Sheet]:
    """Return the library's sheet for each row that a refresh would change, by id."""
    shelf = desk.library.sheets
    rows = [c for c in desk.state.everyone() if normalize_accents(c.sheet.name) in shelf]
    rows = [c for c in rows if not (c.spirit or c.ic)]
    logged, found = sheets_from_log(desk, rows), {}
    for c in rows:
        newer = shelf[normalize_accents(c.sheet.name)]
        if refreshed_sheet(c.given_sheet or logged.get(c.id), c.sheet, newer) != c.sheet:
            found[c.id] = newer
    return found


def own_party(desk: Desk) -> FoundParty | None:
    """Return the saved party that is in the open encounter, or None."""
    return parties.load().of(desk.file.path, desk.today.state) if desk.file else None


def parties_to_bring(desk: Desk) -> dict[Path, Party]:
    """Return the parties that this fight does not hold, by path, any already here first."""
    known = parties.load()
    own = known.of(desk.file.path, desk.today.state) if desk.file else None
    others = {path: one for path, one in known.kept.items() if not own or path != own.path}
    return {own.path: own.party} | others if own and not own.held else others


def why_no_party(desk: Desk) -> str | None:
    """Return why no party can be brought, or None if one can."""
    if parties_to_bring(desk):
        return None
    problems = map(sentences.file_problem_sentence, parties.load().problems)
    return next(problems, _("The party has not fought in another encounter."))


def not_held_notice(desk: Desk, party: Party) -> str:
    """Return the notice that this fight does not hold its party, and which key changes that."""
    text = _("The party is now in “{name}”, so nothing here changes it unless you press {key}.")
    if desk.file and party.holder.is_at(desk.file.path):
        text = _("This file differs from the party's own, which stays unless you press {key}.")
    is_namesake = party.holder.name == desk.state.name
    where = as_name(party.holder.path.name) if is_namesake else party.holder.title
    return text.format(name=where, key=desk.keys_of("keep_party"))


def opening_notices(desk: Desk) -> list[str]:
    """Return the notices to show as an encounter opens.

    A prepared fight is offered the party and newer sheets. Any other is only told if it does not
    hold its party.
    """
    own, keys, notices = own_party(desk), desk.keys_of, []
    outdated_party = (
        own.party if own and not own.held and desk.state.party != own.party.mark else None
    )
    if stage(desk.history) != "prepared":
        return [not_held_notice(desk, outdated_party)] if outdated_party else []
    if outdated_party:
        changed = _("The party has changed since it was brought here. {key} brings it again.")
        notices.append(changed.format(key=keys("party")))
    elif not own and parties_to_bring(desk):
        notices.append(_("{key} brings the party as it last stood.").format(key=keys("party")))
    if names := dict.fromkeys(sheet.name for sheet in newer_library_sheets(desk).values()):
        changed = _("Changed in the library: {names}. {key} refreshes those rows.")
        notices.append(changed.format(names=", ".join(names), key=keys("refresh")))
    return notices


class NotesWatch:
    """Tells the GM once each time that the open, prepared encounter's notes have changed."""

    def __init__(self) -> None:
        self._stamp: tuple[int, int] | None = None

    def report_a_change(self, desk: Desk) -> bool:
        """Show a notice if the notes no longer say what the encounter does. Return whether."""
        state, was = desk.today.state, self._stamp
        if not (state.scene and state.scene.file) or state.round or state.ended:
            return False
        with suppress(OSError):
            found = decode_save_path(state.scene.file).stat()
            self._stamp = found.st_mtime_ns, found.st_size
        if self._stamp == was:
            return False
        from sr54.notes.sections import have_notes_changed  # the tracker starts faster without it

        if not have_notes_changed(state.scene):
            return False
        changed = _("The notes have changed: {key} reads them again.")
        said = line((changed.format(key=desk.keys_of("read_notes")), CAUTION))
        desk.notice = joined((said, () if was else desk.notice), " ")
        return True


def offer_to_reopen_the_table(desk: Desk) -> None:
    """Say which key reopens the phones' table, if it was open when the tracker stopped."""
    with suppress(FileProblem):  # opening the table reports it
        last = table_file.load()
        if last and last.open:
            offer = _("The phones' table was open: {key} reopens it.")
            key = desk.keys_of("phones")
            desk.notice = joined((line((offer.format(key=key), CAUTION)), desk.notice), " ")
