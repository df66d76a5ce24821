"""Conditions, such as prone, cover or the GM's own."""

from typing import Literal

from core.model.facts import Term
from core.model.limits import Balance, Label, Name, Tally, Value

ConditionKind = Literal[
    "custom", "prone", "surprised", "suppressed", "anticipation", "harassed", "zen", "hiding",
    "light_cover", "heavy_cover", "dim_light", "darkness",
]  # fmt: skip
# Each with its usual modifier. Someone is in one cover at a time, and one light.
COVER: dict[ConditionKind, int] = {"light_cover": -2, "heavy_cover": -4}
LIGHT: dict[ConditionKind, int] = {"dim_light": -2, "darkness": -4}


class Condition(Value, frozen=True):
    """It lasts until the start or the end of `until`'s turn, or else until lifted.

    It does not end before `round`; with no `until`, it ends as that round opens. `against` is a
    modifier on ranged attacks at its bearer. One that is counted in rounds covers its bearer's
    turns `through` that round, and no later one, however the order changes.
    """

    kind: ConditionKind
    text: Label = ""
    modifier: Balance = 0
    until: Name | None = None
    ends: Literal["start", "end"] = "start"
    against: Balance = 0
    round: Tally = 0
    known: bool = False  # to the players, though it is in the GM's own words
    through: Tally = 0
    secret: bool = False  # its modifier was rolled in secret

    @property
    def name(self) -> str:
        return self.text or self.kind

    @property
    def term(self) -> Term:
        return Term("condition", self.kind, self.text)

    @property
    def key(self) -> str:
        """The same for two conditions of one name, whatever the case."""
        return self.name.casefold()

    @property
    def timed(self) -> bool:
        return bool(self.until or self.round or self.kind == "surprised")
