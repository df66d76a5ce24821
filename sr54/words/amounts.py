"""Writes and reads sums of money, and lists of items with their counts."""

import re
from collections.abc import Mapping

from core.mechanics.people.prices import Raise
from core.model.ledger import LedgerLine
from core.model.limits import MOST_NUYEN
from sr54.words.i18n import _, language
from sr54.words.lines import fold_for_search
from sr54.words.terms import number, signed, term

# A separator must be followed by three digits, so that “8,5” is refused and never read as 85.
_SUM = re.compile(r"([-−+]?)\s*([0-9]{1,12}|[0-9]{1,3}([\s,.'’])[0-9]{3}(?:\3[0-9]{3}){0,3})\s*¥?")
_COUNTED_ITEM = re.compile(r"(?P<count>[0-9]{1,9})\s*(?:[x×]\s+|×|\s)\s*(?P<name>\S.*)")
_ITEM_THEN_COUNT = re.compile(r"(?P<name>.*\S) [x×] ?(?P<count>[0-9]{1,9})")


def amount(value: int) -> str:
    """Return a sum with its thousands set apart: “8,000”, or “8 000” in French."""
    separator = "\u00a0" if language() == "fr" else ","
    return f"{value:,}".replace(",", separator).replace("-", "−")


def nuyen_text(value: int) -> str:
    return _("{nuyen} nuyen").format(nuyen=amount(value))


def read_amount(text: str, *, least: int = 0, most: int = MOST_NUYEN) -> int | None:
    """Return the whole sum that a text such as “8 000” or “8,000” gives, or None if it is none."""
    found = _SUM.fullmatch(text.strip())
    if not found:
        return None
    value = int(re.sub("[^0-9]", "", found[2])) * (-1 if found[1] in ("-", "−") else 1)
    return value if least <= value <= most else None


def amount_advice(*, least: int = 0, most: int = MOST_NUYEN) -> str:
    """Return what to say of a text that `read_amount` does not take."""
    advice = _("Type a whole number from {low} to {high}.")
    return advice.format(low=amount(least), high=amount(most))


def read_counted_item(text: str) -> tuple[str, int]:
    """Return the name and the count in “2 Medkit”, “2 × Medkit” or “Medkit x2”, or else 1."""
    found = _COUNTED_ITEM.fullmatch(text.strip()) or _ITEM_THEN_COUNT.fullmatch(text.strip())
    return (found["name"], int(found["count"])) if found else (text.strip(), 1)


def sorted_items(items: Mapping[str, int]) -> list[tuple[str, int]]:
    """Return (name, count) for each item, in alphabetical order."""
    return sorted(items.items(), key=lambda item: (fold_for_search(item[0]), item[0]))


def item_texts(items: Mapping[str, int]) -> list[str]:
    """Return each item as “2 × Medkit”, in alphabetical order."""
    return [f"{count}\u00a0×\u00a0{name}" for name, count in sorted_items(items)]


def ledger_line_texts(line: LedgerLine) -> tuple[str, str]:
    """Return what a line of someone's ledger is about, and the karma and nuyen that it moved."""
    about = [
        f"{term(what)} {number(rating)}" if rating else term(what) for what, rating in line.gains
    ]
    about += [f"{signed(line.count)} {line.item}"] if line.count else []
    if line.partner:
        is_a_gain = line.count > 0 if line.count else line.nuyen > 0
        about.append((_("from {who}") if is_a_gain else _("to {who}")).format(who=line.partner))
    figures = [_("{karma} karma").format(karma=signed(line.karma))] if line.karma else []
    figures += ["+" * (line.nuyen > 0) + nuyen_text(line.nuyen)] if line.nuyen else []
    return ", ".join(filter(None, (*about, line.reason))), ", ".join(figures)


def karma_text(karma: int) -> str:
    return _("{karma} karma").format(karma=number(karma))


def raise_text(one: Raise) -> str:
    """Return a raise's ratings and price: “3 → 4, 20 karma (5 × 4)”."""
    return f"{one.old} → {one.new}, {karma_text(one.cost)} ({one.arithmetic})"
