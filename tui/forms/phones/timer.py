"""The form that sets the turn timer."""

from msgspec.structs import replace

from saves.campaign import settings
from sr54.fight.turn_timer import TurnTimer
from sr54.words.i18n import _
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.kit.fields import Number


def choose(desk: Desk) -> None:
    """Open the form that sets the seconds of a player's turn, for this fight and all later ones."""
    most = settings.MOST_TURN_SECONDS
    seconds = Number(_("Seconds"), desk.settings.turn_seconds, 0, most, stop=True)

    def done() -> None:
        desk.settings = replace(desk.settings, turn_seconds=seconds.number)
        desk.timer = TurnTimer(seconds.number, desk.today.state)
        desk.pop()
        settings.save_settings(turn_seconds=seconds.number or None)

    about = _(
        "The header and the phones count down each player's turn, and never pass it. 0 is off."
    )
    ask(desk, _("Turn timer"), [seconds], rule="phones", info=lambda: [about], done=done)
