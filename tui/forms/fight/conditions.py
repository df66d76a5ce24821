"""The forms that give a condition, including cover and light, and set or drop reminders."""

from typing import Any

from core.commands.fight.conditions import GOOD_LIGHT, NAMED_CONDITIONS, Afflict
from core.commands.fight.reminders import DropReminder, Remind
from core.model.combatant import Combatant
from core.model.conditions import COVER, LIGHT
from core.model.limits import MOST_COUNT, MOST_MINUTES, MOST_RATING
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.terms import signed, word
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.asking import ask, ask_for, refill_by_name
from tui.forms.kit.fields import Field, Number, Text, Toggle
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick, PickMany
from tui.forms.kit.several import ticked_ids
from tui.who import require_selected

_EVERYONE = ("everyone",)  # a tuple, as any text can be an id


def _condition_options(desk: Desk) -> list[Option]:
    """List the built-in conditions, then the free-text ones already in this encounter."""
    details: dict[str, str] = {
        **{
            id: _("{modifier} to ranged attacks on them").format(modifier=signed(n))
            for id, n in COVER.items()
        },
        **{
            id: _("{modifier} to their attacks").format(modifier=signed(n))
            for id, n in LIGHT.items()
        },
    }
    named = [
        Option(id, word("condition", id), details.get(id, ""))
        for id in (*NAMED_CONDITIONS, GOOD_LIGHT)
    ]
    written = (held.text for c in desk.state.everyone() for held in c.conditions if held.text)
    return named + [Option(text, text) for text in dict.fromkeys(written)]


class _ConditionDraft:
    """The fields of a condition, and the command that they make."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

        def bearers() -> list[Option]:
            everyone = Option(_EVERYONE, _("Everyone"), "", 9)
            return [
                *choices.people_options(desk, ic=True),
                *choices.whole_side_options(desk),
                everyone,
            ]

        def turns() -> list[Option]:
            return choices.or_none(choices.people_options(desk, ic=True))

        def moments() -> list[Option]:
            return [Option("start", _("starts")), Option("end", _("ends"))]

        def lasts() -> bool:
            return bool(self.text.value != GOOD_LIGHT)

        self.text = Pick(_("Condition"), lambda: _condition_options(desk), stop=True, free=True)
        self.who = PickMany(_("Who"), bearers, self._usual_bearers)
        self.modifier = Number(
            _("Modifier"),
            self._usual_modifier,
            -MOST_RATING,
            shown=lambda: lasts() and self.text.value not in COVER,
        )
        self.against = Number(
            _("To shots at them"),
            lambda: COVER.get(self.text.value, 0),
            -MOST_RATING,
            shown=lambda: self.text.value in COVER,
        )
        # A condition has one ending, so each of these three hides the other two.
        self.until: Pick = Pick(
            _("Until the turn of"),
            turns,
            lambda: (c := self._suppressor()) and c.id,
            shown=lambda: lasts() and not (self.rounds.value or self.next_turn.value),
        )
        self.rounds: Number = Number(
            _("Rounds"),
            0,
            0,
            MOST_COUNT,
            shown=lambda: lasts() and not (self.until.value or self.next_turn.value),
        )
        self.next_turn: Toggle = Toggle(
            _("Through their next turn"),
            False,
            shown=lambda: lasts() and not (self.until.value or self.rounds.value),
        )
        self.known = Toggle(
            _("The players know"),
            False,
            shown=lambda: self.text.value not in (*NAMED_CONDITIONS, GOOD_LIGHT),
        )
        self.ends = Pick(_("Their turn"), moments, shown=lambda: self.until.if_shown(None))

    def _suppressor(self) -> Combatant | None:
        """Return who lays the heaviest suppressive fire, if the condition is “suppressed”.

        Someone who walks into the zone takes that fire's penalty, and it ends with that fire.
        """
        if self.text.value != "suppressed":
            return None
        firing = (c for c in self.desk.state.everyone() if c.suppresses)
        return max(firing, key=lambda c: c.suppresses, default=None)

    def _usual_modifier(self) -> int:
        """Return the default modifier: the suppressive fire's penalty, the light's, or else 0."""
        c = self._suppressor()
        return -c.suppresses if c else LIGHT.get(self.text.value, 0)

    def _usual_bearers(self) -> tuple[Any, ...]:
        """Return the ticked rows' ids, or else everyone for a light, or else the selected row."""
        is_light = self.text.value in (*LIGHT, GOOD_LIGHT)
        usual = _EVERYONE if is_light else require_selected(self.desk).id
        return ticked_ids(self.desk, ic=True) or (usual,)

    def fields(self) -> list[Field[Any]]:
        return [
            self.who,
            self.text,
            self.modifier,
            self.against,
            self.until,
            self.ends,
            self.rounds,
            self.next_turn,
            self.known,
        ]

    def command(self) -> Afflict:
        """Build the command that gives the condition, ignoring hidden modifiers and durations."""
        bearers = self.who.value
        # For a light, “Everyone” is where the list starts, and a name that is picked replaces it.
        everyone = bearers == (_EVERYONE,) or (
            _EVERYONE in bearers and _EVERYONE not in self.who.default
        )
        return Afflict(
            targets=() if everyone else tuple(id for id in bearers if id != _EVERYONE),
            everyone=everyone,
            name=self.text.value,
            modifier=self.modifier.if_shown(0) or 0,
            against=self.against.if_shown(0) or 0,
            until=self.until.if_shown(None),
            ends=self.ends.value,
            rounds=self.rounds.if_shown(0) or 0,
            next_turn=self.next_turn.if_shown(False),
            known=self.known.if_shown(False),
        )

    def refill(self, was: Afflict) -> None:
        """Fill the fields from a past command, but not a modifier that is 0 or the default."""
        self.who.set((_EVERYONE,) if was.everyone else was.targets)
        refill_by_name(name=self.text, ends=self.ends)(was)
        self.until.set(was.until)
        refill_by_name(rounds=self.rounds, next_turn=self.next_turn, known=self.known)(was)
        for field, figure in ((self.modifier, was.modifier), (self.against, was.against)):
            if figure and figure != field.default:  # a default must still follow the condition
                field.set(figure)


def condition(desk: Desk) -> None:
    """Open the form that gives a condition."""
    draft = _ConditionDraft(desk)
    ask(
        desk,
        _("Give a condition"),
        draft.fields(),
        draft.command,
        "conditions",
        refill=draft.refill,
    )


def remind(desk: Desk) -> None:
    """Open the form that sets a reminder for a given round."""
    now = desk.state.round
    text = Text(_("Reminder"), needed=True, stop=True)
    round = Number(_("In round"), now + 1, max(1, now), MOST_MINUTES, stop=True)
    score = Number(_("At initiative"), None, 0, MOST_COUNT, blank=_("at its start"))
    ask_for(desk, _("Set a reminder"), Remind, "conditions", text=text, round=round, score=score)


def drop_reminder(desk: Desk) -> None:
    """Open the form that drops a reminder."""

    def reminders() -> list[Option]:
        by_text = {one.text: one for one in desk.state.reminders}
        return [Option(t, t, status.reminder_due(desk.state, one)) for t, one in by_text.items()]

    which = Pick(_("Reminder"), reminders, stop=True)
    ask_for(desk, _("Drop a reminder"), DropReminder, "conditions", text=which)
