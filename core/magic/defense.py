"""Magical defense: sharing out dice, using them up, and getting them back."""

from msgspec.structs import replace

from core.engine.play import Command, Play, refuse
from core.model.encounter import Combatant, Encounter, Share
from core.model.limits import Name, Rating
from core.rolls.pools import Part, part
from core.rolls.rolling import trained, use_action


def protectors(encounter: Encounter, id: str) -> list[Combatant]:
    """Who covers this combatant and can see them."""
    return [
        p for p in encounter.combatants.values() if id in p.defense and id not in p.out_of_sight
    ]


def defense_dice(encounter: Encounter, c: Combatant) -> int:
    """What they would add to resist a spell right now."""
    return c.sheet.adept_defense + sum(p.defense[c.id].left for p in protectors(encounter, c.id))


def draw_defense(play: Play, c: Combatant, *, use: bool) -> list[Part]:
    """The dice that join a resistance. Shared dice are used up whole, unless held back."""
    shared = 0
    for protector in protectors(play.encounter, c.id) if use else ():
        share = protector.defense[c.id]
        shared += share.left
        defense = protector.defense | {c.id: replace(share, left=0)}
        play.change(protector.id, defense=defense, defense_used=protector.defense_used + share.left)
    return [p for p in (part("defense", shared), part("adept", c.sheet.adept_defense)) if p.value]


def refreshed(c: Combatant) -> Combatant:
    defense = {id: Share(share.dice, share.dice) for id, share in c.defense.items()}
    return replace(c, defense=defense, defense_used=0)


class Defend(Command, frozen=True, kw_only=True, tag="defend"):
    """Share out defense dice, in place of the earlier sharing."""

    caster: Name
    dice: dict[Name, Rating]

    def apply(self, play: Play) -> None:
        c = trained(play, self.caster, "counterspelling")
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
            defense[ward.id] = Share(dice, min(dice, ready))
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
