"""The parts that a move's form is made of. The page's script needs to know no move."""

from collections.abc import Iterable
from typing import Any, Literal

from core.model.nodes import Node
from sr54.players.handout import PagePart, SeatedCharacter
from sr54.words import matrix
from sr54.words.i18n import _
from sr54.words.lines import clean
from sr54.words.terms import name, term, word

Positions = tuple[int, ...] | None


class FormChoice(PagePart, frozen=True):
    """Something to pick in a form. `gives` is what it adds to the move, as JSON.

    With `only`, it is offered only for the choices at these positions in the form's first field.
    """

    label: str
    gives: dict[str, Any]
    detail: str = ""
    picked: bool = False  # as the form opens
    many: bool = False  # it lets the move take several targets
    ours: bool = False  # it is of the players' side, or meant for it
    only: Positions = None


class FormField(PagePart, frozen=True):
    """A choice of `one`, of `targets` or of `switches`, or a `number`, `amount` or `text` to type.

    What is typed goes into the move's field `name`, in which a dot leads into a map. `most` is the
    limit of a number or of a text's length. `only` is as for a choice.
    """

    kind: Literal["one", "targets", "switches", "number", "amount", "text"]
    label: str
    choices: tuple[FormChoice, ...] = ()
    name: str = ""
    value: int = 0
    least: int = 0
    most: int = 0
    only: Positions = None


class MoveForm(PagePart, frozen=True):
    """The form for one move. `extras` are other moves that a tick adds to the turn."""

    do: str
    title: str
    fields: tuple[FormField, ...]
    note: str = ""
    extras: tuple[FormChoice, ...] = ()


def choice(label: str, detail: str = "", /, **gives: Any) -> FormChoice:
    """Return a choice that sets these fields of the move."""
    return FormChoice(clean(label), gives, clean(detail))


def one_of(label: str, choices: Iterable[FormChoice], only: Positions = None) -> FormField:
    """Return a field that takes one choice. It starts on the one that is picked, or the first."""
    return FormField("one", label, tuple(choices), only=only)


def targets_field(choices: Iterable[FormChoice], label: str = "") -> FormField:
    """Return the field of a move's targets. It starts empty, unless one is picked."""
    return FormField("targets", label or _("Target"), tuple(choices))


def number_field(label: str, name: str, value: int, least: int, most: int) -> FormField:
    return FormField("number", label, name=name, value=value, least=least, most=most)


def person_choice(me: SeatedCharacter, handle: str, /, **gives: Any) -> FormChoice:
    """Return someone in sight, or a machine, as a choice, with how they look."""
    who = me.view.who(handle)
    rough = next((seen.rough for seen in me.view.order if seen.who.id == handle), None)
    detail = word("rough", rough) if rough else word("icon", "machine")
    return FormChoice(clean(name(who)), gives, detail, ours=who.side in me.view.sides)


def icon_choice(me: SeatedCharacter, node: Node, /, **gives: Any) -> FormChoice:
    """Return an icon or a persona as a choice, with its kind and any trouble."""
    kind = word("icon", "persona") if node.kind == "persona" else matrix.node_kind_text(node)
    detail = f"{kind}, {term(node.trouble)}" if node.trouble else kind
    return FormChoice(clean(name(node.who)), gives, detail, ours=node.who.side in me.view.sides)
