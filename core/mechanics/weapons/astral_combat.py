"""Astral combat: melee on the astral plane, whose damage ignores Body and armor."""

from collections.abc import Sequence

from core.dice.odds import Obstacle, Stakes
from core.dice.pools import Part, rating_parts
from core.dice.rolls import Roll
from core.mechanics.fight.damage import apply_wound
from core.mechanics.magic.astral import is_astral
from core.mechanics.rolling import net_hits, net_hits_cap, record_helpless_roll, roll
from core.mechanics.weapons.blows import Defender
from core.mechanics.weapons.wielding import best_melee_weapon, weapon_damage
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Term
from core.model.limits import DamageKind
from core.model.monitors import is_conscious
from core.play.play import Play

ASTRAL_COMBAT = Term("skill", "astral_combat")


def astral_ratings(encounter: Encounter, c: Combatant) -> list[Part]:
    """Return the base dice for astral combat: Intelligence and the skill."""
    return rating_parts(encounter, c, "intelligence", "astral_combat")


def astral_damage(c: Combatant) -> tuple[int, DamageKind]:
    """Return the base damage that someone deals in astral combat, and its kind."""
    if c.spirit:
        blow = c.sheet.usable_weapons().get("blow") or best_melee_weapon(c)
        return weapon_damage(c, blow), blow.kind
    return c.sheet.skill("astral_combat") // 2, "stun"


def _roll_astral_parry(play: Play, defender: Defender) -> Roll:
    """Roll a defender's Astral combat: only Reaction if surprised, and no dice if unconscious."""
    c = play.get(defender.id)
    if not is_conscious(c):
        return record_helpless_roll(play, c, "parry")
    base = astral_ratings(play.encounter, c)
    if c.has("surprised"):
        base = rating_parts(play.encounter, c, "reaction")
    return roll(play, c, "parry", base, defender.hits, defender.modifier)


def _deal_astral_damage(
    play: Play, winner: Combatant, loser: str, net: int, bonus: int = 0
) -> None:
    """Log and mark the winner's astral damage + `bonus` + `net` on the loser, with no soak."""
    damage, kind = astral_damage(winner)
    boxes, stopped = damage + bonus + net, {"body": 0, "armor": 0}
    facts = {"boxes": boxes, "damage": damage + bonus, "net": net, **stopped}
    play.log("struck", who=play.get(loser), kind=Term("kind", kind), **facts)
    apply_wound(play, loser, boxes, kind)


def resolve_astral_exchange(
    play: Play, attacker: Combatant, made: Roll, defenders: Sequence[Defender], bonus: int
) -> None:
    """Roll each defense against an astral attack, and damage the loser of each test.

    `made` is the attacker's roll, and `bonus` is added to their damage.
    """
    people = [play.get(defender.id) for defender in defenders]
    for c in (attacker, *people):
        if not is_astral(c):
            play.warn("not_astral", who=c)
    play.log("attacks", who=attacker, targets=people, weapon=ASTRAL_COMBAT)
    defenses = [_roll_astral_parry(play, defender) for defender in defenders]
    for c, defense in zip(people, defenses, strict=True):
        net, riposte = net_hits(play, made, defense), net_hits(play, defense, made)
        if net > 0:
            _deal_astral_damage(play, attacker, c.id, net, bonus)
        elif riposte > 0:
            hits, against = defense.hits, made.hits
            play.log("strikes_back", who=c, weapon=ASTRAL_COMBAT, hits=hits, against=against)
            _deal_astral_damage(play, c, attacker.id, riposte)
        else:
            play.log("dodges", who=c, hits=made.hits, against=defense.hits)
    gain = astral_damage(attacker)[0] + bonus
    obstacles = tuple(Obstacle(defense.size, gain=gain) for defense in defenses)
    play.stakes = Stakes(made.size, obstacles, "damage", most_net=net_hits_cap(play, made))
