"""Changing someone's nuyen and items, and writing that in their ledger."""

from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.ledger import LedgerLine, with_line
from core.model.limits import MOST_NUYEN, MOST_OF_AN_ITEM
from core.model.names import find_in_any_case, normalize_accents
from core.play.play import Play
from core.play.reporting import refuse


def write_in_ledger(play: Play, id: str, line: LedgerLine) -> None:
    play.change(id, ledger=with_line(play.get(id).ledger, line))


def partner_name(play: Play, *ids: str | None) -> str:
    """Return the name to write in a ledger for the other side of a deal, which its owner reads.

    It is empty unless that is one person, on the players' side, in sight and with no alias.
    """
    people = [play.get(id) for id in ids if id]
    if len(people) != 1:
        return ""
    [c] = people
    is_known = c.side == play.encounter.players_side() and not (c.hidden or c.reserve or c.alias)
    return c.sheet.name if is_known else ""


def shares_of(total: int, people: int) -> list[int]:
    """Split a sum into whole shares. The odd nuyen go to the first, or are taken from them."""
    each, odd = divmod(abs(total), people)
    return [(each + (index < odd)) * (-1 if total < 0 else 1) for index in range(people)]


def change_nuyen(play: Play, id: str, change: int) -> Combatant:
    """Add to someone's nuyen, warning if that takes more than they have. Return them."""
    c = play.body(id)
    if abs(c.nuyen + change) > MOST_NUYEN:
        refuse("over_the_most", field=Term("field", "nuyen"), most=MOST_NUYEN)
    if change < 0 and c.nuyen + change < 0:
        play.warn("too_little_nuyen", who=c, balance=c.nuyen, nuyen=-change)
    return play.change(id, nuyen=c.nuyen + change)


def _log_payment(play: Play, c: Combatant, change: int) -> None:
    if change > 0:
        play.log("earned", who=c, nuyen=change, balance=c.nuyen)
    else:
        play.log("paid", who=c, nuyen=-change, balance=c.nuyen)


def pay(play: Play, id: str, nuyen: int, reason: str = "", partner: str = "") -> None:
    """Give someone a sum, or take it if it is negative, and log that. A sum of 0 does nothing."""
    if nuyen:
        c = change_nuyen(play, id, nuyen)
        _log_payment(play, c, nuyen)
        write_in_ledger(play, id, LedgerLine(nuyen=nuyen, reason=reason, partner=partner))


def change_item(play: Play, id: str, name: str, change: int) -> tuple[str, int]:
    """Add to someone's count of an item. Return its name as they spell it, and the new count."""
    c = play.body(id)
    name = find_in_any_case(name.strip(), c.items) or normalize_accents(name.strip())
    if not name:
        refuse("no_name")
    count = c.items.get(name, 0) + change
    if count < 0:
        refuse("too_few_items", who=c, item=name, count=count - change)
    if count > MOST_OF_AN_ITEM:
        refuse("over_the_most", field=name, most=MOST_OF_AN_ITEM)
    play.change(id, items={key: n for key, n in (c.items | {name: count}).items() if n})
    return name, count


def trade_item(
    play: Play, id: str, name: str, count: int, price: int = 0, reason: str = "", partner: str = ""
) -> None:
    """Have someone get so many of an item and pay its price, and log that.

    With a negative `count`, they part with the items and are paid.
    """
    name, total = change_item(play, id, name, count)
    c = play.get(id)
    if count > 0:
        play.log("got_item", who=c, item=name, count=count, total=total)
    else:
        play.log("gave_up_item", who=c, item=name, count=-count, total=total)
    nuyen = -price if count > 0 else price
    if nuyen:
        _log_payment(play, change_nuyen(play, id, nuyen), nuyen)
    line = LedgerLine(nuyen=nuyen, item=name, count=count, reason=reason, partner=partner)
    write_in_ledger(play, id, line)


def log_reason(play: Play, reason: str) -> None:
    """Log why money, items or karma changed hands, if a reason is given."""
    if reason.strip():
        play.log("reason", text=reason.strip())
