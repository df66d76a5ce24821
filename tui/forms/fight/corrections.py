"""The GM's manual corrections: a combatant's state, initiative, notes and aliases."""

from functools import partial
from typing import Any

from core.commands.fight.settings import WriteNote
from core.commands.fight.turns import SetInitiative, StepIn
from core.commands.people.corrections import Edit
from core.commands.people.roster import Remove
from core.mechanics.fight.initiative import initiative
from core.mechanics.weapons.wielding import rounds_left
from core.model.limits import LONGEST_NOTE, MOST_COUNT, MOST_MINUTES
from sr54.words.i18n import _
from sr54.words.terms import name, term, word
from tui.desk import Desk
from tui.forms.fight.arsenal import arsenal
from tui.forms.kit import choices
from tui.forms.kit.asking import ask, ask_for, refill_by_name
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Field, Number, Text, Toggle
from tui.forms.kit.pickers import PickMany
from tui.forms.kit.several import ticked_or_selected
from tui.who import require_selected


def edit(desk: Desk) -> None:
    """Open the form that edits the selected combatant's boxes, flags, ammunition and side."""
    c, now = require_selected(desk), desk.state.round
    counts, flags = (
        ("physical", "stun", "drain", "overflow"),
        ("stable", "dead", "hidden", "reserve", "astral"),
    )
    fields: dict[str, Field[Any]] = {
        **{id: Number(word("field", id), getattr(c, id), 0, MOST_COUNT) for id in counts},
        "edge": Number(word("field", "edge_left"), c.edge_left),
        "karma_spent": Number(word("field", "karma_spent"), c.karma_spent, 0, MOST_MINUTES),
        "karma": Number(
            word("field", "karma"),
            c.karma,
            min(0, c.karma or 0),
            MOST_MINUTES,
            shown=lambda: c.karma is not None,
        ),
        **{id: Toggle(word("field", id), bool(getattr(c, id))) for id in flags},
        "acted": Toggle(word("field", "acted"), c.action_round == now, shown=lambda: now),
    }
    guns = {
        id: Number(term(arm.term), rounds_left(c, arm), 0, arm.rounds)
        for id, arm in arsenal(c).items()
        if arm.rounds and (id in c.sheet.usable_weapons() or id in c.fired)
    }
    side = choices.side_field(desk, c.side)
    # Shown only when reopening a step that edited several rows
    others = PickMany(
        _("And also"),
        lambda: choices.people_options(desk, lambda o: o.id != c.id, ic=True),
        optional=True,
    )
    others.shown = lambda: others.touched

    def command() -> Edit:
        # A value that this row already has may still be a change for the other rows.
        typed = (id for id, one in fields.items() if one.changed or (others.value and one.touched))
        changes = {id: fields[id].value for id in typed}
        rounds = {id: field.number for id, field in guns.items() if field.changed}
        return Edit(
            target=c.id,
            targets=others.value,
            rounds=rounds,
            side=side.value if side.touched else None,
            **changes,
        )

    def refill(was: Edit) -> None:
        refill_by_name(**fields, side=side)(was)
        if was.targets:
            others.set(was.targets)
        for id in guns.keys() & (was.rounds or {}).keys():
            guns[id].set((was.rounds or {})[id])

    title = _("{who}: state").format(who=name(c))
    listed = [*fields.values(), *guns.values(), side, others]
    ask(desk, title, listed, command, "corrections", refill=refill)


def toggle_flag(desk: Desk, flag: str) -> None:
    """Turn a flag on for the ticked rows or the selected one, or off if they all have it."""
    first, *others = ids = ticked_or_selected(desk, ic=True)
    change: dict[str, Any] = {flag: not all(getattr(desk.state.combatants[id], flag) for id in ids)}
    desk.cursor = require_selected(desk).id
    desk.play(Edit(target=first, targets=tuple(others), **change))


def remove(desk: Desk) -> None:
    """Remove the ticked combatants, or else the selected one."""
    first, *others = ticked_or_selected(desk, ic=True)
    desk.play(Remove(target=first, targets=tuple(others)))


def note(desk: Desk) -> None:
    """Open the form that edits the selected combatant's note."""
    c = require_selected(desk)
    text = Text(word("field", "note"), c.note, LONGEST_NOTE)
    ask_for(desk, name(c), partial(Edit, target=c.id), "corrections", note=text)


def alias(desk: Desk) -> None:
    """Open the form that sets the name that players see for the selected combatant."""
    c = require_selected(desk)
    text = Text(word("field", "alias"), c.alias)
    about = [_("The players see this name, in past lines too. Empty it to lift it.")]
    ask_for(
        desk, name(c), partial(Edit, target=c.id), "corrections", info=lambda: about, alias=text
    )


def log_note(desk: Desk) -> None:
    """Open the form that writes a note in the log."""
    text = Text(word("field", "note"), "", LONGEST_NOTE, needed=True)
    ask_for(desk, _("Write in the log"), WriteNote, "corrections", text=text)


def set_initiative(desk: Desk) -> None:
    """Open the form that overrides the selected combatant's initiative."""
    c = require_selected(desk)
    score = Number(word("field", "initiative"), initiative(c), 0, MOST_COUNT, blank=_("auto"))
    ask(
        desk,
        name(c),
        [score],
        lambda: SetInitiative(target=c.id, score=score.value),
        "initiative",
        refill=lambda was: score.set(was.score),
    )


def step_in(desk: Desk) -> None:
    """Let a delayed combatant act now, asking which one if there are several."""
    waiting = choices.matching_combatants(desk, lambda c: c.delayed, ic=True)
    if len(waiting) == 1:
        desk.play(StepIn(who=waiting[0].id))
        return
    who = Person(desk, _("Who"), lambda c: c.delayed, turn_first=False, ic=True, stop=True)
    ask(desk, _("Step in"), [who], lambda: StepIn(who=who.value), "initiative")
