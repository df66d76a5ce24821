"""Giving a condition, and lifting it."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from core.mechanics.fight.conditions import has_had_their_turn, log_condition, put_condition
from core.model.combatant import Combatant
from core.model.conditions import COVER, LIGHT, Condition, ConditionKind
from core.model.limits import Count, Name, Signed
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse

GOOD_LIGHT = "good_light"  # not a condition: giving it lifts dim light and darkness
NAMED_CONDITIONS: tuple[ConditionKind, ...] = ("prone", "surprised", "suppressed", *COVER, *LIGHT)


class Afflict(Command, frozen=True, kw_only=True, tag="condition"):
    """Give a condition: `prone`, `surprised`, `suppressed`, a cover, a light, or any text.

    The covers are `light_cover` and `heavy_cover`, and the lights `dim_light`, `darkness` and
    `good_light`. It lasts `until` a turn, for so many `rounds`, to the end of each bearer's
    `next_turn`, or else until lifted. A light given to `everyone` is also that of newcomers.
    The players see a text only if it is `known`.
    """

    targets: tuple[Name, ...] = ()
    name: Name
    modifier: Signed = 0
    until: Name | None = None
    ends: Literal["start", "end"] = "start"
    against: Signed = 0
    rounds: Count = 0
    next_turn: bool = False
    everyone: bool = False
    known: bool = False

    def _build_condition(self, play: Play) -> Condition:
        """Build the condition to give. An unknown name is custom; a 0 modifier is the default."""
        kind: ConditionKind = next((one for one in NAMED_CONDITIONS if one == self.name), "custom")
        condition = Condition(
            kind,
            self.name if kind == "custom" else "",
            self.modifier or LIGHT.get(kind, 0),
            play.get(self.until).id if self.until else None,
            self.ends,
            self.against or COVER.get(kind, 0),
            known=self.known,
        )
        if not self.rounds:
            return condition
        now = play.encounter
        return replace(
            condition, until=now.turn, ends="start", round=max(1, now.round) + self.rounds
        )

    def _timed_for_bearer(self, play: Play, c: Combatant, condition: Condition) -> Condition:
        """Return the condition with its expiry adjusted to this bearer's turns."""
        now = play.encounter
        if self.rounds:
            return replace(condition, through=condition.round - (not has_had_their_turn(now, c)))
        if not self.next_turn:
            return condition
        under_way = c.id == now.turn or c.id in now.interrupted
        return replace(condition, until=c.id, ends="end", round=now.round + 1 if under_way else 0)

    def apply(self, play: Play) -> None:
        if self.everyone:
            bearers = [c for c in play.encounter.everyone() if not c.ic]
        else:
            bearers = play.get_all(self.targets)
        if not bearers:
            refuse("no_target")
        if bool(self.until) + bool(self.rounds) + self.next_turn > 1:
            refuse("two_ends")
        if self.name == GOOD_LIGHT:
            self._restore_good_light(play, bearers)
            return
        condition = self._build_condition(play)
        for c in bearers:
            put_condition(play, c, self._timed_for_bearer(play, c, condition))
        if self.everyone and condition.kind in LIGHT and not (condition.timed or self.next_turn):
            play.set(light=condition)
        log_condition(play, bearers, condition)
        if self.rounds:
            play.log("lasts_rounds", rounds=self.rounds)
        elif self.next_turn:
            play.log("lasts_next_turn")

    def _restore_good_light(self, play: Play, bearers: Sequence[Combatant]) -> None:
        """Lift and log dim light and darkness; for `everyone`, clear the ambient light too."""
        for c in bearers:
            play.change(c.id, conditions=tuple(h for h in c.conditions if h.kind not in LIGHT))
        if self.everyone:
            play.set(light=None)
        play.log("light_back", who=bearers)


class Lift(Command, frozen=True, kw_only=True, tag="lift"):
    """End the conditions of this name."""

    target: Name
    name: Name

    def apply(self, play: Play) -> None:
        c = play.get(self.target)
        ended = [held for held in c.conditions if held.key == self.name.casefold()]
        if not ended:
            refuse("no_such_condition", who=c, name=self.name)
        play.change(c.id, conditions=tuple(held for held in c.conditions if held not in ended))
        play.log("condition_ended", who=c, condition=ended[0].term)
