"""Changing an encounter's settings, and writing a note in its log."""

from core.mechanics.fight.clock import set_clock
from core.mechanics.people.differences import field_differences, fields_set_in
from core.mechanics.people.sides import check_and_log_alliances
from core.model.encounter import HouseRules
from core.model.limits import Label, Name, Note, Tally, TimeOfDay
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


class ChangeSettings(Command, frozen=True, kw_only=True, tag="settings"):
    """Set the name, the house rules, the players' side, or times (in seconds). No time passes.

    `allies` takes each side to the one that it fights with, and `bystanders` neither fight nor are
    attacked. Each replaces what was set before.
    """

    name: Name | None = None
    house: HouseRules | None = None
    clock: Tally | None = None
    sunrise: TimeOfDay | None = None
    sunset: TimeOfDay | None = None
    players: Label | None = None
    allies: dict[Label, Label] | None = None
    bystanders: tuple[Label, ...] | None = None
    foes_play_well: bool | None = None

    def apply(self, play: Play) -> None:
        before = play.encounter
        play.set(**fields_set_in(self, "clock"))
        if self.allies is not None or self.bystanders is not None:
            check_and_log_alliances(play, before)
        clock = before.clock if self.clock is None else self.clock
        times = clock, play.encounter.sunrise, play.encounter.sunset
        if times != (before.clock, before.sunrise, before.sunset):
            set_clock(play, clock)
            play.log("clock_set", clock=clock, sunrise=times[1], sunset=times[2])
        for field, old, new in field_differences(
            before, play.encounter, "name", "house", "players", "foes_play_well"
        ):
            play.log("setting", field=field, old=old, new=new)
        if not play.events:
            refuse("nothing_changed")


class WriteNote(Command, frozen=True, kw_only=True, tag="note"):
    """Write a line in the log. The players never see it."""

    text: Note

    def apply(self, play: Play) -> None:
        if not self.text.strip():
            refuse("nothing_changed")
        play.log("noted", text=self.text)
