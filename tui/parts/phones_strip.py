"""The line of the fight's screen that says who is on a phone, and what they propose."""

from typing import TYPE_CHECKING

from sr54.words.i18n import _
from sr54.words.lines import CAUTION, GOOD, KEY, QUIET, STRONG, TURN, Line, joined, line
from sr54.words.terms import name
from tui.kit.text import clickable, clip, spread, width

if TYPE_CHECKING:
    from sr54.table.proposals import Proposal
    from sr54.table.table import Table


def _names(table: "Table", *, present: bool) -> str:
    """Name those seated here. Those whose character is not here count only while they are there."""
    people, seats = table.outlook.state.combatants, table.seats
    names = {seat: name(people[id]) for id, seat in table.seated().items()}
    if present:
        names |= {seat: seat.name for seat in seats.file.seats if seat not in names}
    return ", ".join(label for seat, label in names.items() if seats.is_present(seat) == present)


def _offer(key: str, label: str) -> Line:
    return clickable(line((key, KEY), f" {label}"), f"keys:{key}")


def seats_line(table: "Table", key: str, cells: int) -> Line:
    here, dropped = _names(table, present=True), _names(table, present=False)
    told = [
        line((_("Phones"), QUIET)),
        line((_("dropped: {who}").format(who=dropped), CAUTION)) if dropped else (),
        line((here, GOOD)),
        () if here or dropped else line((_("nobody is seated"), QUIET)),
    ]
    offer = _offer(key, _("code"))
    return spread(clip(joined(told), cells - width(offer) - 2), offer, cells)


def proposal_line(
    table: "Table", waiting: list["Proposal"], keys: tuple[str, str] | None, cells: int
) -> Line:
    """`keys` open and decline the first that is `waiting`, unless a form has the keyboard."""
    first, others = waiting[0], len(waiting) - 1
    who = name(table.outlook.state.combatants[first.who])
    offers = [line((_("+{count} more").format(count=others), STRONG)) if others else ()]
    if keys:
        offers += [_offer(keys[0], _("open")), _offer(keys[1], _("decline"))]
    right = joined(offers)
    left = line((f" {who} ", TURN), " ", (first.for_the_gm, STRONG))
    return spread(clip(left, cells - width(right) - 2), right, cells)
