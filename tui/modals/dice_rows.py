"""The lines of the dice step: a roll, a tick-box, and the split of net hits."""

import re

from core.dice import Roll
from core.play import Budget, Spend
from core.pools import Part
from tui.i18n import _, ngettext
from tui.text import (
    CAUTION,
    CURSOR,
    PLAIN,
    QUIET,
    STRONG,
    Line,
    fit,
    flow,
    joined,
    line,
    width,
    wrap,
)
from tui.words import sentences
from tui.words.terms import name, signed, term


def _mark(here: bool) -> str:
    return "›" if here else " "


def _dial(value: int, active: bool) -> Line:
    return line((f"◂ {value} ▸", f"bold {CURSOR}")) if active else line((f"  {value}  ", STRONG))


def roll(made: Roll, awaited: bool, here: bool, names: int, cells: int) -> list[Line]:
    """An `awaited` roll is a player's: it shows their pool and an empty field, and no dice."""
    if awaited:
        ask = _("rolls {dice}").format(dice=sentences.dice(made.size))
        tail = line((ask, f"bold {CAUTION}"), " ", ("[    ]", CURSOR if here else PLAIN))
    else:
        count = line((sentences.hits(made.hits), f"bold {CURSOR}" if here else STRONG))
        column = max(width(count), len(sentences.hits(2)))
        tail = sentences.faces(made) + line((" → ", QUIET)) + fit(count, column)
    head = line(_mark(here), fit(line((name(made.who), STRONG)), names), " ")
    room = cells - width(tail) - 1
    total = sentences.pool_sum(made)
    if width(head + line(total)) > room:
        total = sentences.pool_sum(made, short=True)
    terms = [line(text) for text in re.split(" (?=[+−] )", total)]
    beside = room - width(head) >= max(map(width, terms))
    first, *rest = flow(terms, (room if beside else cells) - width(head), 1)
    rest = [line(" " * width(head)) + row for row in rest]
    if beside:
        return [fit(head + first, room + 1) + tail, *rest]
    return [head + first, *rest, *wrap(tail, cells)]


def offer(situation: Part, ticked: bool, here: bool, names: int) -> Line:
    box = "[x]" if ticked else "[ ]", CURSOR if here else PLAIN
    label = f" {term(situation.source)} {signed(situation.value)}"
    return line(_mark(here), " " * (names + 1), box, label)


def time(budget: Budget, spend: Spend, here: bool) -> Line:
    left = budget.time - spend.time
    if budget.unit == "hours":
        takes = ngettext("takes {count} hour", "takes {count} hours", left)
    else:
        takes = ngettext("takes {count} round", "takes {count} rounds", left)
    label = _mark(here) + _("Net hits on time")
    return line(label, " ", _dial(spend.time, here), "  ", takes.format(count=left))


def split(made: Roll, budget: Budget, spend: Spend, active: bool) -> Line:
    net = ngettext("{who}, {count} net hit:", "{who}, {count} net hits:", budget.net)
    kept = budget.net - spend.total
    if made.purpose == "cast":
        rest = _("margin {count}").format(count=kept)
    elif made.purpose in ("counter", "dispel"):
        rest = _("against the spell {count}").format(count=kept + 1)
    else:
        rest = _("services {count}").format(count=kept)
    drain = _("DV {dv} → {drain}").format(dv=budget.dv, drain=budget.dv - spend.drain)
    return joined(
        (
            line(net.format(who=name(made.who), count=budget.net)),
            line(_("on Drain"), " ", _dial(spend.drain, active)),
            line((rest, STRONG)),
            line((drain, QUIET)),
        )
    )
