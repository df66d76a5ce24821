"""The encounter as a whole: time, the end of a fight, house rules, and other files."""

import re
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from core.commands.fight.aftermath import EndFight
from core.commands.fight.settings import ChangeSettings
from core.commands.fight.waiting import Wait
from core.commands.people.bringing import Bring, combatants_replaced_by
from core.model.combatant import Combatant
from core.model.encounter import Encounter, HouseRules
from core.model.limits import MOST_COUNT
from core.model.time_units import DAY, HOUR, MINUTE
from saves.campaign import folder, party_keeper
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from sr54.words.i18n import _
from sr54.words.sentences import file_problem_sentence
from sr54.words.terms import TERMS, name, time_of_day, word
from tui.desk import Desk
from tui.forms.campaign.party import mark_of_side
from tui.forms.kit import choices
from tui.forms.kit.asking import ask, refill_by_name
from tui.forms.kit.fields import Field, Number, Text, Toggle
from tui.forms.kit.hotkey import Hotkey
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick, PickMany


def wait(desk: Desk) -> None:
    """Open the form that lets minutes or hours pass."""

    def units() -> list[Option]:
        return [Option(1, _("minutes")), Option(60, _("hours"))]

    amount, unit = Number(_("How long"), 1, 1, 9999, stop=True), Pick(_("Unit"), units)

    def sustained() -> list[Option]:
        return choices.casting_options(desk, desk.state.sustained())

    drop = PickMany(
        _("Spells to drop"), sustained, optional=True, stop=True, shown=lambda: desk.state.spells
    )
    hotkeys = [
        Hotkey(key, option.label, partial(unit.set, option.value), lambda: amount.focused)
        for key, option in zip("mh", units(), strict=True)
    ]

    def command() -> Wait:
        return Wait(minutes=amount.number * unit.value, drop=drop.value)

    def refill(was: Wait) -> None:
        unit.set(1 if was.minutes % 60 else 60)
        amount.set(was.minutes // unit.value)
        drop.set(was.drop)

    fields: list[Field[Any]] = [amount, unit, drop]
    ask(desk, _("Let time pass"), fields, command, "time", hotkeys=hotkeys, refill=refill)


def end(desk: Desk) -> None:
    """Open the form that ends the fight and picks who stays, then show the fight's summary.

    The summary is not shown when a past step is being amended.
    """
    ours, amending = desk.state.players_side(), desk.visit
    usual = choices.matching_combatants(
        desk, lambda c: (ours in (c.side, None) or c.reserve) and not c.dead
    )

    def candidates() -> list[Option]:
        return choices.whole_side_options(desk) + choices.people_options(desk)

    stay = PickMany(
        _("Who stays"), candidates, tuple(c.id for c in usual), optional=True, stop=True
    )
    ask(
        desk,
        _("End the fight"),
        [stay],
        lambda: EndFight(stay=stay.value),
        "aftermath",
        list_rows=12,
        done=lambda: None if amending else desk.show_summary(),
        refill=lambda was: stay.set(tuple(desk.state.combatants) if was.stay is None else was.stay),
    )


def other_encounters(desk: Desk) -> list[folder.ListedEncounter]:
    """List the other saves with combatants, in this one's folder and in the data folder."""
    assert desk.file
    here = desk.file.path.absolute()
    listed = folder.encounter_listing(folder.encounters())
    if here.parent != folder.encounters().absolute():
        listed = folder.encounter_listing(here.parent) + listed
    return [one for one in listed if one.path != here and one.combatants]


def bring(desk: Desk) -> None:
    """Open the form that brings a side here from another saved encounter."""
    listed = other_encounters(desk)
    files = [Option(e.path, e.name, e.path.name, words=e.path.name) for e in listed]
    file = Pick(_("From"), lambda: files, stop=True)

    @cache
    def opened(path: Path | None) -> Encounter | FileProblem:
        try:
            return EncounterFile(path).history.state if path else Encounter()
        except FileProblem as fault:
            return fault

    def source() -> Encounter:
        state = opened(file.value)
        return state if isinstance(state, Encounter) else Encounter()

    def sides() -> list[Option]:
        combatants = source().everyone()
        names = sorted(
            {c.side for c in combatants}, key=lambda s: (s != source().players_side(), s)
        )
        return [
            Option(s, s or "—", ", ".join(name(c) for c in combatants if c.side == s))
            for s in names
        ]

    def unreadable() -> str | None:
        state = opened(file.value)
        return file_problem_sentence(state) if isinstance(state, FileProblem) else None

    side = Pick(word("field", "side"), sides, stop=True, shown=lambda: not unreadable())
    clock = Toggle(_("Use its day and time"), not desk.state.round)

    def duplicates() -> list[Combatant]:
        return combatants_replaced_by(desk.state, source(), side.value)

    def are_newcomers() -> bool:
        """Return whether the side joins as new people: extras with known names, not the party."""
        coming = [c for c in source().everyone() if c.side == side.value]
        names = {*desk.state.numbers, *(c.sheet.name for c in desk.state.everyone())}
        party = any(c.sheet.player for c in coming)
        return not party and any(c.sheet.name in names for c in coming)

    def ways() -> list[Option]:
        return [
            Option(True, _("They join, with fresh numbers")),
            Option(False, _("They replace those here"), ", ".join(map(name, duplicates()))),
        ]

    join = Pick(_("Same names"), ways, are_newcomers, stop=True, shown=duplicates)

    mark = cache(lambda path, side: mark_of_side(desk, path, source(), side) if path else None)

    def command() -> Bring:
        joins = join.if_shown(are_newcomers())
        noted = None if joins else mark(file.value, side.value)
        return Bring(source=source(), side=side.value, clock=clock.value, join=joins, mark=noted)

    fields: list[Field[Any]] = [file, side, join, clock]
    ask(desk, _("Bring a side from another fight"), fields, command, "aftermath", check=unreadable)


def players(desk: Desk) -> None:
    """Open the form that sets which side is the players'. It suggests none if that is unknown."""
    is_unknown = desk.state.combatants and desk.state.players_side() is None
    side = choices.side_field(desk, None if is_unknown else choices.usual_sides(desk)[0])
    side.stop = True
    ask(
        desk,
        word("field", "players"),
        [side],
        lambda: ChangeSettings(players=side.value),
        "aftermath",
        check=lambda: None if side.value else _("Choose the side that the players are on."),
        refill=refill_by_name(players=side),
    )


def house_rules(desk: Desk) -> None:
    """Open the form that edits the house rules."""
    fields: dict[str, Field[Any]] = {}
    for id in HouseRules.__struct_fields__:
        value, label = getattr(desk.state.house, id), word("field", id)
        low = 1 if id == "round_seconds" else 0
        if id == "old_school":
            fields[id] = Pick(label, partial(choices.term_options, id, TERMS[id]), value)
        elif isinstance(value, bool):
            fields[id] = Toggle(label, value)
        else:
            fields[id] = Number(label, value, low)

    def command() -> ChangeSettings:
        changes = {id: field.value for id, field in fields.items() if field.changed}
        return ChangeSettings(house=replace(desk.state.house, **changes))

    ask(
        desk,
        _("House rules"),
        list(fields.values()),
        command,
        "house",
        refill=lambda was: refill_by_name(**fields)(was.house),
    )


class TimeOfDay(Text):
    """A text field for a time of day, such as 22:30, 22h30 or 22."""

    def __init__(self, label: str, seconds: int) -> None:
        super().__init__(label, time_of_day(seconds))

    @property
    def seconds(self) -> int | None:
        """The seconds since midnight, or None if the text is not a time."""
        found = re.fullmatch(r"([01]?\d|2[0-3])(?: ?[:hH.] ?([0-5]\d)?)?", self.text, re.ASCII)
        return int(found[1]) * HOUR + int(found[2] or 0) * MINUTE if found else None

    def problem(self) -> str | None:
        """Return a message if the text is not a time of day, even if empty, or else None."""
        message = _("{field}: type a time such as 22:30.").format(field=self.label)
        return message if self.seconds is None else None


def settings(desk: Desk) -> None:
    """Open the form that sets the encounter's name, clock, sunrise and sunset."""
    state = desk.state
    title = Text(word("field", "name"), state.name)
    day = Number(_("Day"), state.clock // DAY + 1, 1, max(MOST_COUNT, state.clock // DAY + 1))
    time = TimeOfDay(_("Time"), state.clock)
    sunrise, sunset = TimeOfDay(_("Sunrise"), state.sunrise), TimeOfDay(_("Sunset"), state.sunset)

    def command() -> ChangeSettings:
        clock = (day.number - 1) * DAY + (time.seconds or 0)
        return ChangeSettings(
            name=title.text if title.changed else None,
            clock=clock if day.changed or time.changed else None,
            sunrise=sunrise.seconds if sunrise.changed else None,
            sunset=sunset.seconds if sunset.changed else None,
        )

    def refill(was: ChangeSettings) -> None:
        refill_by_name(name=title)(was)
        for field, seconds in ((time, was.clock), (sunrise, was.sunrise), (sunset, was.sunset)):
            if seconds is not None:
                field.set(time_of_day(seconds))
        if was.clock is not None:
            day.set(was.clock // DAY + 1)

    fields: list[Field[Any]] = [title, day, time, sunrise, sunset]
    ask(desk, _("Name and clock"), fields, command, "time", refill=refill)


def copy(desk: Desk) -> None:
    """Open the form that copies the encounter to a new file, and switches to it.

    If this encounter holds the party, the copy takes it over.
    """
    title = Text(word("field", "name"), desk.state.name, needed=True)

    def done() -> None:
        assert desk.file
        copied = folder.copy(desk.today, title.text)
        try:
            party_keeper.transfer_party_hold(desk.file, copied)
        finally:  # the copy is made, whatever becomes of the party
            desk.open(copied)

    ask(desk, _("Carry on in a copy"), [title], done=done)
