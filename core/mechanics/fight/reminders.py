"""Reminders: things with no bearer that sit in the order, and are announced when they are due."""

from core.model.encounter import Encounter, Reminder
from core.play.play import Play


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
