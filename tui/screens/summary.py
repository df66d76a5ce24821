"""The fight's summary page, and the form that awards karma."""

from functools import partial

from core.commands.people.karma import Award
from saves.timeline.history import History
from saves.timeline.stages import entries
from sr54.words.i18n import _
from sr54.words.lines import Line
from sr54.words.summary import gm_sections
from sr54.words.terms import word
from tui.desk import Desk
from tui.forms.campaign.party import remind_party_not_held
from tui.forms.kit import choices
from tui.forms.kit.asking import ask_for
from tui.forms.kit.fields import Number
from tui.forms.kit.pickers import PickMany
from tui.forms.kit.several import ticked_ids
from tui.kit.view import Hint
from tui.parts.summary_lines import summary_lines
from tui.screens.pager import Pager


def award(desk: Desk) -> None:
    """Open the form that awards karma, by default to the ticked rows or the players' side.

    Afterward, show the summary again if it was open, or else remind of a party not held.
    """
    ours, on_the_page = desk.state.players_sides(), isinstance(desk.views[-1], _Summary)
    party = choices.matching_combatants(desk, lambda c: c.side in ours and not (c.spirit or c.dead))
    usual = ticked_ids(desk) or tuple(c.id for c in party)
    who = PickMany(
        _("Who"), lambda: choices.people_options(desk) + choices.whole_side_options(desk), usual
    )
    karma = Number(word("field", "karma"), None, 1, stop=True)
    done = partial(show if on_the_page else remind_party_not_held, desk)
    ask_for(desk, _("Award karma"), Award, "aftermath", done=done, targets=who, karma=karma)


class _Summary(Pager):
    """The page that sums up the fight for the GM, from which karma can be awarded."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("The fight on one page"), self._lines)
        self._cached_lines: tuple[History, int, list[Line]] | None = None

    def _lines(self, cells: int) -> list[Line]:
        """Return the summary's lines, rebuilt only when the history or width has changed."""
        history = self.desk.history
        if not self._cached_lines or self._cached_lines[:2] != (history, cells):
            sections = gm_sections(history.state, entries(history))
            self._cached_lines = history, cells, summary_lines(sections, cells)
        return self._cached_lines[2]

    def key(self, key: str) -> None:
        """Open the karma form on k if the fight has combatants, or else act as a pager."""
        if key == "k" and self.desk.state.combatants:
            award(self.desk)
        else:
            super().key(key)

    def hints(self) -> list[Hint]:
        return [("k", _("award karma")), *super().hints()]


def show(desk: Desk) -> None:
    desk.push(_Summary(desk))
