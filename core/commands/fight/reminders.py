"""Setting a reminder, and dropping it."""

from core.model.encounter import Reminder
from core.model.limits import Count, Measure, Name
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


class Remind(Command, frozen=True, kw_only=True, tag="remind"):
    """Have `text` announced in a round: before those of initiative `score`, or as it opens."""

    text: Name
    round: Measure
    score: Count | None = None

    def apply(self, play: Play) -> None:
        if self.round < max(1, play.encounter.round):
            refuse("round_is_past", round=self.round)
        play.set(reminders=(*play.encounter.reminders, Reminder(self.text, self.round, self.score)))
        play.log("reminder_set", text=self.text, round=self.round)


class DropReminder(Command, frozen=True, kw_only=True, tag="drop_reminder"):
    """Take the reminders with this text out of the order."""

    text: Name

    def apply(self, play: Play) -> None:
        kept = tuple(one for one in play.encounter.reminders if one.text != self.text)
        if kept == play.encounter.reminders:
            refuse("no_such_reminder", text=self.text)
        play.set(reminders=kept)
        play.log("reminder_dropped", text=self.text)
