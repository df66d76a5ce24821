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


def _seated_names(phones: "Phones", state: Encounter, *, present: bool) -> str:
    """Return the names of the seated players who are connected, or else who have dropped.

    A seat whose character is not in this fight is listed only while it is connected.
    """
    seats = phones.table.seats
    seated = ((state.combatants[id], seat) for id, seat in phones.feed.seated().items())
    names = {seat: name(c) for c, seat in seated if not c.spirit}
    if present:
        names |= {seat: seat.name for seat in seats.file.seats if seat not in names}
    return ", ".join(label for seat, label in names.items() if seats.is_present(seat) == present)


def _key_hint(key: str, label: str) -> Line:
    return clickable(line((key, KEY), f" {label}"), f"keys:{key}")


def seats_line(phones: "Phones", state: Encounter, key: str, cells: int) -> Line:
    """Return the line of who is connected or dropped, with the `key` that shows the code."""
    here, dropped = (
        _seated_names(phones, state, present=True),
        _seated_names(phones, state, present=False),
    )
    parts = [
        line((_("Phones"), QUIET)),
        line((_("offline: {who}").format(who=dropped), CAUTION)) if dropped else (),
        line((here, GOOD)),
        () if here or dropped else line((_("nobody is seated"), QUIET)),
    ]
    offer = _key_hint(key, _("code"))
    return spread(clip(joined(parts), cells - width(offer) - 2), offer, cells)


def phone_request_line(who: str, what: str, others: int, keys: Sequence[Hint], cells: int) -> Line:
    """Return the line for a phone's request, with how many `others` wait and its `keys`."""
    more = line((_("+{count} more").format(count=others), STRONG)) if others else ()
    right = joined([more, *(_key_hint(*key) for key in keys)])
    left = line((f" {who} ", TURN), " ", (what, STRONG))
    return spread(clip(left, cells - width(right) - 2), right, cells)
