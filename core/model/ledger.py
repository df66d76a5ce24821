"""The latest gains and expenses that a character carries along, for their own sheet."""

from typing import Annotated

from msgspec import Meta

from core.model.facts import Term
from core.model.limits import Balance, ItemChange, Label, Nuyen, Rating, Value

LINES_KEPT = 20  # the logs have them all
Gain = tuple[Term, Rating]  # an attribute or a skill and its new rating, or anything else and 0


class LedgerLine(Value, frozen=True, omit_defaults=True):
    """One change in someone's karma, nuyen and `count` of an `item`, and what it bought.

    `partner` is the name of whoever was on the other side of a deal.
    """

    karma: Balance = 0
    nuyen: Nuyen = 0
    item: Label = ""
    count: ItemChange = 0
    gains: tuple[Gain, ...] = ()
    reason: Label = ""
    partner: Label = ""


Serial = Annotated[str, Meta(pattern=r"\A[0-9]{1,15}\Z")]
# A map, so that the undo of a step holds one line and not the whole list.
Ledger = dict[Serial, LedgerLine]


def with_line(ledger: Ledger, line: LedgerLine) -> Ledger:
    """Return a ledger with one more line, and without the oldest beyond `LINES_KEPT`."""
    serial = max(map(int, ledger), default=0) + 1
    kept = {key: old for key, old in ledger.items() if int(key) > serial - LINES_KEPT}
    return kept | {str(serial): line}


def latest_first(ledger: Ledger) -> list[LedgerLine]:
    return [ledger[serial] for serial in sorted(ledger, key=int, reverse=True)]
