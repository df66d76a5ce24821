"""The fight's summary page, from which karma, pay and loot are given."""

from core.model.scene import Loot, Scene
from saves.campaign import folder
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from saves.timeline.stages import entries
from sr54.words.i18n import _
from sr54.words.lines import Line
from sr54.words.summary import Sections, gm_sections, loot_section
from tui.desk import Desk
from tui.forms.campaign.karma import award, hand_out, is_handed_out
from tui.forms.campaign.party_place import go_on_to, next_in_the_notes
from tui.kit.view import Hint
from tui.parts.summary_lines import summary_lines
from tui.screens.pager import Pager


class _Summary(Pager):
    """The page that sums up the open fight, or in the party's place the `fight` that it is from."""

    def __init__(self, desk: Desk, fight: History | None) -> None:
        super().__init__(desk, _("Summary of the fight"), self._lines)
        self._fight = fight
        self._scene = (fight or desk.today).state.scene or Scene()
        self._next = next_in_the_notes(self._scene)
        self._cached_lines: tuple[History, int, list[Line]] | None = None

    def _lines(self, cells: int) -> list[Line]:
        """Return the summary's lines, rebuilt only when the history or width has changed."""
        history = self.desk.history
        if not self._cached_lines or self._cached_lines[:2] != (history, cells):
            sections = gm_sections(history.state, entries(self._fight or history))
            self._cached_lines = history, cells, summary_lines(self._to_do() | sections, cells)
        return self._cached_lines[2]

    def _to_do(self) -> Sections:
        """Return the sections for what the notes offer: loot, and the next encounter."""
        sections = loot_section(self._scene)
        for texts in sections.values():
            texts += [_("It has been handed out.")] * is_handed_out(self.desk, self._scene)
        return sections | ({_("Next in your notes"): [self._next.name]} if self._next else {})

    def _has_loot(self) -> bool:
        return bool(self.desk.state.combatants) and self._scene.loot != Loot()

    def key(self, key: str) -> None:
        """Give karma and pay on k, loot on o, or go to the next fight on n, or act as a pager."""
        if key == "k" and self.desk.state.combatants:
            award(self.desk, then=lambda: self.desk.push(self))
        elif key == "o" and self._has_loot():
            hand_out(self.desk, self._scene, then=lambda: self.desk.push(self))
        elif key == "n" and self._next:
            go_on_to(self.desk, self._next.path)
        else:
            super().key(key)

    def hints(self) -> list[Hint]:
        loot = [("o", _("loot"))] if self._has_loot() else []
        later = [("n", _("next fight"))] if self._next else []
        return [("k", _("karma and pay")), *loot, *later, *super().hints()]


def show_fight(desk: Desk, fight: History) -> None:
    """Show the summary of a fight that is open, or that the party has just come home from."""
    desk.push(_Summary(desk, fight if desk.state.place_of else None))


def show(desk: Desk) -> None:
    """Show the summary of the open fight, or in the party's place that of the last one played."""
    if not desk.state.place_of:
        show_fight(desk, desk.today)
    elif last := folder.fight_being_played():
        show_fight(desk, EncounterFile(last).history)
    else:
        desk.say(_("No party has fought yet."))
