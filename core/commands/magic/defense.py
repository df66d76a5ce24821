"""Sharing out defense dice, and saying whom a protector can see."""

from core.mechanics.rolling import get_trained_magician, use_action
from core.model.limits import Name, Rating
from core.model.magic import DefenseShare
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


class Defend(Command, frozen=True, kw_only=True, tag="defend"):
    """Share out defense dice, in place of the earlier sharing."""

    caster: Name
    dice: dict[Name, Rating]

    def apply(self, play: Play) -> None:
        c = get_trained_magician(play, self.caster, "counterspelling")
        wards = [ward for ward in play.get_all(list(self.dice)) if self.dice[ward.id]]
        total, owned, magic = (
            sum(self.dice.values()),
            c.sheet.skill("counterspelling"),
            c.sheet.magic,
        )
        if total > owned:
            refuse("defense_over_skill", who=c, most=owned, dice=total)
        if len(wards) > magic:
            refuse("defense_too_wide", who=c, most=magic)
        if any(dice > magic for dice in self.dice.values()):
            refuse("defense_too_deep", who=c, most=magic)
        use_action(play, c)
        # Sharing anew does not bring back the dice used since the protector's turn began.
        ready, defense = max(0, owned - c.defense_used), {}
        for ward in wards:
            dice = self.dice[ward.id]
            defense[ward.id] = DefenseShare(dice, min(dice, ready))
            ready -= defense[ward.id].left
            play.log("defends", who=c, target=ward, dice=dice)
        if total > owned - c.defense_used and wards:
            play.warn("defense_still_used", who=c, dice=c.defense_used)
        if not wards:
            play.log("defense_ended" if c.defense else "defends_nobody", who=c)
        play.change(c.id, defense=defense)


class Sight(Command, frozen=True, kw_only=True, tag="sight"):
    """Say whether a protector can see someone."""

    caster: Name
    target: Name
    visible: bool

    def apply(self, play: Play) -> None:
        c, target = play.get(self.caster), play.get(self.target)
        others = tuple(id for id in c.out_of_sight if id != target.id)
        if self.visible:
            play.change(c.id, out_of_sight=others)
            play.log("in_sight", who=c, target=target)
        else:
            play.change(c.id, out_of_sight=(*others, target.id))
            play.log("out_of_sight", who=c, target=target)
