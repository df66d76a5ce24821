"""The dice step that every action shares: the rolls, the split of net hits, and the result."""

from collections.abc import Callable, Sequence

from core.dice.rolls import Roll
from core.model.limits import MOST_DICE
from core.play.command import Command, Rolled
from core.play.outcomes import Budget, Outcome, Refusal, Spend
from saves.timeline.history import Step
from sr54.fight.dice_draft import DiceDraft
from sr54.words.i18n import _
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit.fields import DIGITS, Toggle
from tui.forms.kit.hotkey import Hotkey
from tui.forms.rolls.dice_box import DiceBox, DiceCursor
from tui.forms.rolls.dice_phones import DicePhones
from tui.forms.rolls.dice_rows import DiceRow
from tui.forms.rolls.roll_options import edge_form, modifier_form
from tui.kit.panes import Dialog
from tui.kit.view import Hint, View, index_after_key, key_name


class DiceStep(View):
    """The dialog in which the GM rolls or types an action's dice, and then applies it."""

    modal = True

    def __init__(self, desk: Desk, title: str, command: Callable[[], Rolled], rule: str) -> None:
        self.desk, self.title, self.command, self.rule = desk, title, command, rule
        self.hotkeys: Sequence[Hotkey] = ()
        self.commit: Callable[[Step], object] = desk.commit
        self.draft = DiceDraft(desk, command, desk.seated, None if desk.visit else desk.answers)
        self.phones, self._offers_to_apply = DicePhones(desk, self.draft), True
        self.decided = False  # Enter was pressed; at most a confirmation remains
        self.at, self._typed = 0, ""
        self._box = DiceBox(desk, self.draft, self.phones)

    def open(self) -> None:
        """Show the dialog, with the cursor on the first awaited roll, or else a player's."""
        self.desk.push(self)
        self.draft.changed()
        # On a player's roll even if it has no dice: the GM types their hits out of habit.
        players = (i for i, row in enumerate(self.rows()) if self.draft.is_players_roll(row.roll))
        self.at = next(players, 0)
        self._go_to_awaited()

    def reopen(self, command: Command, rolls: Sequence[Roll], key: str = "") -> None:
        """Open with the dice as they were for `command`, and the cursor on the roll `key`."""
        self.draft.restore(command, rolls)
        self.open()
        self.at = next((i for i, row in enumerate(self.rows()) if row.roll.key == key), self.at)

    def offer(self, key: str, text: str, toggle: Toggle, when: Callable[[], object]) -> Hotkey:
        """Show one of the form's tick-boxes under the result, and return its hotkey."""
        hotkey = Hotkey(key, _("tick"), lambda: toggle.set(not toggle.value), when)
        self._box.offers.append((hotkey, text, toggle))
        return hotkey

    @property
    def open_dice(self) -> DiceDraft | None:
        """The dice draft while it can still change, or None once Enter has accepted it."""
        return None if self.decided else self.draft

    def step(self) -> Step | Refusal:
        """Return the step that these dice would commit, or its refusal."""
        return self.draft.step()

    @property
    def result(self) -> Outcome | Refusal:
        return self.draft.result

    def rows(self) -> list[DiceRow]:
        """Return the cursor's rows: each roll, its tick-boxes, and any time that hits can buy."""
        rows = []
        for roll in self.result.rolls:
            rows += [DiceRow(roll), *(DiceRow(roll, offer) for offer in roll.pool.offers)]
        timed = [budget for budget in self.result.budgets if budget.time > 1]
        return rows + [DiceRow(rows[0].roll, time=b) for b in timed if not self.draft.awaited()]

    @property
    def row(self) -> DiceRow | None:
        """The row under the cursor."""
        rows = self.rows()
        return rows[min(self.at, len(rows) - 1)] if rows else None

    def go_to_awaited_roll(self) -> None:
        """Refresh the draft, and go to the first roll that waits for a player's hits, if any."""
        self.draft.changed()
        self._go_to_awaited()

    def _go_to_awaited(self) -> None:
        """Forget the digits being typed, and move to the first awaited roll, if there is one."""
        self._typed = ""
        awaited = (i for i, row in enumerate(self.rows()) if self.draft.awaits(row.roll))
        self.at = next(awaited, self.at)

    def _budget(self) -> Budget | None:
        """Return the budget that the arrows adjust: this roll's own, or else the action's."""
        budgets, row = self.result.budgets, self.row
        if not budgets or row is None or self.draft.awaited():
            return None
        return next((budget for budget in budgets if budget.key == row.roll.key), budgets[-1])

    def _move_hit(self, budget: Budget, step: int, *, time: bool) -> None:
        """Spend `step` more net hits on Drain, or on time, within the budget's limits."""
        spend = self.draft.spend(budget)
        if time:
            wanted = Spend(spend.drain, max(0, spend.time + step))
        else:
            wanted = Spend(max(0, spend.drain + step), spend.time)
        self.draft.split(budget, budget.clamped(wanted))

    def _choose_least_drain(self) -> None:
        """Choose the split with the least Drain that still works, or say why there is none."""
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

    def _type_hits(self, roll: Roll, key: str) -> None:
        """Apply a digit or Backspace to the hits typed for a roll, or say that it is too many."""
        typed = self._typed + str(DIGITS[key]) if key in DIGITS else self._typed[:-1]
        if typed and int(typed) > MOST_DICE:
            self.desk.say(_("A roll has at most {most} hits.").format(most=MOST_DICE))
            return
        self._typed = typed[-3:]
        if typed:
            self.draft.set_typed_hits(roll, int(typed))
        else:
            self.draft.erase_hits(roll)

    def _roll_keys(self, row: DiceRow) -> list[Hotkey]:
        """Return the hotkeys for this row's roll: Edge, rolling or rerolling, and a modifier."""
        desk, draft, roll = self.desk, self.draft, row.roll

        def clearing_typed(act: Callable[[Desk, DiceDraft, Roll], object]) -> Callable[[], None]:
            def run() -> None:
                self._typed = ""
                act(desk, draft, roll)

            return run

        roller = desk.state.combatants.get(roll.who.id)
        return [
            Hotkey("e", _("Edge"), clearing_typed(edge_form), lambda: roller and roller.sheet.edge),
            self._reroll_key(roll),
            Hotkey("m", _("modifier"), clearing_typed(modifier_form)),
        ]

    def _reroll_key(self, roll: Roll) -> Hotkey:
        """Return the `r` hotkey, which rolls the awaited dice if any, or else rerolls this roll."""
        draft, is_players = self.draft, self.draft.is_players_roll(roll)
        may_roll = bool(self.desk.phones) or not is_players
        if draft.awaited() and (is_players or draft.awaits(roll)):
            return Hotkey("r", _("roll what is missing"), self._roll_missing, lambda: may_roll)
        return Hotkey("r", _("reroll"), lambda: self._reroll(roll), lambda: may_roll)

    def _roll_missing(self) -> None:
        """Have the tracker roll the awaited dice, but the players' only if phones are in use."""
        for roll in self.draft.awaited():
            if self.desk.phones or not self.draft.is_players_roll(roll):
                self.draft.let_tracker_roll(roll)
        self._go_to_awaited()

    def _reroll(self, roll: Roll) -> None:
        """Reroll, unless a phone has answered for this roll or seen its dice."""
        if self.draft.is_answered(roll):
            said = _("{who}'s dice stand. Type other hits, or Backspace asks again.")
            self.desk.say(said.format(who=name(roll.who)))
        else:
            self._typed = ""
            self.draft.reroll(roll)

    def _tick_key(self, row: DiceRow) -> list[Hotkey]:
        """Return the Space hotkey for this row's situational modifier, if it has one."""
        roll = row.roll
        offer = row.offer or (roll.pool.offers[0] if len(roll.pool.offers) == 1 else None)
        if offer is None:
            return []
        ticked = tuple(sorted({*self.draft.choice(roll).ticked} ^ {offer.source.id}))
        return [Hotkey(" ", _("tick"), lambda: self.draft.choose(roll, ticked=ticked))]

    def _active_hotkeys(self) -> list[Hotkey]:
        """Return the hotkeys that are available on the current row."""
        keys = [
            Hotkey("b", _("least Drain"), self._choose_least_drain, self._budget),
            *self.hotkeys,
        ]
        row = self.row
        if row and row.roll.source != "helpless":
            keys = [*self._tick_key(row), *keys, *self._roll_keys(row)]
        keys = [*self.phones.seat_keys(), *keys, self.phones.secret_key()]
        return [hotkey for hotkey in keys if hotkey.when()]

    def key(self, key: str) -> None:
        """Apply on Enter, close on Escape, move, type hits, split net hits, or run a hotkey.

        Digits and Backspace edit the hits of the roll under the cursor. Left and Right move one net
        hit, and `b` picks the split with the least Drain.
        """
        row, budget = self.row, self._budget()
        arrow = {"tab": "down", "shift+tab": "up"}.get(key, key)
        if key == "escape":
            self.desk.pop()
        elif key == "enter":
            self._enter()
        elif key in ("pageup", "pagedown") and self._box.result.overflow:
            self._box.result.turn_page(key)
        elif (at := index_after_key(arrow, self.at, len(self.rows()))) is not None:
            self.at, self._typed = at, ""
        elif key in ("left", "right") and budget and row:
            self._move_hit(budget, 1 if key == "right" else -1, time=row.time is not None)
        elif row and (key in DIGITS or key in ("backspace", "delete")):
            if row.roll.source == "helpless":
                self.desk.say(_("{who} has nothing to roll.").format(who=name(row.roll.who)))
            elif not row.time:
                self._type_hits(row.roll, key)
        elif key == "b":
            self._choose_least_drain()
        elif hotkey := next((hot for hot in self._active_hotkeys() if hot.key == key), None):
            hotkey.run()
        self.draft.changed()

    def click(self, kind: str, which: str) -> None:
        """Move the cursor to the clicked row, and flip its tick-box if it is one."""
        if kind == "roll" and int(which) < len(self.rows()):
            self.at, self._typed = int(which), ""
            if self.row and self.row.offer:
                self.key(" ")

    def _enter(self) -> None:
        """Commit the step, unless it is refused, a roll is awaited or a phone's answer is unseen.

        An awaited roll gets the cursor. An unseen answer is announced, and keys typed ahead are
        discarded.
        """
        step = self.step()
        if self.draft.awaited():
            self.go_to_awaited_roll()
        elif not self.phones.is_seen(self.desk.key_age):
            self.desk.say(_("An answer has just come in: read it, then press Enter."))
            self.desk.drop_keys()
        elif isinstance(step, Step):
            self._typed = ""  # a review or a question may lead back here
            self.decided = True
            self.commit(step)

    def painted(self) -> None:
        """Note that the phones' answers that were drawn are now on screen."""
        self.phones.news.painted()

    def poll(self) -> bool:
        """Return whether the hint for Enter is out of date and needs a redraw."""
        return self.desk.views[-1] is self and self._offers_to_apply != self.phones.is_seen()

    def hints(self) -> list[Hint]:
        """Return the current row's hints, and note for `poll` whether all answers were seen."""
        self._offers_to_apply = self.phones.is_seen()
        enter = _("apply") if self._offers_to_apply and not self.draft.awaited() else _("next")
        hints = [(key_name("enter"), enter), (key_name("escape"), _("back"))]
        if (budget := self._budget()) and budget.net:
            hints.append(("←→", _("net hits")))
        hints += [(key_name(hotkey.key), hotkey.label) for hotkey in self._active_hotkeys()]
        return [*hints, ("0-9", _("hits")), ("↑↓", _("other roll"))]

    def panes(self, cells: int, rows: int) -> Dialog:
        """Return the dialog, and note which of the phones' answers it shows to the GM."""
        self.decided = False  # it is on top again, so phones may answer again
        self.phones.news.draw(self.draft.news)
        places = self.rows()
        cursor = DiceCursor(places, min(self.at, len(places) - 1), self._budget())
        return self._box.lay_out(self.title, cursor, cells, rows)
