"""Finds the moves, and says which of them a character is offered, with which form."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from sr54.phones.table.moves import (
    attacks,
    belongings,
    matrix,
    personal,
    spells,
    spirits,
    sustaining,
    turns,
)
from sr54.phones.table.moves.forms import FormChoice, FormField, MoveForm
from sr54.phones.table.moves.move import Move
from sr54.players.handout import SeatedCharacter
from sr54.words.i18n import _

MOST_LIKELY = 3
# The commands that no player can propose. Every other has a move, and a test holds that.
FOR_THE_GM_ALONE = frozenset((
    # The scene and its time
    "start", "end", "wait", "rest", "settings", "remind", "drop_reminder", "turn", "initiative",
    # Who and what is there
    "add", "extra", "clone", "remove", "recount", "bring", "icon", "network", "declare_spirit",
    "declare_spell", "design", "tradition", "prepare", "reinforce", "arrive",
    # What befalls them, and the GM's judgment
    "damage", "heal", "toxin", "sight", "finish", "award", "spend_karma",
    # Corrections
    "edit", "refresh", "weapon", "edit_icon", "edit_spell", "edit_spirit",
))  # fmt: skip


def _declared_moves() -> Iterator[tuple[str, type[Move]]]:
    """Yield each move that has a tag of its own, in the order in which the page lists them."""
    for module in (attacks, personal, spells, sustaining, spirits, matrix, belongings, turns):
        for value in vars(module).values():
            is_a_move = isinstance(value, type) and issubclass(value, Move)
            if is_a_move and (tag := value.__struct_config__.tag) != value.__name__:
                yield tag, value


MOVES = dict(_declared_moves())

if TYPE_CHECKING:
    AnyMove = Move
else:
    AnyMove = reduce(or_, MOVES.values())  # a union, which msgspec decodes by its `do`


def offered_moves(me: SeatedCharacter) -> tuple[str, ...]:
    """Return the tag of each move that a character can propose now."""
    return tuple(do for do, move in MOVES.items() if move.is_possible(me))


def likely_moves(me: SeatedCharacter, offered: tuple[str, ...], most: int) -> tuple[str, ...]:
    """Return the tags of the likeliest of the offered moves, the likeliest first."""
    scores = {do: score for do in offered if (score := MOVES[do].likelihood(me))}
    return tuple(sorted(scores, key=lambda do: -scores[do])[:most])


def is_sent_at_a_tap(do: str) -> bool:
    """Return whether a move needs no form, as the end of a turn does."""
    return MOVES[do].PLACE == "end"


def _is_of_use(field: FormField) -> bool:
    """Return whether a field can ever be shown, with something to choose or to type."""
    has_a_choice = any(one.gives for one in field.choices)
    return field.only != () and (has_a_choice or field.kind in ("number", "amount", "text"))


def move_form(do: str, me: SeatedCharacter) -> MoveForm:
    """Build the form of a move on offer, with the tick-boxes that step in and end the turn."""
    move, extras = MOVES[do], []
    if turns.StepInMove.is_possible(me) and do != "step_in":
        extras.append(FormChoice(_("Step in first"), {"do": "step_in"}, picked=True))
    if turns.NextMove.is_possible(me) or turns.StepInMove.is_possible(me):
        ends = move.PLACE == "action" and move.ENDS_THE_TURN
        extras.append(FormChoice(_("Then end my turn"), {"do": "next"}, picked=ends))
    fields = tuple(filter(_is_of_use, move.fields(me)))
    return MoveForm(do, move.title(), fields, move.note(me), tuple(extras))
