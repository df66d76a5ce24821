"""A form whose Enter leads to the dice step."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from core.play.command import Rolled
from tui.desk import Desk
from tui.forms.kit.asking import command_from_fields, refill_by_name
from tui.forms.kit.fields import Field
from tui.forms.kit.form import Fields, Form
from tui.forms.kit.hotkey import Hotkey
from tui.forms.rolls.dice import DiceStep
from tui.kit.panes import Dialog


def _target_ids(command: Rolled) -> set[str]:
    return {target.id for target in getattr(command, "targets", ())}


class RolledForm(Form):
    """A form with its own dice step, `dice`, and any move that was `suggested` for it."""

    dice: DiceStep
    suggested: Rolled | None = None

    def with_suggested_modifiers(self, command: Rolled) -> Rolled:
        """Return the command with what the suggestion ticks, for as long as its targets stay."""
        if self.suggested is None or _target_ids(command) != _target_ids(self.suggested):
            return command
        return replace(command, rolls=self.suggested.rolls | command.rolls)

    def panes(self, cells: int, rows: int) -> Dialog:
        """Lay out the form, with its title marked if the action is secret."""
        box = super().panes(cells, rows)
        return box._replace(title=self.dice.phones.titled(box.title))


def rolled_form(
    desk: Desk,
    title: str,
    fields: Fields | Callable[[], Fields],
    command: Callable[[], Rolled],
    rule: str,
    dice_keys: Callable[[DiceStep], Sequence[Hotkey]] | None = None,
    **options: Any,
) -> RolledForm:
    """Open a form that leads to the dice. Going back to it keeps all that was typed in both."""

    def whole_command() -> Rolled:
        return form.with_suggested_modifiers(command())

    dice = DiceStep(desk, title, whole_command, rule)
    dice.hotkeys = dice_keys(dice) if dice_keys else ()
    dice.commit = options.get("commit") or desk.commit
    form: RolledForm = RolledForm(
        desk, title, fields, whole_command, rule=rule, rolling=dice.open, **options
    )
    form.dice, form.hotkeys = dice, [*form.hotkeys, dice.phones.secret_key()]
    desk.push(form)
    return form


def roll_for(
    desk: Desk,
    title: str,
    command: Callable[..., Rolled],
    rule: str,
    /,
    *,
    info: Callable[[], Sequence[str]] | None = None,
    dial: Field[Any] | None = None,
    **fields: Field[Any],
) -> None:
    """Open a form as `ask_for` does, for a command that has dice."""
    field_list, build = list(fields.values()), command_from_fields(command, fields)
    rolled_form(
        desk, title, field_list, build, rule, info=info, dial=dial, refill=refill_by_name(**fields)
    )
