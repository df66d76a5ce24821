"""The lines of the dice step: a roll, a tick-box, and the split of net hits."""

from typing import NamedTuple

from core.dice.pools import Part
from core.dice.rolls import Roll
from core.play.outcomes import Budget, Spend
from sr54.words import sentences
from sr54.words.i18n import _, ngettext
from sr54.words.lines import (
    CAUTION,
    CURSOR,
    GOOD,
    KEY,
    PLAIN,
    QUIET,
    STRONG,
    Line,
    joined,
    line,
    styled,
)
from sr54.words.terms import name, signed, term
from tui.kit.text import fit, fitted_name, width, wrap

MOST_FACES = 26  # a longer throw goes on the next line


def _cursor_mark(here: bool) -> str:
    """Return “›” for the cursor's row, or else a space."""
    return "›" if here else " "


def _dial(value: int, active: bool) -> Line:
    """Return a number as a line, between arrows if the arrow keys adjust it."""
    return line((f"◄ {value} ►", KEY)) if active else line((f"{value}", STRONG))


def faces_line(made: Roll, awaited: bool) -> Line:
    """Return a roll's dice faces as a line, or “to roll” if it is `awaited`."""
    if awaited:
        return line((_("to roll"), f"bold {CAUTION}"))
    return sentences.dice_faces_line(made, spaced=len(made.faces + made.extra) <= MOST_FACES // 2)


def dice_roll_lines(
    made: Roll,
    awaited: bool,
    here: bool,
    names: int,
    cells: int,
    *,
    faces: int = 0,
    color: str = STRONG,
    whole: bool = True,
    shown: Line = (),
) -> list[Line]:
    """Return a roll's lines: who rolls, the hits, the dice, and the parts of the pool.

    `here` marks the cursor's row; `names` and `faces` are column widths; `shown` replaces the dice.
    Parts that do not fit go on extra lines if `whole`, and are left out otherwise.
    """
    column = len(sentences.hit_count_text(10))
    count = sentences.hit_count_text(made.hits), f"bold {CURSOR}" if here else STRONG
    if awaited:
        count = f"[{' ' * (column - 3)}]", CURSOR if here else CAUTION
    dice = _("cannot defend") if made.source == "helpless" else sentences.dice_count_text(made.size)
    who = fit(line((fitted_name(made.who, names), color)), names)
    head = line(_cursor_mark(here), who, "  ", fit(line(count), max(column, len(count[0]))), " ")
    if made.source == "helpless":
        return [head + line((dice, QUIET))]
    shown = shown or faces_line(made, awaited)
    head += line(
        f"{dice:<{len(sentences.dice_count_text(10))}}  ",
        fit(shown, max(faces, width(shown))),
        "  ",
    )
    for short in (False, True):
        parts = line((sentences.pool_parts(made, short=short), QUIET))
        if width(head + parts) <= cells:
            return [head + parts]
    under = names + 3
    below = wrap(line((sentences.pool_sum(made), QUIET)), cells - under) if whole else []
    return [*wrap(head, cells, under), *(line(" " * under) + row for row in below)]


def modifier_box_line(situation: Part, ticked: bool, here: bool, names: int) -> Line:
    """Return the tick-box line of a situational modifier."""
    box = "[x]" if ticked else "[ ]", CURSOR if here else PLAIN
    label = f" {term(situation.source)} {signed(situation.value)}"
    return line(_cursor_mark(here), " " * (names + 2), box, label)


def time_spend_line(budget: Budget, spend: Spend, here: bool) -> Line:
    """Return the line that shows the net hits spent on time, and how long the action takes."""
    label = _cursor_mark(here) + _("Net hits on time")
    return line(
        label,
        " ",
        styled(_dial(spend.time, here), CURSOR if here else STRONG),
        "  ",
        sentences.work_length_text(budget.time - spend.time, budget.unit),
    )


def net_hits_line(
    made: Roll, budget: Budget, spend: Spend, active: bool, *, idle: bool = False
) -> Line:
    """Return the line that shows how a roll's net hits are spent.

    Its parts add up to the count at its head. An `idle` split was made by the tracker.
    """
    count, kept = budget.net, budget.net - spend.total
    head = ngettext("{who}, {count} net hit:", "{who}, {count} net hits:", count)
    if made.purpose == "cast":
        rest = _("margin {count}").format(count=kept)
    elif made.purpose in ("counter", "dispel"):
        count += 1  # the hit that meets the threshold also counts against the spell
        head = ngettext("{who}, {count} hit:", "{who}, {count} hits:", count)
        rest = _("against the spell {count}").format(count=kept + 1)
    else:
        rest = _("services {count}").format(count=kept)
    parts = [
        line(head.format(who=name(made.who), count=count)),
        line(_("on Drain"), " ", _dial(spend.drain, active)),
        line(_("time {count}").format(count=spend.time)) if spend.time else (),
        line((rest, STRONG)),
        line((_("(no other use)"), GOOD)) if idle else (),
    ]
    return joined(parts)


class DiceRow(NamedTuple):
    """A place for the cursor: a roll, one of its tick-boxes, or the time it can buy."""

    roll: Roll
    offer: Part | None = None
    time: Budget | None = None
