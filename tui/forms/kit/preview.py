"""The preview lines under a form: a command's odds, result and warnings."""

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

# Other warnings depend on the dice, and would give them away before the roll.
_KNOWN_BEFORE_ROLLING: set[WarningKind] = {
    "out_of_turn", "action_spent", "acts_while_working", "spell_not_known", "bonus_capped",
    "helper_too_weak", "unlearned", "no_service_ordered", "banishes_own", "too_little_karma",
    "out_of_body", "icon_is_off", "no_access", "not_astral", "assenses_instead", "too_many_slaves",
    "too_much_recoil",
}  # fmt: skip
_GRAVE: set[WarningKind] = {"drain_drops", "drain_breaks_defense"}


def _format_mean(value: Fraction) -> str:
    """Return a mean as text: an integer if it is whole, or else a decimal."""
    return str(value) if value.denominator == 1 else decimal(float(value))


def odds_line(stakes: Stakes) -> str:
    """Return a test's chance and its mean effects, with the Drain as it is and at its least."""

    def both(unspent: str, spent: str) -> str:
        return (
            unspent
            if unspent == spent
            else _("{most}, reducible to {least}").format(most=unspent, least=spent)
        )

    chances = odds(stakes)
    gains = {
        "damage": _("damage {mean}"),
        "services": _("services {mean}"),
        "successes": _("successes {mean}"),
    }
    means = [gains[stakes.gain].format(mean=_format_mean(chances.gain))] if stakes.gain else []
    if stakes.dv is not None:
        drain = both(_format_mean(chances.drain), _format_mean(chances.least_drain))
        means.append(_("Drain {mean}").format(mean=drain))
    parts = [_("Works {chance}").format(chance=percent(chances.works))]
    parts += [_("on average: {means}").format(means=", ".join(means))] * bool(means)
    if stakes.dv is not None and chances.drops:
        drops = both(percent(chances.drops), percent(chances.least_drops))
        parts.append(_("knocked out by the Drain: {chance}").format(chance=drops))
    return " · ".join(parts)


def refusal_lines(message: str, cells: int) -> list[Line]:
    """Return a refusal's message as wrapped lines in the danger style."""
    return wrap(line((f"× {message}", DANGER)), cells, 2)


def warning_lines(said: Iterable[Event], cells: int) -> list[Line]:
    """Return warnings as lines, the gravest first."""
    ordered = sorted(said, key=lambda w: w.kind not in _GRAVE)
    return flow(
        (
            line((f"! {sentences.warning_sentence(w)}", DANGER if w.kind in _GRAVE else CAUTION))
            for w in ordered
        ),
        cells,
        2,
    )


def event_preview_lines(events: Iterable[Event], cells: int, rows: int) -> list[Line]:
    """Return at most `rows` lines that describe the events, without condition monitors."""
    return outcome_preview_lines(Outcome(Encounter(), tuple(events)), cells, rows)[: max(0, rows)]


def outcome_preview_lines(
    outcome: Outcome, cells: int, room: int, *, headline: bool = True
) -> list[Line]:
    """Return the lines that describe an outcome, as the log will show it."""
    result = result_of(outcome.events)
    head = wrap(line((result.headline(), STRONG)), cells, 2) if headline and result.opening else []
    gauges, sides = gauges_of(outcome), sides_of(outcome.encounter.combatants.values())
    return head + outcome_lines(result, gauges, sides, cells, room - len(head))


def paging_hint(result: Pane) -> str:
    """Return the paging hint for a result that does not fit its pane, or else ""."""
    below = result.overflow - result.scroll.top
    if below:
        text = ngettext("page down: {count} more line", "page down: {count} more lines", below)
        return text.format(count=below)
    return _("page up: back") if result.overflow else ""


def pre_roll_lines(outcome: Outcome, cells: int) -> list[Line]:
    """Return the preview of a command with dice: its first pool, odds and early warnings."""
    first = outcome.rolls[0]
    lines = wrap(line(f"{name(first.who)} · {sentences.pool_sum(first)}"), cells, 2)
    if outcome.stakes:
        lines += wrap(line((odds_line(outcome.stakes), QUIET)), cells, 2)
    return lines + warning_lines(
        (w for w in outcome.warnings if w.kind in _KNOWN_BEFORE_ROLLING), cells
    )
