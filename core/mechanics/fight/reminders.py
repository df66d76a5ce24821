"""Announcing the GM's reminders when their place in the initiative order comes."""

from core.model.encounter import Encounter, Reminder
from core.play.play import Play


def is_due(reminder: Reminder, encounter: Encounter, score: int) -> bool:
    """Return whether a reminder is due as a turn of this initiative score starts."""
    if reminder.round != encounter.round:
        return reminder.round < encounter.round
    return reminder.score is None or reminder.score >= score


def announce_reminders(play: Play, score: int | None) -> None:
    """Log and remove the reminders due at this initiative score, or all of them for None."""
    reminders = play.encounter.reminders
    due = [one for one in reminders if score is None or is_due(one, play.encounter, score)]
    for reminder in due:
        play.log("reminder", text=reminder.text)
    if due:
        play.set(reminders=tuple(one for one in reminders if one not in due))
