"""Laying out the dice step: the rolls, the splits of net hits, and the result under them."""

from collections.abc import Sequence
from typing import NamedTuple

from core.dice.rolls import Roll
from core.play.outcomes import Budget, Refusal
from sr54.fight.dice_draft import DiceDraft
from sr54.fight.unused_defense import missing_defenses
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, GOOD, KEY, QUIET, Line, joined, line
from sr54.words.results import announcement_of
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit import preview
from tui.forms.kit.fields import Toggle
from tui.forms.kit.hotkey import Hotkey
from tui.forms.rolls import dice_rows
from tui.forms.rolls.dice_phones import DicePhones
from tui.forms.rolls.dice_rows import DiceRow
from tui.kit.panes import Dialog, LazyLines, Pane, Scroll
from tui.kit.text import clickable, width, wrap
from tui.parts.sides import side_style, sides_of

LEAST_ROLL_ROWS = 4
ROWS_NEAR = 40
USUAL_RESULT_ROWS = 4  # kept free while hits are awaited, so that the box does not jump


class DiceCursor(NamedTuple):
    """The dice step's cursor: all `rows`, the index it is `at`, and the `budget` it adjusts."""

    rows: list[DiceRow]
    at: int
    budget: Budget | None


class DiceBox:
    """The layout of one dice step. `offers` are the form's tick-boxes shown under the result."""

    def __init__(self, desk: Desk, draft: DiceDraft, phones: DicePhones) -> None:
        self.desk, self.draft, self.phones = desk, draft, phones
        self.offers: list[tuple[Hotkey, str, Toggle]] = []
        self._height = 0
        self._rolls_scroll, self.result = Scroll(), Pane("result", (), 0, 0)

    def _edge_note(self, roll: Roll) -> Line:
        """Return the note under a roll that uses Edge, or an empty line."""
        choice = self.draft.choice(roll)
        if not choice.edge or roll.source == "outright":
            return ()
        if self.draft.awaits(roll):
            return line((sentences.edge_prompt(roll, choice), CAUTION))
        if choice.kept and roll.hits < choice.kept:
            fewer = _("With Edge: type the total, which was already {hits}.")
            return line((fewer.format(hits=sentences.hit_count_text(choice.kept)), CAUTION))
        return line((_("With Edge."), GOOD))

    def _defense_notes(self, cells: int) -> list[Line]:
        """Return lines that say who gets no magical defense dice, and why."""
        people: dict[str, list[str]] = {}
        for roll, why in missing_defenses(self.draft):
            people.setdefault(why, []).append(name(roll.who))
        notes = (why.format(who=", ".join(names)) for why, names in people.items())
        return [row for note in notes for row in wrap(line(" ", (note, QUIET)), cells, 3)]

    def _table(
        self, cursor: DiceCursor, cells: int, *, whole: bool
    ) -> tuple[Sequence[Line], range]:
        """Return the lines of all the rolls, and the range of the selected row's lines.

        Unless `whole`, only the selected roll gets extra lines to explain its pool.
        """
        draft, rows, at = self.draft, cursor.rows, cursor.at
        near = range(max(0, at - ROWS_NEAR), min(len(rows), at + ROWS_NEAR))
        rolls = [rows[index].roll for index in near]
        name_width = min(max((width(line(name(r.who))) for r in rolls), default=0), cells // 4)
        throws = (width(self.phones.thrown(roll)) for roll in rolls)
        faces = min(max(throws, default=0), dice_rows.MOST_FACES)
        sides = sides_of(self.desk.state.combatants.values())

        def draw_row(index: int) -> list[Line]:
            row, here = rows[index], index == at
            roll = row.roll
            if row.offer:
                ticked = row.offer.source.id in draft.choice(roll).ticked
                lines = [dice_rows.modifier_box_line(row.offer, ticked, here, name_width)]
            elif row.time:
                lines = [dice_rows.time_spend_line(row.time, draft.spend(row.time), here)]
            else:
                lines = dice_rows.dice_roll_lines(
                    roll,
                    draft.awaits(roll),
                    here,
                    name_width,
                    cells,
                    faces=faces,
                    color=side_style(sides, roll.who.side),
                    whole=whole or here,
                    shown=self.phones.thrown(roll),
                )
                if note := joined((self._edge_note(roll), self.phones.answers(roll)), " "):
                    lines += [
                        line(" " * (name_width + 3)) + r for r in wrap(note, cells - name_width - 3)
                    ]
            return [clickable(one, f"roll:{index}") for one in lines]

        # A row far from the cursor is one line, drawn only if the wheel brings it into view.
        table: list[Line | int] = list(range(near.start))
        focus = range(0)
        for index in near:
            lines = draw_row(index)
            if index == at:
                focus = range(len(table), len(table) + len(lines))
            table += lines
        table += [*range(near.stop, len(rows)), *self._defense_notes(cells)]

        def line_at(index: int) -> Line:
            item = table[index]
            return draw_row(item)[0] if isinstance(item, int) else item

        return LazyLines(len(table), line_at), focus

    def _split_lines(self, cursor: DiceCursor) -> list[Line]:
        """Return a line for each budget with net hits, showing how they are spent."""
        result, draft = self.draft.result, self.draft
        if isinstance(result, Refusal) or draft.awaited():
            return []
        rolls = {roll.key: roll for roll in result.rolls}
        moving = cursor.budget if cursor.rows and not cursor.rows[cursor.at].time else None

        def split(b: Budget) -> Line:
            spend, idle = draft.spend(b), b.key in draft.idle
            dial = dice_rows.net_hits_line(rolls[b.key], b, spend, b == moving, idle=idle)
            return joined((dial, self.phones.split(b)))

        return [split(budget) for budget in reversed(result.budgets) if budget.net]

    def _result_lines(self, cells: int, room: int, *, headed: bool) -> list[Line]:
        """Return the result and warnings, or else the refusal or the prompt for missing hits."""
        result = self.draft.result
        if isinstance(result, Refusal):
            return preview.refusal_lines(sentences.refusal_sentence(result.reason), cells)
        if self.draft.awaited():
            return wrap(self.phones.waiting(), cells)
        # A split made by the tracker only loses targets that a counterspell removes anyway.
        ignored_kinds = {"no_such_roll"}
        if any(key.startswith("cast:") for key in self.draft.idle):
            ignored_kinds.add("split_loses_target")
        relevant = (warning for warning in result.warnings if warning.kind not in ignored_kinds)
        warnings = preview.warning_lines(relevant, cells)
        for hotkey, text, toggle in self.offers:
            if hotkey.when():
                offered = line((hotkey.key, KEY), toggle.show(False, cells), f" {text}")
                warnings.append(clickable(offered, f"keys:{hotkey.key}"))
        return (
            preview.outcome_preview_lines(result, cells, room - len(warnings), headline=not headed)
            + warnings
        )

    def _headline(self, cells: int) -> str | None:
        """Return the action's announcement as a title, or None if it has none.

        Only the announcement is used, since the result could give away an awaited roll.
        """
        if isinstance(self.draft.result, Refusal):
            return None
        result = announcement_of(self.draft.result.events)
        if not result.announced:
            return None
        headline = result.headline()
        return (result.headline(short=True) if len(headline) > cells else headline).rstrip(".")

    def lay_out(self, title: str, cursor: DiceCursor, cells: int, rows: int) -> Dialog:
        """Return the dice step's dialog, fitted to `cells` columns and `rows` rows."""
        inner, room = max(30, cells - 4), max(3, rows - 2)
        head = [(), *(row for split in self._split_lines(cursor) for row in wrap(split, inner, 2))]
        whole = len(self.draft.result.rolls) < room
        table, focus = self._table(cursor, inner, whole=whole)
        headline = self._headline(inner)
        below = self._result_lines(
            inner, room - len(table) - len(head), headed=headline is not None
        )
        if whole and len(table) + len(head) + len(below) > room:
            table, focus = self._table(cursor, inner, whole=False)
        least = min(len(table), LEAST_ROLL_ROWS, room - 1)
        table_rows = max(least, min(len(table), room - len(head) - len(below)))
        self._rolls_scroll.follow(focus, table_rows)
        wanted = table_rows + len(head) + max(len(below), USUAL_RESULT_ROWS)
        self._height = min(room, max(self._height, wanted))
        rolls = Pane("fields", table, cells - 2, table_rows, scroll=self._rolls_scroll)
        self.result = Pane(
            "result",
            below,
            cells - 2,
            self._height - table_rows,
            head=head,
            scroll=self.result.scroll,
        )
        more = _("↑↓ {count} more").format(count=rolls.overflow) if rolls.overflow else ""
        title = self.phones.titled(headline or title)
        return Dialog(title, rolls, self.result, preview.paging_hint(self.result) or more)
