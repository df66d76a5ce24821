"""The line of the fight's screen that says who is on a phone, and what they propose."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from core.model.encounter import Encounter
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, GOOD, KEY, QUIET, STRONG, TURN, Line, joined, line
from sr54.words.terms import name
from tui.kit.text import clickable, clip, spread, width
from tui.kit.view import Hint

if TYPE_CHECKING:
    from sr54.phones.open_table import Phones


def _names(phones: "Phones", state: Encounter, *, present: bool) -> str:
    """Name those seated here. Those whose character is not here count only while they are there."""
    seats = phones.table.seats
    names = {seat: name(state.combatants[id]) for id, seat in phones.feed.seated().items()}
    if present:
        names |= {seat: seat.name for seat in seats.file.seats if seat not in names}
    return ", ".join(label for seat, label in names.items() if seats.is_present(seat) == present)


def _offer(key: str, label: str) -> Line:
    return clickable(line((key, KEY), f" {label}"), f"keys:{key}")


def seats_line(phones: "Phones", state: Encounter, key: str, cells: int) -> Line:
    here, dropped = _names(phones, state, present=True), _names(phones, state, present=False)
    told = [
        line((_("Phones"), QUIET)),
        line((_("dropped: {who}").format(who=dropped), CAUTION)) if dropped else (),
        line((here, GOOD)),
        () if here or dropped else line((_("nobody is seated"), QUIET)),
    ]
    offer = _offer(key, _("code"))
    return spread(clip(joined(told), cells - width(offer) - 2), offer, cells)


def asking_line(who: str, what: str, others: int, keys: Sequence[Hint], cells: int) -> Line:
    """Say what a phone asks of the GM, how many `others` wait, and the `keys` that answer."""
    more = line((_("+{count} more").format(count=others), STRONG)) if others else ()
    right = joined([more, *(_offer(*key) for key in keys)])
    left = line((f" {who} ", TURN), " ", (what, STRONG))
    return spread(clip(left, cells - width(right) - 2), right, cells)
