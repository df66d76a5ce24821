"""Who a form is about: one person, or the rows that are ticked."""

from collections.abc import Sequence
from typing import Any

from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.fields import Field
from tui.forms.kit.pickers import Pick, PickMany
from tui.who import CombatantFilter, anyone, require_selected


def ticked_ids(desk: Desk, where: CombatantFilter = anyone, *, ic: bool = False) -> tuple[str, ...]:
    """Return the ids of the matching combatants whose roster rows are ticked."""
    return tuple(
        c.id for c in choices.matching_combatants(desk, where, ic=ic) if c.id in desk.ticked
    )


def ticked_or_selected(desk: Desk, *, ic: bool = False) -> tuple[str, ...]:
    """Return the ticked rows' ids, or else the selected one's. Ticked ICs count only with `ic`."""
    return ticked_ids(desk, ic=ic) or (require_selected(desk).id,)


class OneOrSeveral:
    """A “who” input: a multiple picker if rows are ticked, or else the single picker `one`."""

    def __init__(self, desk: Desk, one: Pick, where: CombatantFilter = anyone) -> None:
        first = ticked_ids(desk, where)
        self.one, self.is_several = one, bool(first)
        self.many = PickMany(
            one.label,
            lambda: choices.people_options(desk, where) + choices.whole_side_options(desk, where),
            first,
            shown=lambda: self.is_several,
        )
        one.shown = lambda: not self.is_several

    @property
    def fields(self) -> list[Field[Any]]:
        return [self.one, self.many]

    @property
    def alone(self) -> str | None:
        """The single pick, or None while the multiple picker shows."""
        return None if self.is_several else self.one.value

    @property
    def several(self) -> tuple[str, ...]:
        """The picked ids, or none while the single picker shows."""
        return self.many.value if self.is_several else ()

    def refill(self, one: str | None, several: Sequence[str]) -> None:
        """Put `one` and `several` in the multiple picker, or `one` alone in the single picker."""
        self.is_several = bool(several)
        if several:
            self.many.set(tuple(filter(None, (one, *several))))
        else:
            self.one.set(one)
