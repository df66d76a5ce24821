"""Opening a form, and tying its fields to those of a command."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from core.play.command import Command
from tui.desk import Desk
from tui.forms.kit.fields import Field
from tui.forms.kit.form import Fields, Form

_C = TypeVar("_C", bound=Command)


def refill_by_name(**fields: Field[Any]) -> Callable[[Any], None]:
    """Return a form's `refill`, which copies a command's values into same-named fields."""

    def refill(command: Any) -> None:
        for name, field in fields.items():
            if (value := getattr(command, name)) is not None:
                field.set(value)

    return refill


def command_from_fields(
    command: Callable[..., _C], fields: Mapping[str, Field[Any]]
) -> Callable[[], _C]:
    """Return a form's `command`, which builds the command from the fields of the same names."""
    return lambda: command(**{name: field.answer for name, field in fields.items()})


def ask(
    desk: Desk,
    title: str,
    fields: Fields | Callable[[], Fields],
    command: Callable[[], Command] | None = None,
    rule: str = "",
    **options: Any,
) -> None:
    """Open a `Form` over the current view. `options` are passed to it."""
    desk.push(Form(desk, title, fields, command, rule=rule, **options))


def ask_for(
    desk: Desk,
    title: str,
    command: Callable[..., Command],
    rule: str,
    /,
    *,
    info: Callable[[], Sequence[str]] | None = None,
    done: Callable[[], object] | None = None,
    **fields: Field[Any],
) -> None:
    """Open a form whose `fields`, in this order, are the command's fields of the same names."""
    field_list, build = list(fields.values()), command_from_fields(command, fields)
    ask(desk, title, field_list, build, rule, info=info, done=done, refill=refill_by_name(**fields))
