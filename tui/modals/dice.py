"""The dice step that every action shares: the rolls, the split of net hits, and the result."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from core.dice import Choice, Roll, roll_key
from core.facts import Event
from core.limits import MOST_COUNT, MOST_DICE
from core.play import Budget, Outcome, Refusal, Rolled, Spend
from core.pools import Part
from saves.history import History, Step
from tui.desk import Desk
from tui.i18n import _
from tui.modals import dice_rows, preview
from tui.modals.fields import DIGITS
from tui.modals.form import Fields, Form, Hotkey
from tui.modals.roll_options import edge_form, modifier_form
from tui.text import QUIET, Line, line, width, window, wrap
from tui.view import Hint, View, framed, key_name, moved
from tui.words import sentences
from tui.words.terms import name

_OPENINGS = {
    "casts",
    "casts_at",
    "performs",
    "attacks",
    "suppresses",
    "summons",
    "banishes",
    "binds",
    "pelts",
}


class Row(NamedTuple):
    """A place for the cursor: a roll, one of its tick-boxes, or the time it can buy."""

    roll: Roll
    offer: Part | None = None
    time: Budget | None = None


class DiceStep(View):
    modal = True

    def __init__(self, desk: Desk, title: str, command: Callable[[], Rolled], rule: str) -> None:
        self.desk, self.title, self.command, self.rule = desk, title, command, rule
        self.hotkeys: Sequence[Hotkey] = ()
        self.choices: dict[str, Choice] = {}
        self.spends: dict[str, Spend] = {}
        self.at, self._typed, self._height = 0, "", 0
        self._step: Step | Refusal | None = None
        self._resolved_on: History | None = None  # None once the draft has changed

    def open(self) -> None:
        self.desk.push(self)
        self.at = 0
        self.seek_player()

    def _draft(self, spends: dict[str, Spend]) -> Rolled:
        command: Any = replace(self.command(), rolls=dict(self.choices))
        for key, spend in spends.items():
            if key.startswith("counter:"):
                counters = (
                    replace(c, spend=spend) if roll_key("counter", c.caster) == key else c
                    for c in command.counters
                )
                command = replace(command, counters=tuple(counters))
            elif key.partition(":")[2] == command.caster:
                command = replace(command, spend=spend)
        draft: Rolled = command
        return draft

    def step(self) -> Step | Refusal:
        """The draft resolved. A split that the dice no longer pay for shrinks until they do."""
        if self._step and self._resolved_on is self.desk.history:
            return self._step
        spends, step = dict(self.spends), self.desk.preview(self._draft(self.spends))
        while isinstance(step, Refusal):
            fitting = spends | {
                b.key: b.clamped(spends[b.key]) for b in step.budgets if b.key in spends
            }
            if fitting == spends:
                break
            spends, step = fitting, self.desk.preview(self._draft(fitting))
        if isinstance(step, Refusal) and self._step:  # keep every row in view, to mend the draft
            step = replace(step, rolls=max(step.rolls, self._result(self._step).rolls, key=len))
        self._step, self._resolved_on = step, self.desk.history
        return step

    @staticmethod
    def _result(step: Step | Refusal) -> Outcome | Refusal:
        return step if isinstance(step, Refusal) else step.outcome

    @property
    def result(self) -> Outcome | Refusal:
        return self._result(self.step())

    def rows(self) -> list[Row]:
        rows = []
        for roll in self.result.rolls:
            rows += [Row(roll), *(Row(roll, offer) for offer in roll.pool.offers)]
        timed = [budget for budget in self.result.budgets if budget.time > 1]
        return rows + [Row(rows[0].roll, time=b) for b in timed if not self._awaited()]

    @property
    def row(self) -> Row | None:
        rows = self.rows()
        return rows[min(self.at, len(rows) - 1)] if rows else None

    def _own_dice(self, roll: Roll) -> bool:
        c = self.desk.state.combatants.get(roll.who.id)
        return bool(c and c.sheet.player and roll.size)

    def _awaits(self, roll: Roll) -> bool:
        return roll.source == "rolled" and self._own_dice(roll)

    def _awaited(self) -> list[Roll]:
        return [roll for roll in self.result.rolls if self._awaits(roll)]

    def seek_player(self) -> None:
        """Go to the first roll that waits for a player's hits."""
        self._typed, self._resolved_on = "", None
        self.at = next((i for i, row in enumerate(self.rows()) if self._awaits(row.roll)), self.at)

    def choose(self, roll: Roll, **changes: Any) -> None:
        self.choices[roll.key] = replace(self.choices.get(roll.key, Choice()), **changes)
        self._resolved_on = None
        if "hits" not in changes or changes["hits"] is None:
            self._typed = ""

    def _budget(self) -> Budget | None:
        """The split that the arrows move: this roll's own, or else the action's."""
        budgets, row = self.result.budgets, self.row
        if not budgets or row is None or self._awaited():
            return None
        return next((budget for budget in budgets if budget.key == row.roll.key), budgets[-1])

    def _spend(self, budget: Budget) -> Spend:
        return budget.clamped(self.spends.get(budget.key, Spend()))

    def _move_hit(self, budget: Budget, step: int, *, time: bool) -> None:
        spend = self._spend(budget)
        if time:
            wanted = Spend(spend.drain, max(0, spend.time + step))
        else:
            wanted = Spend(max(0, spend.drain + step), spend.time)
        self.spends[budget.key] = budget.clamped(wanted)

    def _least_drain(self) -> None:
        if budget := self._budget():
            self.spends[budget.key] = budget.least_drain(self._spend(budget).time)

    def _type(self, roll: Roll, key: str) -> None:
        typed = self._typed + str(DIGITS[key]) if key in DIGITS else self._typed[:-1]
        if typed and int(typed) > MOST_DICE:
            self.desk.say(_("A roll has at most {most} hits.").format(most=MOST_DICE))
            return
        self._typed = typed[-3:]
        self.choose(roll, hits=int(typed) if typed else None)

    def _keys(self) -> list[Hotkey]:
        keys = [Hotkey("b", _("best split"), self._least_drain, self._budget), *self.hotkeys]
        row = self.row
        if row and row.roll.source != "helpless":
            roll, choice = row.roll, self.choices.get(row.roll.key, Choice())
            roller = self.desk.state.combatants.get(roll.who.id)

            def chosen(**changes: Any) -> None:
                self.choose(roll, **changes)

            def reroll() -> None:
                chosen(
                    hits=None,
                    buy=False,
                    take=min(choice.take + (roll.source == "rolled"), MOST_COUNT),
                )

            if row.offer:
                ticked = tuple(sorted({*choice.ticked} ^ {row.offer.source.id}))
                keys.insert(0, Hotkey(" ", _("tick"), lambda: chosen(ticked=ticked)))
            if roller and roller.sheet.edge:
                keys.append(
                    Hotkey("e", _("Edge"), lambda: edge_form(self.desk, roller, choice, chosen))
                )
            keys.append(Hotkey("r", _("reroll"), reroll, lambda: not self._own_dice(roll)))
            keys.append(
                Hotkey("m", _("modifier"), lambda: modifier_form(self.desk, roll, choice, chosen))
            )
        return [hotkey for hotkey in keys if hotkey.when()]

    def key(self, key: str) -> None:
        row, budget = self.row, self._budget()
        arrow = {"tab": "down", "shift+tab": "up"}.get(key, key)
        if key == "escape":
            self.desk.pop()
        elif key == "enter":
            self._enter()
        elif (at := moved(arrow, self.at, len(self.rows()))) is not None:
            self.at, self._typed = at, ""
        elif key in ("left", "right") and budget and row:
            self._move_hit(budget, 1 if key == "right" else -1, time=row.time is not None)
        elif row and (key in DIGITS or key in ("backspace", "delete")):
            if row.roll.source != "helpless" and not row.time:
                self._type(row.roll, key)
        elif hotkey := next((hot for hot in self._keys() if hot.key == key), None):
            hotkey.run()
        self._resolved_on = None

    def _enter(self) -> None:
        step = self.step()
        if self._awaited():
            self.seek_player()
        elif isinstance(step, Step):
            self.desk.commit(step)

    def hints(self) -> list[Hint]:
        if self._awaited():
            hints = [("0-9", _("hits")), ("⏎", _("next")), (_("esc"), _("back"))]
        else:
            hints = [("⏎", _("apply")), (_("esc"), _("back"))]
        hints += [(key_name(hotkey.key), hotkey.label) for hotkey in self._keys()]
        typed = [] if self._awaited() else [("0-9", _("hits"))]
        spend = [("←→", _("move net hits"))] if self._budget() else []
        return [*hints, *typed, ("↑↓", _("other roll")), *spend]

    def _row_lines(self, row: Row, here: bool, names: int, cells: int) -> list[Line]:
        if row.offer:
            ticked = row.offer.source.id in self.choices.get(row.roll.key, Choice()).ticked
            return [dice_rows.offer(row.offer, ticked, here, names)]
        if row.time:
            return [dice_rows.time(row.time, self._spend(row.time), here)]
        return dice_rows.roll(row.roll, self._awaits(row.roll), here, names, cells)

    def _verdict(self, events: list[Event], cells: int, rows: int) -> list[Line]:
        """What stands under the rolls: the splits, the result and the warnings."""
        result, row = self.result, self.row
        if isinstance(result, Refusal):
            return preview.refused(sentences.refusal(result.reason), cells)
        if self._awaited():
            return wrap(line((_("Type the hits rolled at the table."), QUIET)), cells)
        rolls, moving = {roll.key: roll for roll in result.rolls}, row and not row.time
        splits = [
            dice_rows.split(rolls[b.key], b, self._spend(b), bool(moving) and b == self._budget())
            for b in reversed(result.budgets)
            if b.net
        ]
        said = (warning for warning in result.warnings if warning.kind != "no_such_roll")
        cautions = preview.warnings(said, cells)[:4]
        room = rows - len(splits) - len(cautions) - 1
        return [(), *splits, *preview.result(events, cells, room), *cautions]

    def draw(self, cells: int, rows: int) -> list[Line]:
        inner, room = max(30, cells - 4), max(3, rows - 2)
        result, current, title = self.result, self.row, self.title
        names = min(max((width(line(name(r.who))) for r in result.rolls), default=0), inner // 4)
        table: list[Line] = []
        at = 0
        for row in self.rows():
            table += self._row_lines(row, row == current, names, inner)
            at = len(table) - 1 if row == current else at
        events = list(result.events) if isinstance(result, Outcome) else []
        if opening := next((said for said in events if said.kind in _OPENINGS), None):
            title = sentences.happened(opening).removesuffix(".")
            events.remove(opening)
        below = self._verdict(events, inner, room - min(len(table), max(4, room // 3)))
        body = [table[i] for i in window(len(table), at, max(1, room - len(below)))] + below
        self._height = min(room, max(self._height, len(body), len(table) + 5))
        return framed(title, (body + [()] * self._height)[: self._height], cells)


def rolled_form(
    desk: Desk,
    title: str,
    fields: Fields | Callable[[], Fields],
    command: Callable[[], Rolled],
    rule: str,
    dice_keys: Callable[[DiceStep], Sequence[Hotkey]] | None = None,
    **options: Any,
) -> Form:
    """Open a form that leads to the dice. Going back to it keeps all that was typed in both."""
    dice = DiceStep(desk, title, command, rule)
    dice.hotkeys = dice_keys(dice) if dice_keys else ()
    form = Form(desk, title, fields, command, rule=rule, rolling=dice.open, **options)
    desk.push(form)
    return form
