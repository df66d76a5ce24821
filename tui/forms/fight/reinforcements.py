"""Setting the round in which reinforcements arrive, or putting them off."""

from core.commands.people.reinforcements import Reinforce
from core.mechanics.fight.reinforcements import due_reinforcements
from core.model.limits import MOST_COUNT
from sr54.words.i18n import _
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.asking import ask_for
from tui.forms.kit.fields import Number
from tui.forms.kit.pickers import PickMany
from tui.forms.kit.several import ticked_ids, ticked_or_selected


def schedule(desk: Desk) -> None:
    """Open the form that sets a round for the ticked rows, for those due, or for the selected."""
    due = tuple(c.id for c in due_reinforcements(desk.state))
    usual = ticked_ids(desk, ic=True) or due or ticked_or_selected(desk, ic=True)
    ask_for(
        desk,
        _("Reinforcements"),
        Reinforce,
        "notes",
        targets=PickMany(_("Who"), lambda: choices.people_options(desk, ic=True), usual),
        round=Number(_("In round"), max(2, desk.state.round + 1), 1, MOST_COUNT, stop=True),
    )
