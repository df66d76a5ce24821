"""Reminders: things with no bearer that sit in the order, and are announced when they are due."""

from core.engine.play import Command, Play, refuse
from core.model.encounter import Encounter, Reminder
from core.model.limits import Count, Measure, Name


def is_due(reminder: Reminder, encounter: Encounter, score: int) -> bool:
    """At the start of the turn of someone with this initiative."""
    if reminder.round != encounter.round:
        return reminder.round < encounter.round
    return reminder.score is None or reminder.score >= score


def announce(play: Play, score: int | None) -> None:
    """Those due at the turn of this initiative, or all of them."""
    reminders = play.encounter.reminders
    due = [one for one in reminders if score is None or is_due(one, play.encounter, score)]
    for reminder in due:
        play.log("reminder", text=reminder.text)
    if due:
        play.set(reminders=tuple(one for one in reminders if one not in due))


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
