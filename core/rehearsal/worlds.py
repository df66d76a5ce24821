"""Moves in the Matrix and in astral space, shared by careless and sharp tactics."""

from typing import NamedTuple

from core.commands.matrix.cybercombat import Cybercombat
from core.commands.people.planes import ChangePlane
from core.commands.weapons.attacks import Attack
from core.dice.rolls import pick_index
from core.mechanics.magic.astral import is_astral
from core.mechanics.matrix.icons import hackable_weapons
from core.mechanics.weapons.blows import Defender
from core.mechanics.weapons.wielding import is_gun, is_hacked
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import is_online
from core.rehearsal.choices import ChosenMove, Front, Motive, MoveReason
from core.rehearsal.prospects import machines_of


class OtherworldTarget(NamedTuple):
    """A target in the Matrix or astral space: a `foe`, or their gun or machine with id `thing`."""

    motive: Motive
    foe: Combatant
    thing: str | None = None

    def move(self, c: Combatant) -> ChosenMove:
        """Return the move with which `c` attacks this target."""
        foe, why = self.foe.id, (MoveReason(self.motive, c.id, self.foe.id),)
        if self.motive == "astral":
            targets = (Defender(foe),)
            return ChosenMove(
                Attack(attacker=c.id, targets=targets, astral=True, reveal=c.hidden), why
            )
        target = self.thing if self.thing and self.motive == "ground" else foe
        weapon, zone = self.thing if self.motive == "disarm" else None, c.persona.zone
        return ChosenMove(
            Cybercombat(attacker=c.id, target=target, weapon=weapon, zone=zone, reveal=c.hidden),
            why,
        )


def is_hacker(c: Combatant) -> bool:
    """Return whether a combatant is online, with a deck and the Cybercombat skill."""
    return bool(c.sheet.deck and c.sheet.skill("cybercombat")) and is_online(c)


def _targets_for_ic(encounter: Encounter, front: Front) -> list[OtherworldTarget]:
    """List an IC's targets: enemy deck users and IC, or else foes who control a machine."""
    foes = [encounter.combatants[id] for id in (*front.foes, *front.ic)]
    intruders = [foe for foe in foes if foe.ic or (foe.sheet.deck and is_online(foe))]
    targets = intruders or [foe for foe in foes if machines_of(encounter, foe)]
    return [OtherworldTarget("defend_the_host", foe) for foe in targets]


def _guns_and_drones(encounter: Encounter, foe: Combatant) -> list[OtherworldTarget]:
    """List a foe's guns that are not hacked yet, and the armed machines that they control."""
    carried = () if foe.out_of_body else hackable_weapons(foe)
    guns = (arm.id for arm in carried if is_gun(arm))
    found = [
        OtherworldTarget("disarm", foe, id) for id in guns if not is_hacked(encounter, foe.id, id)
    ]
    return found + [
        OtherworldTarget("ground", foe, machine.id) for machine in machines_of(encounter, foe)
    ]


def _targets_for_hacker(encounter: Encounter, front: Front) -> list[OtherworldTarget]:
    """List a hacker's targets: enemy IC, or else enemy hackers, or else guns and drones."""
    combatants = encounter.combatants
    if enemy_ic := [
        OtherworldTarget("fight_ic", combatants[id]) for id in front.ic if is_online(combatants[id])
    ]:
        return enemy_ic
    foes = [combatants[id] for id in front.foes]
    if rivals := [OtherworldTarget("fight_hacker", foe) for foe in foes if is_hacker(foe)]:
        return rivals
    return [one for foe in foes if not foe.hidden for one in _guns_and_drones(encounter, foe)]


def otherworld_targets(encounter: Encounter, c: Combatant, front: Front) -> list[OtherworldTarget]:
    """List the most urgent kind of targets that `c` has in the Matrix or in astral space."""
    if c.ic:
        return _targets_for_ic(encounter, front) if is_online(c) else []
    if c.plane == "projecting":
        foes = map(encounter.combatants.__getitem__, front.foes)
        return [OtherworldTarget("astral", foe) for foe in foes if is_astral(foe)]
    return _targets_for_hacker(encounter, front) if is_hacker(c) and not c.machine else []


def return_to_body_move(encounter: Encounter, c: Combatant) -> ChosenMove | None:
    """Return the move that brings `c` back to their body, or None if none is called for.

    Someone in VR stays there while they have a machine to fire.
    """
    if c.ic or not c.out_of_body or (c.plane == "vr" and machines_of(encounter, c)):
        return None
    return ChosenMove(ChangePlane(who=c.id, to="body"), (MoveReason("come_back", c.id),))


def careless_otherworld_move(encounter: Encounter, c: Combatant, front: Front) -> ChosenMove | None:
    """Return an attack on a random Matrix or astral target, or else a return to the body."""
    if found := otherworld_targets(encounter, c, front):
        return found[pick_index(len(found), f"{encounter.seed} {encounter.step} icon")].move(c)
    return return_to_body_move(encounter, c)
