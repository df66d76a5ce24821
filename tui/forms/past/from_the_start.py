"""Correcting a sheet retroactively, by amending the step at which its combatant joined."""

from msgspec.structs import replace

from core.commands.people.corrections import Edit
from core.commands.people.roster import Add
from core.engine.replay import rebase_changes
from core.model.combatant import Combatant
from core.model.sheet import Sheet
from core.model.telling import kinds_with_role
from core.play.outcomes import Refusal
from saves.timeline.amending import Amend
from saves.timeline.history import History, Step
from saves.timeline.log_lines import command_of, read_entry
from saves.timeline.rewinding import oldest_amendable, rewind
from sr54.words.i18n import _
from sr54.words.terms import name
from tui.desk import Desk
from tui.forms.kit.fields import Toggle
from tui.forms.past.amending import review


def _joining_step(history: History, id: str, oldest: int) -> int:
    """Return the last step from `oldest` on at which `id` joined, or else `oldest - 1`."""
    for step in range(len(history.log), oldest - 1, -1):
        for event in read_entry(history.log[step - 1]).events:
            if event.kind in kinds_with_role("arrives") and any(
                who.id == id for who in event.people()
            ):
                return step
    return oldest - 1


def _amendment(history: History, c: Combatant, sheet: Sheet) -> Amend | None:
    """Return the amendment that applies these sheet corrections from when `c` joined.

    Return None if nothing was played since, or none of it can be amended.
    """
    oldest = oldest_amendable(history)
    step = _joining_step(history, c.id, oldest)
    joining = command_of(read_entry(history.log[step - 1])) if step >= oldest else None
    if isinstance(joining, Add) and joining.count == 1:
        corrected = rebase_changes(sheet, c.sheet, joining.sheet)
        return Amend(step=step, command=replace(joining, sheet=corrected))
    # That step holds no sheet of theirs alone, so the correction comes right after it.
    past = rewind(history, step + 1)
    if isinstance(past, Refusal) or c.id not in past.state.combatants:
        return None
    corrected = rebase_changes(sheet, c.sheet, past.state.combatants[c.id].sheet)
    return Amend(step=step + 1, command=Edit(target=c.id, sheet=corrected), insert=True)


class RetroactiveToggle(Toggle):
    """The tick-box that makes a sheet edit retroactive. `reach` says how far back it goes."""

    narrow = False

    def __init__(self, desk: Desk, c: Combatant) -> None:
        super().__init__(
            _("Correct past steps too"), False, shown=lambda: desk.history.log and not desk.visit
        )
        self.desk, self.c, self.reach = desk, c, ""

    def set(self, value: bool) -> None:
        """Set the box and, if ticked, word in `reach` how far back the edit would hold.

        Unticking leaves `reach` as it was. Nothing is amended until `commit`.
        """
        super().set(value)
        if not value:
            return
        amendment = _amendment(self.desk.today, self.c, self.c.sheet)
        if amendment is None:
            self.reach = _("No step since they joined can be amended, so this holds from now on.")
        elif amendment.insert and 1 < amendment.step == oldest_amendable(self.desk.today):
            late = _("! This holds only from step {step} on: earlier steps cannot be amended.")
            self.reach = late.format(step=amendment.step)
        else:
            self.reach = _("Every step since they joined is played again with this sheet.")

    def commit(self, step: Step, sheet: Sheet) -> None:
        """Review the retroactive amendment for `sheet` if ticked and possible, or commit `step`."""
        now = self.desk.state.combatants[self.c.id]
        if self.value and (amendment := _amendment(self.desk.today, now, sheet)):
            review(self.desk, amendment, title=f"{name(now)} · {self.label}")
        else:
            self.desk.commit(step)
