"""Draws a step's result: a headline, then a row for each person with their monitor."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from core.model.facts import Event
from core.play.journal import Entry, Gauge
from saves.timeline.log_lines import read_entry
from sr54.words import sentences
from sr54.words.i18n import _, language
from sr54.words.lines import CAUTION, DANGER, QUIET, STRONG, Line, joined, line, styled
from sr54.words.results import PersonResult, StepResult, result_of
from sr54.words.terms import name, signed, word
from tui.kit.text import fit, fitted_name, flow, width, wrap
from tui.parts.monitors import gauge_bar, modifier_style
from tui.parts.sides import Sides, side_style

INDENT = 2
_LONG_LINE = 20_000  # bytes: a step with some thirty targets


class _Table:
    """The rows of the people in one result, in columns."""

    def __init__(
        self, result: StepResult, gauges: Sequence[Gauge], sides: Sides, cells: int
    ) -> None:
        self.sides, self.cells = sides, cells
        self.gauges = {gauge.id: gauge for gauge in gauges}
        changes = [one for one in result.outcomes if isinstance(one, PersonResult)]
        self.last = {change.who.id: change for change in changes if change.monitor}
        self.names = min(max((width(line(name(c.who))) for c in changes), default=0), cells // 4)
        self.boxes = max((width(line(change.boxes)) for change in changes), default=0)
        self.bars = max((width(self._bar(change)) for change in changes), default=0)

    def _bar(self, change: PersonResult) -> Line:
        """Draw the monitor that a change affected, or nothing if it has none or no gauge."""
        gauge = self.gauges.get(change.who.id)
        return gauge_bar(gauge, change.monitor) if gauge and change.monitor else ()

    def _consequences(self, change: PersonResult) -> list[Line]:
        """Return what a change leads to, such as a wound modifier, as comma-separated pieces."""
        follows = [line(span) for span in change.follows]
        gauge = self.gauges.get(change.who.id)
        if gauge and gauge.modifier and self.last.get(gauge.id) is change and not change.grave:
            wounds = f"{word('part', 'wounds')}\u00a0{signed(gauge.modifier)}"
            follows.insert(0, line((wounds, modifier_style(gauge.modifier))))
        return [*(one + line(",") for one in follows[:-1]), *follows[-1:]]

    def rows(self, change: PersonResult) -> tuple[list[Line], list[Line]]:
        """Return a change's rows, and the extra rows for arithmetic that did not fit on them."""
        who = fitted_name(change.who, self.names), side_style(self.sides, change.who.side)
        boxes = change.boxes, f"bold {change.style}" if change.monitor else change.style
        columns = [
            fit(line(who), self.names),
            fit(line(boxes), self.boxes),
            fit(self._bar(change), self.bars, right=True),
        ]
        head = joined(columns) + line("  ")
        follows, under = self._consequences(change), self.names + 2
        # Break lines between consequences. If one is too long, put them all under the name.
        room = self.cells - width(head)
        if all(width(one) <= room for one in follows):
            first, *rest = flow(follows, room, 1) or [()]
            rows = [head + first, *(line(" " * width(head)) + row for row in rest)]
        else:
            rows = [head, *(line(" " * under) + r for r in flow(follows, self.cells - under, 1))]
        arithmetic = line((change.arithmetic, QUIET))
        whole = rows[-1] + line("   " if follows else "") + arithmetic
        if width(whole) <= self.cells:
            return [*rows[:-1], whole], []
        below = wrap(arithmetic, self.cells - under) if arithmetic else []
        return rows, [line(" " * under) + row for row in below]


def _is_grave(outcome: PersonResult | Event) -> bool:
    """Return whether an outcome shows as a danger, such as a fall or a death."""
    if isinstance(outcome, PersonResult):
        return outcome.grave
    return any(style == DANGER for _words, style in sentences.events_line([outcome]))


def outcome_lines(
    result: StepResult, gauges: Sequence[Gauge], sides: Sides, cells: int, room: int
) -> list[Line]:
    """Return the lines under a result's headline, in `room` rows if possible.

    Short of room, the arithmetic goes first. Then the falls and deaths move to the top. An outcome
    is never left out, so the lines may exceed `room`.
    """
    table = _Table(result, gauges, sides, cells)
    blocks: list[tuple[PersonResult | Event, list[Line], list[Line]]] = [
        (one, *table.rows(one))
        if isinstance(one, PersonResult)
        else (one, wrap(sentences.events_line([one]), cells, INDENT), [])
        for one in result.outcomes
    ]
    asides = flow(
        (line((sentences.event_sentence(said), QUIET)) for said in result.asides), cells, 1
    )
    whole = [row for _one, rows, arithmetic in blocks for row in (*rows, *arithmetic)]
    if len(whole) + len(asides) <= room:
        return whole + asides
    if sum(len(rows) for _one, rows, _arithmetic in blocks) > room:
        blocks.sort(key=lambda block: not _is_grave(block[0]))
    return [row for _one, rows, _arithmetic in blocks for row in rows] + asides


def entry_lines(
    entry: Entry, sides: Sides, cells: int, room: int, *, headed: bool = False
) -> list[Line]:
    """Return a log entry's headline and outcomes. `headed` gives a lone outcome a headline."""
    if not entry.events:
        return []
    result = result_of(entry.events)
    if result.opening is None and len(result.outcomes) == 1 and not headed:  # it needs no heading
        return outcome_lines(result, entry.gauges, sides, cells, room)
    grave = result.opening and _is_grave(result.opening)
    head = wrap(line((result.headline(), DANGER if grave else STRONG)), cells, INDENT)
    rows = outcome_lines(result, entry.gauges, sides, max(1, cells - INDENT), room - len(head))
    return head + [line(" " * INDENT) + row for row in rows]


def roll_lines(entry: Entry, cells: int) -> list[Line]:
    """Return the lines for each roll of an entry, with its pool spelled out."""
    names = max((width(line(name(roll.who))) for roll in entry.rolls), default=0)
    hits = max((len(sentences.hit_count_text(roll.hits)) for roll in entry.rolls), default=0)
    lines = []
    for roll in entry.rolls:
        head = fit(line(name(roll.who)), names) + line(
            f"  {sentences.hit_count_text(roll.hits):<{hits}}"
        )
        parts = (
            styled(head, QUIET),
            sentences.dice_faces_line(roll),
            line((sentences.pool_sum(roll), QUIET)),
        )
        lines += wrap(line(" " * INDENT, joined(parts)), cells, min(names, cells // 4) + 2 * INDENT)
    return lines


def logged_rolls(raw: bytes, cells: int) -> list[Line]:
    """Return `roll_lines` for an encoded log entry, from a cache."""
    return _logged_rolls(raw, cells, language())


@lru_cache(maxsize=16)
def _logged_rolls(raw: bytes, cells: int, _language: str) -> list[Line]:
    return roll_lines(read_entry(raw), cells)


def logged_lines(raw: bytes, sides: Sides, cells: int, room: int, *, turns: bool) -> list[Line]:
    """Return an encoded log entry's lines, from a cache.

    With `turns`, the turn changes are kept. Without, an amended entry is marked as such.
    """
    cached = _cached_short if len(raw) < _LONG_LINE else _cached_long
    return cached(raw, sides, cells, room, turns, language())


def _logged_lines(
    raw: bytes, sides: Sides, cells: int, room: int, turns: bool, _language: str
) -> list[Line]:
    """Decode a log entry and return its lines. `_language` is there only for the cache's key.

    Without `turns`, turn changes are left out, and an amended entry is marked as such.
    """
    entry = read_entry(raw)
    events = tuple(said for said in entry.events if turns or said.kind != "turn")
    lines = entry_lines(replace(entry, events=events), sides, cells, room)
    marks = () if turns else sentences.marks_shown(entry)
    if lines and any(not mark.kind.startswith("struck") for mark in marks):
        marked = lines[0] + line((f"  ({_('amended')})", CAUTION))
        lines[:1] = wrap(marked, cells, INDENT)
    return lines


# Hundreds of long results in memory would make each garbage collection stall a key.
_cached_short, _cached_long = lru_cache(512)(_logged_lines), lru_cache(8)(_logged_lines)
