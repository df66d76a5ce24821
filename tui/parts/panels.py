"""The panels around the roster: the header, the magic in play, and the last lines of the log."""

from collections.abc import Sequence

from msgspec import Raw

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.time_units import DAY
from saves.timeline.history import History
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.lines import MAGIC, QUIET, STRONG, TURN, Line, joined, line, styled
from sr54.words.terms import day_and_time, name, term, time_of_day
from tui.kit.text import fit, fitted_name, flow, width, wrap
from tui.parts.results import logged_lines, logged_rolls
from tui.parts.sides import Sides, side_style, sides_of

READY_DIE, USED_DIE = "♦", "·"
MOST_PIPS = 8
STEPS_READ = 600
LOG_LINES_KEPT = 60  # for the wheel; the log's own screen has them all


def clock_line(encounter: Encounter, *, sun: bool = True, ended: bool = False) -> Line:
    """Return the round and the time, with the next sunrise or sunset if `sun` is set."""
    now, between = encounter.clock, _("Fight over") if ended or encounter.ended else _("Set-up")
    between = _("Between fights") if encounter.place_of else between
    round = _("Round {round}").format(round=encounter.round) if encounter.round else between
    if (encounter.sunrise - now - 1) % DAY < (encounter.sunset - now - 1) % DAY:
        coming = _("sunrise {time}").format(time=time_of_day(encounter.sunrise))
    else:
        coming = _("sunset {time}").format(time=time_of_day(encounter.sunset))
    after = f" · {coming}" if sun else ""
    return line((round, STRONG), (f" · {day_and_time(now, seconds=True)}{after}", QUIET))


def turn_line(holder: Combatant | None, next_up: Combatant | None, sides: Sides) -> Line:
    """Return the line that says who has the turn and who is next."""
    now = line((f" ► {fitted_name(holder, 20)} ", TURN)) if holder else ()
    if next_up is None:
        return now
    who = fitted_name(next_up, 20), side_style(sides, next_up.side)
    return joined((now, line((f"{_('next:')} ", QUIET), who)))


def _protected_by(encounter: Encounter, protector: Combatant) -> list[tuple[Combatant, Line, Line]]:
    """Return each living combatant protected, with their defense dice as figures and pips."""
    wards = []
    for ward in sorted(
        map(encounter.combatants.__getitem__, protector.defense), key=lambda c: c.joined
    ):
        if ward.dead:
            continue
        share, unseen = protector.defense[ward.id], ward.id in protector.out_of_sight
        style = MAGIC if share.left and not unseen else QUIET
        dice = f"{share.left}/{share.dice}" + (f" ({_('out of sight')})" if unseen else "")
        pips = line((READY_DIE * share.left, style), (USED_DIE * (share.dice - share.left), QUIET))
        wards.append((ward, line((dice, style)), pips if share.dice <= MOST_PIPS else ()))
    return wards


def _colored_name(c: Combatant, sides: Sides) -> Line:
    return line((name(c), side_style(sides, c.side)))


def _defense_line(encounter: Encounter, protector: Combatant, sides: Sides) -> Line:
    """Return "protector → ward 2/3, …" for their defense dice, or nothing if no ward is alive."""
    wards = [
        line(f"{name(ward)} ", dice) for ward, dice, _pips in _protected_by(encounter, protector)
    ]
    return line(_colored_name(protector, sides), " → ", joined(wards, ", ")) if wards else ()


def _highlight_prefix(lead: str, text: str) -> Line:
    """Return `text` with `lead`, a spell's or a spirit's name, highlighted at its start."""
    return line((lead, MAGIC), text.removeprefix(lead)) if text.startswith(lead) else line(text)


def _sections(encounter: Encounter, *, brief: bool) -> dict[str, list[Line]]:
    """Return the lines for running spells, spirits and long works, by heading."""
    people = encounter.everyone()
    return {
        _("Spells"): [
            _highlight_prefix(
                term(encounter.spell(casting.spell).term),
                status.running_spell_text(encounter, casting),
            )
            for casting in encounter.sustained()
        ],
        _("Spirits"): [
            _highlight_prefix(name(c), status.spirit_summary(encounter, c, c.spirit, short=brief))
            for c in people
            if c.spirit and c.spirit.force  # the players know nothing of another side's
        ],
        _("Ongoing"): [line(status.long_work_text(encounter, c, c.work)) for c in people if c.work],
    }


def magic_lines(encounter: Encounter, cells: int, *, brief: bool = True) -> list[Line]:
    """Return the magic in play in as few lines as possible, each kind after its label."""
    people = encounter.everyone()
    sides = sides_of(people)
    defenses = [_defense_line(encounter, c, sides) for c in people if c.defense]
    sections = {_("Defense"): defenses, **_sections(encounter, brief=brief)}
    column = max(width(line(title)) for title in sections) + 1
    return [
        fit(line((title if not index else "", QUIET)), column) + row
        for title, items in sections.items()
        for index, row in enumerate(flow(items, max(10, cells - column)))
    ]


def magic_column(encounter: Encounter, cells: int, *, brief: bool = True) -> list[Line]:
    """Return the magic in play, one item a line, starting with who protects whom."""
    people = encounter.everyone()
    sides, lines = sides_of(people), []
    defenses = [(c, wards) for c in people if c.defense and (wards := _protected_by(encounter, c))]
    protected = (width(line(name(ward))) for _c, wards in defenses for ward, *_dice in wards)
    names = min(max(protected, default=0), cells // 2)
    for protector, wards in defenses:
        lines.append(line(_colored_name(protector, sides), (f" {_('protects')}", QUIET)))
        for ward, dice, pips in wards:
            who = fit(line(fitted_name(ward, names)), names)
            lines.append(line("  ", joined((who, dice, pips))))
    for items in _sections(encounter, brief=brief).values():
        lines += [row for item in items for row in wrap(item, cells, 2)]
    return lines


def last_result(history: History, cells: int, rows: int) -> tuple[Sequence[Raw], list[Line]]:
    """Return the log entries before the last result, and that result's lines.

    A step that only passes the turn is skipped: the roster already shows whose turn it is.
    """
    sides, log = sides_of(history.state.combatants.values()), history.log[-STEPS_READ:]
    for index in reversed(range(len(log))):
        if result := logged_lines(bytes(log[index]), sides, cells, rows, turns=False):
            rolls = logged_rolls(bytes(log[index]), cells) if 2 * len(result) < rows else []
            return log[:index], result + rolls if 2 * len(result + rolls) <= rows else result
    return (), []


def dimmed_results(log: Sequence[Raw], sides: Sides, cells: int) -> list[Line]:
    """Return the last results of a log as dimmed lines, to go above the latest result."""
    lines: list[Line] = []
    for raw in reversed(log):
        result = logged_lines(bytes(raw), sides, cells, 0, turns=False)
        lines[:0] = [styled(row, QUIET) for row in result]
        if len(lines) >= LOG_LINES_KEPT:
            break
    return lines
