"""What a modal says about a draft: its odds, its result, its warnings."""

from collections.abc import Iterable
from fractions import Fraction

from core.dice.odds import Stakes, odds
from core.model.encounter import Encounter
from core.model.facts import Event
from core.model.kinds import WarningKind
from core.play.journal import gauges_of
from core.play.outcomes import Outcome
from sr54.words import sentences
from sr54.words.i18n import _, ngettext
from sr54.words.lines import CAUTION, DANGER, QUIET, STRONG, Line, line
from sr54.words.results import result_of
from sr54.words.terms import decimal, name, percent
from tui.kit.panes import Pane
from tui.kit.text import flow, wrap
from tui.parts.results import outcome_lines
from tui.parts.sides import sides_of

# The others depend on the dice, and would give them away before the roll.
_KNOWN_BEFORE_ROLLING: set[WarningKind] = {
    "out_of_turn", "action_spent", "acts_while_working", "spell_not_known", "bonus_capped",
    "helper_too_weak", "unlearned", "no_service_ordered", "banishes_own", "too_little_karma",
    "out_of_body", "icon_is_off", "no_access", "not_astral", "assenses_instead", "too_many_slaves",
    "too_much_recoil",
}  # fmt: skip
_GRAVE: set[WarningKind] = {"drain_drops", "drain_breaks_defense"}


def _mean(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else decimal(float(value))


def odds_line(stakes: Stakes) -> str:
    """After an arrow comes the figure with every net hit spent on Drain."""

    def both(unspent: str, spent: str) -> str:
        return unspent if unspent == spent else f"{unspent} → {spent}"

    chances = odds(stakes)
    parts = [_("Works {chance}").format(chance=percent(chances.works))]
    gains = {
        "damage": _("damage {mean}"),
        "services": _("services {mean}"),
        "successes": _("successes {mean}"),
    }
    if stakes.gain:
        parts.append(gains[stakes.gain].format(mean=_mean(chances.gain)))
    if stakes.dv is not None:
        drain = both(_mean(chances.drain), _mean(chances.least_drain))
        drops = both(percent(chances.drops), percent(chances.least_drops))
        parts += [_("Drain {mean}").format(mean=drain), _("drops {chance}").format(chance=drops)]
    return " · ".join(parts)


def refused(message: str, cells: int) -> list[Line]:
    return wrap(line((f"× {message}", DANGER)), cells, 2)


def warnings(said: Iterable[Event], cells: int) -> list[Line]:
    ordered = sorted(said, key=lambda w: w.kind not in _GRAVE)
    return flow(
        (
            line((f"! {sentences.warning(w)}", DANGER if w.kind in _GRAVE else CAUTION))
            for w in ordered
        ),
        cells,
        2,
    )


def result(events: Iterable[Event], cells: int, rows: int) -> list[Line]:
    """Events alone, with no monitors, in at most `rows` lines."""
    return told(Outcome(Encounter(), tuple(events)), cells, rows)[: max(0, rows)]


def told(outcome: Outcome, cells: int, room: int, *, headline: bool = True) -> list[Line]:
    """What would come of a draft, as the log will tell it."""
    result = result_of(outcome.events)
    head = wrap(line((result.headline(), STRONG)), cells, 2) if headline and result.opening else []
    gauges, sides = gauges_of(outcome), sides_of(outcome.encounter.combatants.values())
    return head + outcome_lines(result, gauges, sides, cells, room - len(head))


def unseen(result: Pane) -> str:
    """For the edge of a form whose result does not fit."""
    below = result.overflow - result.scroll.top
    if below:
        text = ngettext("page down: {count} more line", "page down: {count} more lines", below)
        return text.format(count=below)
    return _("page up: back") if result.overflow else ""


def before_rolling(outcome: Outcome, cells: int) -> list[Line]:
    first = outcome.rolls[0]
    lines = wrap(line(f"{name(first.who)} · {sentences.pool_sum(first)}"), cells, 2)
    if outcome.stakes:
        lines += wrap(line((odds_line(outcome.stakes), QUIET)), cells, 2)
    return lines + warnings((w for w in outcome.warnings if w.kind in _KNOWN_BEFORE_ROLLING), cells)
