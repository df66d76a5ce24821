"""The list of encounters, and its trash."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

from core.commands.fight.settings import ChangeSettings
from core.model.limits import LONGEST_NAME
from core.play.outcomes import Refusal
from saves.campaign import folder, party_keeper, places
from saves.campaign.examples import demo
from saves.campaign.folder import ListedEncounter
from saves.campaign.party_file import decode_save_path
from saves.files.disk import DAMAGED_FILE_KINDS, FileProblem, companion_path
from saves.files.encounter_file import EncounterFile, good_copy
from saves.timeline.history import History
from sr54.words import sentences
from sr54.words.i18n import N_, _, ngettext
from sr54.words.lines import (
    CURSOR,
    DANGER,
    KEY,
    MAGIC,
    PLAIN,
    QUIET,
    SELECTED_ROW,
    STRONG,
    TITLE,
    Line,
    fold_for_search,
    joined,
    line,
    styled,
)
from sr54.words.terms import word
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.kit.fields import Text
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.keymap import KeyAction, Keymap, Sections
from tui.kit.editing import LineEditor
from tui.kit.panes import LazyLines, Pane, Scroll, Stack, VerticalStack
from tui.kit.text import clickable, fit, tinted
from tui.kit.view import Hint, index_after_key, key_name
from tui.screens.keyed import KeyedScreen


class EncounterList(KeyedScreen):
    """The screen that lists the saved encounters."""

    screen = "encounters"

    def __init__(self, desk: Desk, keymap: Keymap, select: Path | None = None) -> None:
        super().__init__(desk, keymap)
        self.at, self._scroll = 0, Scroll()
        self._load_listing()
        self._select(select or folder.last_opened())

    def _load_listing(self) -> None:
        """Read the list of saved encounters from disk, and drop the filter."""
        self.listed = self.all = places.listing_with_parties()
        self._names = Counter(one.name for one in self.all)
        self.filter: LineEditor | None = None

    @property
    def typing(self) -> bool:  # type: ignore[override]
        return self.filter is not None

    @property
    def editing(self) -> bool:
        return self.typing

    def reload_list(self, select: object = None) -> None:
        """Close any form, reload the list, and put the cursor on the path `select` if listed."""
        self.desk.back_to_screen()
        self._load_listing()
        self._select(select)

    def _select(self, select: object) -> None:
        paths = [one.path for one in self.listed]
        self.at = paths.index(select) if select in paths else max(0, min(self.at, len(paths) - 1))

    def _apply_filter(self) -> None:
        """List only the encounters that match every word typed, and select the first."""
        words = fold_for_search(self.filter.text).split() if self.filter else []
        self.listed, self.at = [], 0
        for one in self.all:
            text = fold_for_search(
                f"{one.name} {_stage_label(one)} {self._file_name(one)} {one.sides_text}"
            )
            if all(word in text for word in words):
                self.listed.append(one)

    def _file_name(self, one: ListedEncounter) -> str:
        """Return the save's name if it is damaged or has a namesake, or else that of any notes."""
        if self._names[one.name] > 1 or one.damaged:
            return one.path.name
        return decode_save_path(one.notes.file).name if one.notes else ""

    def key(self, key: str) -> None:
        """Handle a key. While there is a filter, letters are typed into it, and escape drops it."""
        if self.filter is None or key in ("enter", "up", "down", "pageup", "pagedown"):
            super().key(key)
        elif key == "escape":
            self.reload_list(self.listed[self.at].path if self.listed else None)
        elif self.filter.key(key):
            self._apply_filter()

    def paste(self, text: str) -> None:
        """Add the text, cut to the longest name, to the filter. With no filter, ignore it."""
        if self.filter:
            self.filter.insert(text[:LONGEST_NAME])
            self._apply_filter()

    def navigate(self, key: str) -> None:
        """Move the cursor, or start a filter on "/" or on a letter or digit, which is typed in."""
        if key == "/" or (len(key) == 1 and key.isalnum()):
            self.filter = LineEditor(key.removeprefix("/"))
            self._apply_filter()
        elif (to := index_after_key(key, self.at, len(self.listed))) is not None:
            self.at = to

    def navigation(self) -> list[Hint]:
        return [("↑↓", _("Select a row")), ("/", _("filter"))]

    def hints(self) -> list[Hint]:
        """Return the filter's keys while there is one, or else the list's."""
        if self.filter:
            opening = key_name("enter"), _("open")
            return [opening, (key_name("escape"), _("back")), ("↑↓", _("choose"))]
        hints = super().hints()
        return [*hints[:2], ("/", _("filter")), *hints[2:]] if self.all else hints

    def click(self, kind: str, which: str) -> None:
        """Select the clicked encounter, or open it if it was already selected."""
        if kind != "entry" or int(which) >= len(self.listed):
            return
        if int(which) == self.at:
            self.keymap.by_id["open"].start(self.desk)
        self.at = int(which)

    def _row(self, index: int, cells: int) -> Line:
        """Return an encounter's clickable line: name, stage, time of saving and sides."""
        one, here = self.listed[index], index == self.at
        name = styled(fit(line(one.name), min(40, cells // 3)), CURSOR if here else STRONG)
        stage = (
            (_("damaged"), DANGER)
            if one.damaged
            else (_stage_label(one), MAGIC if one.place_of else PLAIN)
        )
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(one.saved / 1e9)) if one.saved else ""
        about = joined((line((self._file_name(one), QUIET)), line(one.sides_text)))
        row = line(
            "›" if here else " ", name, " ", fit(line(stage), 11), (f"{when:18}", QUIET), about
        )
        row = tinted(fit(row, cells), SELECTED_ROW) if here else fit(row, cells)
        return clickable(row, f"entry:{index}")

    def _welcome(self) -> list[Line]:
        """Return the lines for an empty list, which offer the ways to begin."""
        lines = [line(_("There is no encounter yet.")), ()]
        ways = "new_party", "read_notes", "new_encounter", "demo"
        for action in map(self.keymap.by_id.__getitem__, ways):
            keys = action.shown_keys()
            lines.append(clickable(line("  ", (keys, KEY), "  ", _(action.label)), f"keys:{keys}"))
        return lines

    def panes(self, cells: int, rows: int) -> Stack:
        """Return the header, with any filter, and the list scrolled to the cursor."""
        lines = LazyLines(len(self.listed), lambda index: self._row(index, cells - 4))
        self._scroll.follow(range(self.at, self.at + 1), rows - 3)
        title = line((_("Encounters"), STRONG))
        header, nothing = line(("SR54 Tracker", TITLE)), self._welcome()
        if self.filter:
            header += line("  ", (_("Search"), QUIET), " ", self.filter.show(cells // 2))
            nothing = [line((_("nothing matches"), QUIET))]
        return VerticalStack(
            [
                Pane("header", [header], cells, 1),
                Pane(
                    "list",
                    lines or nothing,
                    cells,
                    rows - 1,
                    "box",
                    title,
                    scroll=self._scroll,
                ),
            ]
        )


def _stage_label(one: ListedEncounter) -> str:
    """Return "prepared", "ended" or "party", or else the round that the fight is in."""
    stages = {"prepared": _("prepared"), "ended": _("ended"), "between_fights": _("party")}
    return stages.get(one.stage) or _("round {round}").format(round=one.round)


def _size_and_round(one: ListedEncounter) -> str:
    """Return text such as "5 combatants, round 2", with no round if it is 0."""
    count = ngettext("{count} combatant", "{count} combatants", one.combatants).format(
        count=one.combatants
    )
    return f"{count}, {_('round {round}').format(round=one.round)}" if one.round else count


def _screen(desk: Desk) -> EncounterList:
    """Return the list of encounters, which must be the desk's bottom view."""
    screen = desk.views[0]
    assert isinstance(screen, EncounterList)
    return screen


def _chosen(desk: Desk) -> ListedEncounter:
    return _screen(desk).listed[_screen(desk).at]


def _needs_an_encounter(desk: Desk) -> str | None:
    """Return why no encounter is selected, or None if one is."""
    screen = _screen(desk)
    if screen.listed:
        return None
    return _("No encounter matches.") if screen.all else _("There is no encounter yet.")


def _open(desk: Desk) -> None:
    """Open the selected encounter, or offer its backup if it is damaged.

    Raise FileProblem for any other fault, or if no backup opens.
    """
    try:
        desk.open(places.open_listed(_chosen(desk)))
    except FileProblem as fault:
        kept = good_copy(fault.path) if fault.kind in DAMAGED_FILE_KINDS else None
        if kept is None:
            raise
        _offer_the_good_copy(desk, fault, kept)


def _offer_the_good_copy(desk: Desk, fault: FileProblem, kept: History) -> None:
    """Drop the keys typed ahead, and offer to save the backup `kept` as a new file and open it."""
    path = fault.path
    offer = _("A good copy is kept, from round {round}. Open it as a new file?")
    cause = sentences.file_problem_sentence(FileProblem(fault.kind, Path(path.name), fault.detail))
    said = [cause, offer.format(round=kept.state.round)]
    desk.drop_keys()
    ask(
        desk,
        _("Damaged save"),
        [],
        info=lambda: said,
        done=lambda: desk.open(folder.save_recovered(path, kept, companion_path(path, "good"))),
        verb=_("open"),
    )


def _ask_name(desk: Desk, title: str, name: str, then: Callable[[str], object]) -> None:
    """Open a form that requires a name, starting from `name`, and pass the answer to `then`."""
    field = Text(word("field", "name"), name, needed=True)
    ask(desk, title, [field], done=lambda: then(field.text))


def _new(desk: Desk) -> None:
    """Ask for a name, then save an empty encounter under it and open that."""
    _ask_name(
        desk,
        _("New encounter"),
        "",
        lambda name: desk.open(folder.create(folder.blank_history(name))),
    )


def _new_party(desk: Desk) -> None:
    """Ask for a name, then save an empty party's place under it and open that."""

    def then(name: str) -> None:
        desk.open(places.create_for_a_new_party(name, _("runners")))

    _ask_name(desk, _("New party"), "", then)


def _read_notes(desk: Desk) -> None:
    """Ask for a file of notes, starting on that of the selected encounter or of the latest."""
    from tui.screens import notes  # the tracker starts faster without it

    screen = _screen(desk)
    rows = [*screen.listed[screen.at :][:1], *screen.all]
    notes.read(desk, next((one.notes.file for one in rows if one.notes), ""))


def _needs_a_fight(desk: Desk) -> str | None:
    """Return why no fight is selected, or None if one is."""
    is_a_party = _("This is for an encounter, not a party.")
    return _needs_an_encounter(desk) or (is_a_party if _chosen(desk).place_of else None)


def _copy(desk: Desk) -> None:
    """Ask for a name, save a copy of the selected encounter under it, and select the copy."""
    file = EncounterFile(_chosen(desk).path)

    def then(name: str) -> None:
        _screen(desk).reload_list(folder.copy(file.history, name).path.absolute())

    _ask_name(desk, _("Copy the encounter"), _chosen(desk).name, then)


def _rename(desk: Desk) -> None:
    """Ask for a new name for the selected encounter, and apply it or show why it is refused.

    The file keeps its name, as a players' view or a script may be following it.
    A party that the fight holds is updated too.
    """
    file = places.open_listed(_chosen(desk))

    def then(name: str) -> None:
        [result] = file.play([ChangeSettings(name=name)])
        if isinstance(result, Refusal):
            desk.say(sentences.refusal_sentence(result.reason))
        else:
            _screen(desk).reload_list(file.path)
            party_keeper.transfer_party_hold(file, file)

    _ask_name(desk, _("Rename the encounter"), _chosen(desk).name, then)


def rehearse(desk: Desk, file: EncounterFile) -> None:
    """Open the rehearsal screen for a save, or show why it cannot be rehearsed."""
    from tui.screens.rehearsal import open_rehearsal  # the tracker starts faster without it

    open_rehearsal(desk, file)


def _show_phones(desk: Desk) -> None:
    from tui.screens import phones  # the tracker starts faster without it

    phones.show(desk)


def _delete(desk: Desk) -> None:
    """Move the selected encounter to the trash without asking, and say how to bring it back."""
    one, screen = _chosen(desk), _screen(desk)
    if one.place_of:
        places.move_to_trash(places.open_listed(one).path, one.place_of)
    else:
        folder.move(one.path, folder.trash())
    screen.reload_list()
    key = screen.keymap.by_id["restore"].shown_keys()
    desk.say(_("{name} is in the trash. {key} brings it back.").format(name=one.name, key=key))


def _restore(desk: Desk) -> None:
    """Ask which encounter to take out of the trash, then move it back and select it."""
    binned = folder.encounter_listing(folder.trash())
    choice = Pick(
        _("Encounter"),
        lambda: [Option(e.path, e.name, _size_and_round(e)) for e in binned],
        stop=True,
    )

    def done() -> None:
        restored = folder.move(choice.value, folder.encounters()).absolute()
        if party_id := next(one.place_of for one in binned if one.path == choice.value):
            places.restore_party(party_id)
        _screen(desk).reload_list(restored)

    ask(desk, _("Restore from the trash"), [choice], done=done)


def open_demo(desk: Desk) -> None:
    """Save the example fight as a new encounter, and open it."""
    desk.open(folder.create(demo(_("Dockside ambush"), _("hold the door"))))


def _needs_trash(_desk: Desk) -> str | None:
    """Return a message if the trash is empty, or else None."""
    return None if any(folder.trash().glob("*.json")) else _("The trash is empty.")


def quit(desk: Desk) -> None:
    desk.done = True


ENCOUNTER_ACTIONS: Sections = {
    N_("Encounters"): (
        KeyAction(
            "open", "enter", N_("Open the encounter"), _open, _needs_an_encounter, N_("open")
        ),
        KeyAction("new_encounter", "n", N_("New encounter"), _new, None, N_("new")),
        KeyAction("read_notes", "N", N_("Read notes"), _read_notes, None, N_("notes")),
        KeyAction("new_party", "P", N_("New party"), _new_party, None, N_("new party")),
        KeyAction(
            "copy_encounter", "c", N_("Copy the encounter"), _copy, _needs_a_fight, N_("copy")
        ),
        KeyAction(
            "rename", "r", N_("Rename the encounter"), _rename, _needs_an_encounter, N_("rename")
        ),
        KeyAction(
            "delete", "d", N_("Move it to the trash"), _delete, _needs_an_encounter, N_("delete")
        ),
        KeyAction(
            "restore", "u", N_("Restore from the trash"), _restore, _needs_trash, N_("restore")
        ),
        KeyAction(
            "rehearse_listed",
            "H",
            N_("Rehearse the fight"),
            lambda desk: rehearse(desk, EncounterFile(_chosen(desk).path)),
            _needs_a_fight,
            N_("rehearse"),
        ),
        KeyAction("phones", "Q", N_("The phones: QR code and seats"), _show_phones),
        KeyAction("demo", "e", N_("Open the example fight"), open_demo),
        KeyAction("leave", "q", N_("Quit"), quit, None, N_("quit")),
    )
}


def keymap(remapped: Mapping[str, str]) -> Keymap:
    return Keymap(ENCOUNTER_ACTIONS, remapped)
