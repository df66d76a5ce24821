"""Conditions, such as prone, cover or the GM's own."""

from typing import Literal

from core.model.facts import Term
from core.model.limits import Balance, Label, Name, Tally, Value

ConditionKind = Literal[
    "custom", "prone", "surprised", "suppressed", "anticipation", "harassed", "zen", "hiding",
    "light_cover", "heavy_cover", "dim_light", "darkness",
]  # fmt: skip
# The default modifiers. A combatant has at most one kind of cover and one level of light.
COVER: dict[ConditionKind, int] = {"light_cover": -2, "heavy_cover": -4}
LIGHT: dict[ConditionKind, int] = {"dim_light": -2, "darkness": -4}


class Condition(Value, frozen=True):
    """A condition on a combatant, with its modifiers and its duration.

    It lasts until the start or the end of `until`'s turn, or else until lifted. It does not end
    before `round`; with no `until`, it ends as that round opens. One that is counted in rounds
    covers its bearer's turns `through` that round, and no later one, however the order changes.

    `against` is a modifier on ranged attacks at its bearer.
    """

    kind: ConditionKind
    text: Label = ""
    modifier: Balance = 0
    until: Name | None = None
    ends: Literal["start", "end"] = "start"
    against: Balance = 0
    round: Tally = 0
    known: bool = False  # the players may see it, even if it is the GM's own text
    through: Tally = 0
    secret: bool = False  # its modifier was rolled in secret

    @property
    def name(self) -> str:
        """The GM's own text, or else the untranslated id of its kind."""
        return self.text or self.kind

    @property
    def term(self) -> Term:
        return Term("condition", self.kind, self.text)

    @property
    def key(self) -> str:
        """Its name with case ignored, by which two conditions count as the same."""
        return self.name.casefold()

    @property
    def timed(self) -> bool:
        """Whether it ends by itself, without being lifted."""
        return bool(self.until or self.round or self.kind == "surprised")
