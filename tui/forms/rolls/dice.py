"""The dice step that every action shares: the rolls, the split of net hits, and the result."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.engine.play import Budget, Command, Outcome, Refusal, Rolled, Spend
from core.model.limits import MOST_DICE
from core.rolls.dice import Roll
from core.rolls.pools import Part
from saves.timeline.history import Step
from sr54.dice_draft import DiceDraft
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, GOOD, KEY, QUIET, Line, joined, line
from sr54.words.results import announcement_of
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit import preview
from tui.forms.kit.fields import DIGITS, Toggle
from tui.forms.kit.form import Hotkey
from tui.forms.rolls import dice_rows
from tui.forms.rolls.dice_phones import DicePhones
from tui.forms.rolls.roll_options import edge_form, modifier_form
from tui.kit.panes import Dialog, LazyLines, Pane, Scroll
from tui.kit.text import clickable, width, wrap
from tui.kit.view import Hint, View, key_name, moved
from tui.parts.sides import side_style, sides_of

LEAST_ROLL_ROWS = 4
ROWS_NEAR = 40
USUAL_RESULT_ROWS = 4  # kept free while hits are awaited, so that the box does not jump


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
        self.commit: Callable[[Step], object] = desk.commit
        self._offers: list[tuple[Hotkey, str, Toggle]] = []
        self.draft = DiceDraft(desk, command, desk.seated, None if desk.visit else desk.answers)
        self.phones, self._offers_to_apply = DicePhones(desk, self.draft), True
        self.decided = False  # Enter was pressed, and only a question stands before the save
        self.at, self._typed, self._height = 0, "", 0
        self._rolls_scroll, self._result = Scroll(), Pane("result", (), 0, 0)

    def open(self) -> None:
        self.desk.push(self)
        self.draft.changed()
        # On a player's roll even if it has no dice: the GM types their hits out of habit.
        players = (i for i, row in enumerate(self.rows()) if self.draft.is_players(row.roll))
        self.at = next(players, 0)
        self._go_to_awaited()

    def reopen(self, command: Command, rolls: Sequence[Roll], key: str = "") -> None:
        """With the dice as they were for `command`, and the cursor on the roll of this `key`."""
        self.draft.restore(command, rolls)
        self.open()
        self.at = next((i for i, row in enumerate(self.rows()) if row.roll.key == key), self.at)

    def offer(self, key: str, text: str, toggle: Toggle, when: Callable[[], object]) -> Hotkey:
        """A tick-box of the form that one key reaches from here, shown under the result."""
        hotkey = Hotkey(key, _("tick"), lambda: toggle.set(not toggle.value), when)
        self._offers.append((hotkey, text, toggle))
        return hotkey

    def step(self) -> Step | Refusal:
        return self.draft.step()

    @property
    def result(self) -> Outcome | Refusal:
        return self.draft.result

    def rows(self) -> list[Row]:
        rows = []
        for roll in self.result.rolls:
            rows += [Row(roll), *(Row(roll, offer) for offer in roll.pool.offers)]
        timed = [budget for budget in self.result.budgets if budget.time > 1]
        return rows + [Row(rows[0].roll, time=b) for b in timed if not self.draft.awaited()]

    @property
    def row(self) -> Row | None:
        rows = self.rows()
        return rows[min(self.at, len(rows) - 1)] if rows else None

    def seek_player(self) -> None:
        """Go to the first roll that waits for a player's hits."""
        self.draft.changed()
        self._go_to_awaited()

    def _go_to_awaited(self) -> None:
        self._typed = ""
        awaited = (i for i, row in enumerate(self.rows()) if self.draft.awaits(row.roll))
        self.at = next(awaited, self.at)

    def _budget(self) -> Budget | None:
        """The split that the arrows move: this roll's own, or else the action's."""
        budgets, row = self.result.budgets, self.row
        if not budgets or row is None or self.draft.awaited():
            return None
        return next((budget for budget in budgets if budget.key == row.roll.key), budgets[-1])

    def _move_hit(self, budget: Budget, step: int, *, time: bool) -> None:
        spend = self.draft.spend(budget)
        if time:
            wanted = Spend(spend.drain, max(0, spend.time + step))
        else:
            wanted = Spend(max(0, spend.drain + step), spend.time)
        self.draft.split(budget, budget.clamped(wanted))

    def _least_drain(self) -> None:
        budget = self._budget()
        if self.draft.awaited():
            self.desk.say(_("Type the hits rolled at the table."))
        elif budget is None or not budget.net:
            self.desk.say(_("There are no net hits to spend on Drain."))
        else:
            spend = self.draft.spend(budget)
            best = budget.least_drain(spend.time)
            if best == spend:
                self.desk.say(_("No other split has less Drain and still works."))
            else:
                self.draft.split(budget, best)

    def _type(self, roll: Roll, key: str) -> None:
        typed = self._typed + str(DIGITS[key]) if key in DIGITS else self._typed[:-1]
        if typed and int(typed) > MOST_DICE:
            self.desk.say(_("A roll has at most {most} hits.").format(most=MOST_DICE))
            return
        self._typed = typed[-3:]
        if typed:
            self.draft.take_hits(roll, int(typed))
        else:
            self.draft.erase_hits(roll)

    def _roll_keys(self, row: Row) -> list[Hotkey]:
        desk, draft, roll = self.desk, self.draft, row.roll

        def afresh(act: Callable[[Desk, DiceDraft, Roll], object]) -> Callable[[], None]:
            def run() -> None:
                self._typed = ""
                act(desk, draft, roll)

            return run

        roller = desk.state.combatants.get(roll.who.id)
        return [
            Hotkey("e", _("Edge"), afresh(edge_form), lambda: roller and roller.sheet.edge),
            self._r_key(roll),
            Hotkey("m", _("modifier"), afresh(modifier_form)),
        ]

    def _r_key(self, roll: Roll) -> Hotkey:
        """It rolls what is missing before it rerolls, and it never rolls over a phone's answer."""
        draft, is_players = self.draft, self.draft.is_players(roll)
        may_roll = bool(self.desk.phones) or not is_players
        if draft.awaited() and (is_players or draft.awaits(roll)):
            return Hotkey("r", _("roll what is missing"), self._roll_missing, lambda: may_roll)
        return Hotkey("r", _("reroll"), lambda: self._reroll(roll), lambda: may_roll)

    def _roll_missing(self) -> None:
        """With no phones, the players' own dice stay theirs."""
        for roll in self.draft.awaited():
            if self.desk.phones or not self.draft.is_players(roll):
                self.draft.leave_to_the_tracker(roll)
        self._go_to_awaited()

    def _reroll(self, roll: Roll) -> None:
        if self.draft.is_answered(roll):
            said = _("{who} has answered by phone. Type other hits, or Backspace asks again.")
            self.desk.say(said.format(who=name(roll.who)))
        else:
            self._typed = ""
            self.draft.reroll(roll)

    def _tick_key(self, row: Row) -> list[Hotkey]:
        roll = row.roll
        offer = row.offer or (roll.pool.offers[0] if len(roll.pool.offers) == 1 else None)
        if offer is None:
            return []
        ticked = tuple(sorted({*self.draft.choice(roll).ticked} ^ {offer.source.id}))
        return [Hotkey(" ", _("tick"), lambda: self.draft.choose(roll, ticked=ticked))]

    def _keys(self) -> list[Hotkey]:
        keys = [Hotkey("b", _("best split"), self._least_drain, self._budget), *self.hotkeys]
        row = self.row
        if row and row.roll.source != "helpless":
            keys = [*self._tick_key(row), *keys, *self._roll_keys(row)]
        keys = [*self.phones.seat_keys(), *keys, self.phones.secret_key()]
        return [hotkey for hotkey in keys if hotkey.when()]

    def key(self, key: str) -> None:
        row, budget = self.row, self._budget()
        arrow = {"tab": "down", "shift+tab": "up"}.get(key, key)
        if key == "escape":
            self.desk.pop()
        elif key == "enter":
            self._enter()
        elif key in ("pageup", "pagedown") and self._result.overflow:
            self._result.turn_page(key)
        elif (at := moved(arrow, self.at, len(self.rows()))) is not None:
            self.at, self._typed = at, ""
        elif key in ("left", "right") and budget and row:
            self._move_hit(budget, 1 if key == "right" else -1, time=row.time is not None)
        elif row and (key in DIGITS or key in ("backspace", "delete")):
            if row.roll.source == "helpless":
                self.desk.say(_("{who} has nothing to roll.").format(who=name(row.roll.who)))
            elif not row.time:
                self._type(row.roll, key)
        elif key == "b":
            self._least_drain()
        elif hotkey := next((hot for hot in self._keys() if hot.key == key), None):
            hotkey.run()
        self.draft.changed()

    def click(self, kind: str, which: str) -> None:
        if kind == "roll" and int(which) < len(self.rows()):
            self.at, self._typed = int(which), ""
            if self.row and self.row.offer:
                self.key(" ")

    def _enter(self) -> None:
        step = self.step()
        if self.draft.awaited():
            self.seek_player()
        elif not self.phones.is_seen(self.desk.key_age):
            self.desk.say(_("An answer has just come in: read it, then press Enter."))
            self.desk.drop_keys()
        elif isinstance(step, Step):
            self._typed = ""  # a review or a question may lead back here
            self.decided = True
            self.commit(step)

    def painted(self) -> None:
        self.phones.news.painted()

    def poll(self) -> bool:
        """Say whether the hint of Enter is out of date."""
        return self.desk.views[-1] is self and self._offers_to_apply != self.phones.is_seen()

    def hints(self) -> list[Hint]:
        self._offers_to_apply = self.phones.is_seen()
        enter = _("apply") if self._offers_to_apply and not self.draft.awaited() else _("next")
        hints = [(key_name("enter"), enter), (key_name("escape"), _("back"))]
        if (budget := self._budget()) and budget.net:
            hints.append(("←→", _("net hits")))
        hints += [(key_name(hotkey.key), hotkey.label) for hotkey in self._keys()]
        return [*hints, ("0-9", _("hits")), ("↑↓", _("other roll"))]

    def _edge_note(self, roll: Roll) -> Line:
        choice = self.draft.choice(roll)
        if not choice.edge or roll.source == "outright":
            return ()
        if self.draft.awaits(roll):
            return line((sentences.edge_prompt(roll, choice), CAUTION))
        if choice.kept and roll.hits < choice.kept:
            fewer = _("With Edge: type the total, which was already {hits}.")
            return line((fewer.format(hits=sentences.hits(choice.kept)), CAUTION))
        return line((_("With Edge."), GOOD))

    def _defense_notes(self, cells: int) -> list[Line]:
        people: dict[str, list[str]] = {}
        for roll, why in self.draft.missing_defenses():
            people.setdefault(why, []).append(name(roll.who))
        notes = (why.format(who=", ".join(names)) for why, names in people.items())
        return [row for note in notes for row in wrap(line(" ", (note, QUIET)), cells, 3)]

    def _table(self, cells: int, *, whole: bool) -> tuple[Sequence[Line], range]:
        """The rolls, and the lines of the one selected. Unless `whole`, only it is explained."""
        draft, rows = self.draft, self.rows()
        at = min(self.at, len(rows) - 1)
        near = range(max(0, at - ROWS_NEAR), min(len(rows), at + ROWS_NEAR))
        rolls = [rows[index].roll for index in near]
        names = min(max((width(line(name(r.who))) for r in rolls), default=0), cells // 4)
        throws = (width(self.phones.thrown(roll)) for roll in rolls)
        faces = min(max(throws, default=0), dice_rows.MOST_FACES)
        sides = sides_of(self.desk.state.combatants.values())

        def drawn(index: int) -> list[Line]:
            row, here = rows[index], index == at
            roll = row.roll
            if row.offer:
                ticked = row.offer.source.id in draft.choice(roll).ticked
                lines = [dice_rows.offer(row.offer, ticked, here, names)]
            elif row.time:
                lines = [dice_rows.time(row.time, draft.spend(row.time), here)]
            else:
                lines = dice_rows.roll(
                    roll,
                    draft.awaits(roll),
                    here,
                    names,
                    cells,
                    faces=faces,
                    color=side_style(sides, roll.who.side),
                    whole=whole or here,
                    shown=self.phones.thrown(roll),
                )
                if note := joined((self._edge_note(roll), self.phones.answers(roll)), " "):
                    lines += [line(" " * (names + 3)) + r for r in wrap(note, cells - names - 3)]
            return [clickable(one, f"roll:{index}") for one in lines]

        # A row far from the cursor is one line, drawn only if the wheel brings it into view.
        table: list[Line | int] = list(range(near.start))
        focus = range(0)
        for index in near:
            lines = drawn(index)
            if index == at:
                focus = range(len(table), len(table) + len(lines))
            table += lines
        table += [*range(near.stop, len(rows)), *self._defense_notes(cells)]

        def line_at(index: int) -> Line:
            item = table[index]
            return drawn(item)[0] if isinstance(item, int) else item

        return LazyLines(len(table), line_at), focus

    def _splits(self) -> list[Line]:
        result, row, draft = self.result, self.row, self.draft
        if isinstance(result, Refusal) or draft.awaited():
            return []
        rolls = {roll.key: roll for roll in result.rolls}
        moving = self._budget() if row and not row.time else None

        def split(b: Budget) -> Line:
            spend, idle = draft.spend(b), b.key in draft.idle
            dial = dice_rows.split(rolls[b.key], b, spend, b == moving, idle=idle)
            return joined((dial, self.phones.split(b)))

        return [split(budget) for budget in reversed(result.budgets) if budget.net]

    def _verdict(self, cells: int, room: int, *, headed: bool) -> list[Line]:
        """What stands under the splits: the result and the warnings."""
        result = self.result
        if isinstance(result, Refusal):
            return preview.refused(sentences.refusal(result.reason), cells)
        if self.draft.awaited():
            return wrap(self.phones.waiting(), cells)
        # An idle split only ever loses a target that a counterspell takes away anyway.
        beside_the_point = {"no_such_roll"}
        if any(key.startswith("cast:") for key in self.draft.idle):
            beside_the_point.add("split_loses_target")
        said = (warning for warning in result.warnings if warning.kind not in beside_the_point)
        warnings = preview.warnings(said, cells)
        for hotkey, text, toggle in self._offers:
            if hotkey.when():
                offered = line((hotkey.key, KEY), toggle.show(False, cells), f" {text}")
                warnings.append(clickable(offered, f"keys:{hotkey.key}"))
        return preview.told(result, cells, room - len(warnings), headline=not headed) + warnings

    def _headline(self, cells: int) -> str | None:
        """The action, unless its first sentence would give away a roll that is awaited."""
        if isinstance(self.result, Refusal):
            return None
        result = announcement_of(self.result.events)
        if not result.announced:
            return None
        headline = result.headline()
        return (result.headline(short=True) if len(headline) > cells else headline).rstrip(".")

    def panes(self, cells: int, rows: int) -> Dialog:
        inner, room = max(30, cells - 4), max(3, rows - 2)
        head = [(), *(row for split in self._splits() for row in wrap(split, inner, 2))]
        whole = len(self.result.rolls) < room
        table, focus = self._table(inner, whole=whole)
        headline = self._headline(inner)
        below = self._verdict(inner, room - len(table) - len(head), headed=headline is not None)
        if whole and len(table) + len(head) + len(below) > room:
            table, focus = self._table(inner, whole=False)
        least = min(len(table), LEAST_ROLL_ROWS, room - 1)
        table_rows = max(least, min(len(table), room - len(head) - len(below)))
        self._rolls_scroll.follow(focus, table_rows)
        wanted = table_rows + len(head) + max(len(below), USUAL_RESULT_ROWS)
        self._height = min(room, max(self._height, wanted))
        rolls = Pane("fields", table, cells - 2, table_rows, scroll=self._rolls_scroll)
        self._result = Pane(
            "result",
            below,
            cells - 2,
            self._height - table_rows,
            head=head,
            scroll=self._result.scroll,
        )
        more = _("↑↓ {count} more").format(count=rolls.overflow) if rolls.overflow else ""
        title = self.phones.titled(headline or self.title)
        self.decided = False
        self.phones.news.draw(self.draft.news)
        return Dialog(title, rolls, self._result, preview.unseen(self._result) or more)
