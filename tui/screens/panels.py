"""The panels under the roster: the header, the magic in play, and the last lines of the log."""

from functools import lru_cache

from core.encounter import DAY, Combatant, Encounter
from saves.history import History, read_entry
from tui.i18n import _, language
from tui.text import (
    MAGIC,
    QUIET,
    STRONG,
    Line,
    fit,
    flow,
    joined,
    line,
    styled,
    trimmed,
    width,
    wrap,
)
from tui.words import sentences, status
from tui.words.events import GRAVE
from tui.words.terms import moment, name, time_of_day


def clock_line(encounter: Encounter) -> Line:
    now = encounter.clock
    round = _("Round {round}").format(round=encounter.round) if encounter.round else _("Set-up")
    if (encounter.sunrise - now - 1) % DAY < (encounter.sunset - now - 1) % DAY:
        sun = _("sunrise {time}").format(time=time_of_day(encounter.sunrise))
    else:
        sun = _("sunset {time}").format(time=time_of_day(encounter.sunset))
    return line((round, STRONG), (f" · {moment(now, seconds=True)} · {sun}", QUIET))


def _defense(encounter: Encounter, protector: Combatant) -> Line:
    wards = []
    for ward in sorted(
        map(encounter.combatants.__getitem__, protector.defense), key=lambda c: c.joined
    ):
        if ward.dead:
            continue
        share, unseen = protector.defense[ward.id], ward.id in protector.out_of_sight
        dice = f"{share.left}/{share.dice}" + f" ({_('out of sight')})" * unseen
        wards.append(line(f"{name(ward)} ", (dice, MAGIC if share.left and not unseen else QUIET)))
    return line(f"{name(protector)} → ", joined(wards, ", ")) if wards else ()


def magic_lines(encounter: Encounter, cells: int, *, brief: bool = True) -> list[Line]:
    cast = encounter.everyone()
    sections = {
        _("Defense"): [_defense(encounter, c) for c in cast if c.defense],
        _("Spells"): [line(status.casting(encounter, s)) for s in encounter.sustained()],
        _("Spirits"): [
            line(status.spirit(encounter, c, c.spirit, short=brief)) for c in cast if c.spirit
        ],
        _("Works"): [line(status.work(encounter, c, c.work)) for c in cast if c.work],
    }
    column = max(width(line(title)) for title in sections) + 2
    return [
        fit(line(" ", (title if not index else "", QUIET)), column) + row
        for title, items in sections.items()
        for index, row in enumerate(flow(items, max(10, cells - column)))
    ]


@lru_cache(maxsize=256)
def _entry_lines(raw: bytes, cells: int, rows: int, _language: str) -> list[Line]:
    """If it has to be cut, the falls and deaths come first."""
    events = [said for said in read_entry(raw).events if said.kind != "turn"]
    lines = [row for row in wrap(sentences.story(events), cells, 2) if row]
    if len(lines) <= rows:
        return lines
    events.sort(key=lambda said: (said.kind != "died", said.kind not in GRAVE))
    lines = wrap(sentences.story(events), cells - 2, 2)[:rows]
    return [*lines[:-1], trimmed(lines[-1]) + line(" …")]


def log_lines(history: History, cells: int, rows: int) -> list[Line]:
    """The latest entries, the last one bright. The roster already tells whose turn it is."""
    lines: list[Line] = []
    for raw in history.log[: -rows * 40 - 1 : -1]:
        told = _entry_lines(bytes(raw), max(10, cells - 2), rows, language())
        if len(lines) + len(told) > rows:
            break
        lines[:0] = [line(" ", styled(row, QUIET) if lines else row) for row in told]
    return lines
