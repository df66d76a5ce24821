"""The form that makes a side the ally of another, or bystanders."""

from collections.abc import Callable
from typing import Any

from core.commands.fight.settings import ChangeSettings
from core.model.camps import side_key, side_spellings
from core.model.encounter import Encounter
from sr54.words.i18n import _
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick

ALONE, ASIDE = ("alone",), ("aside",)  # tuples, as any text can be a side


def _sides(state: Encounter, fight: Encounter) -> dict[str, str]:
    """Return each side's name by its key, including absent ones that are allies or bystanders."""
    named = (*state.allies, *state.allies.values(), *state.bystanders)
    known = {side_key(side): side for side in named} | side_spellings(fight)
    return dict(sorted((key, side) for key, side in known.items() if side))


def alliances(
    desk: Desk, fight: Encounter | None = None, done: Callable[[], object] | None = None
) -> None:
    """Open the form that sets each side's ally, or makes it bystanders.

    `fight`, if given, supplies the sides: it is the encounter with a borrowed party added.
    """
    sides = _sides(desk.state, fight or desk.state)

    def current_stance(side: str, allies: dict[str, str], bystanders: tuple[str, ...]) -> Any:
        ally = next((to for one, to in allies.items() if side_key(one) == side_key(side)), None)
        if ally is not None:
            return sides.get(side_key(ally))
        return ASIDE if side_key(side) in map(side_key, bystanders) else ALONE

    def stances(side: str) -> Callable[[], list[Option]]:
        return lambda: [
            Option(ALONE, _("fights for itself")),
            *(Option(o, _("ally of {side}").format(side=o)) for o in sides.values() if o != side),
            Option(ASIDE, _("bystanders")),
        ]

    state = desk.state
    fields = {
        side: Pick(side, stances(side), current_stance(side, state.allies, state.bystanders))
        for side in sides.values()
    }

    def command() -> ChangeSettings:
        chosen = {side: field.value for side, field in fields.items()}
        return ChangeSettings(
            allies={side: ally for side, ally in chosen.items() if isinstance(ally, str)},
            bystanders=tuple(side for side, stance in chosen.items() if stance == ASIDE),
        )

    def refill(was: ChangeSettings) -> None:
        allies = state.allies if was.allies is None else was.allies
        for side, field in fields.items():
            field.set(
                current_stance(
                    side, allies, state.bystanders if was.bystanders is None else was.bystanders
                )
            )

    title = _("Allies and bystanders")
    ask(desk, title, list(fields.values()), command, "rehearsing", done=done, refill=refill)
