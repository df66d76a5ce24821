"""Sharp attacks: choosing the target and the weapon, and spending action points."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from core.commands.weapons.action_points import SpendPoint
from core.commands.weapons.attacks import Attack
from core.dice.odds import odds
from core.mechanics.matrix.icons import USUAL_WEAPON_RATING
from core.mechanics.weapons.action_points import WEAK_SPOT_DAMAGE, action_points_left
from core.mechanics.weapons.blows import Defender
from core.mechanics.weapons.wielding import rounds_left
from core.model.armory import Weapon
from core.model.combatant import Combatant
from core.model.monitors import matrix_boxes
from core.model.nodes import find_node, weapon_icon
from core.model.spell import Spell
from core.rehearsal.choices import ChosenMove, MoveReason
from core.rehearsal.forecasts import is_spent_grenade, is_too_risky
from core.rehearsal.prospects import Prospect, attack_command_for
from core.rehearsal.sharp.danger import boxes_to_fall
from core.rehearsal.sharp.turn import Turn
from core.rehearsal.worlds import OtherworldTarget

FOES_WEIGHED = 5
ROUNDS_AHEAD = 2.5  # the turns that a foe is assumed to have left; harassment spoils one
TORNADO_COST = 2
NEW_GUN_BOXES = matrix_boxes(USUAL_WEAPON_RATING)


class WeighedAttack(NamedTuple):
    """One possible attack on one foe, with its worth."""

    worth: float
    prospect: Prospect
    foe: Combatant


def _weigh_attacks(turn: Turn) -> dict[tuple[str, str | None], list[WeighedAttack]]:
    """Weigh each attack on the top foes. Return them by (means id, machine id), best first."""
    c, found = turn.c, dict[tuple[str, str | None], list[WeighedAttack]]()
    for foe in turn.foes[:FOES_WEIGHED]:
        for one in turn.forecasts.prospects(turn.encounter, c, foe, turn.situation):
            spent = isinstance(one.means, Weapon) and is_spent_grenade(c, one.means)
            if not spent and not is_too_risky(c, one):
                kind = one.means.kind if isinstance(one.means, Weapon) else "physical"
                boxes = min(one.dealt, boxes_to_fall(foe, kind))
                aim = WeighedAttack(boxes * turn.price(foe, kind), one, foe)
                found.setdefault((one.means.id, one.through), []).append(aim)
    return {key: sorted(aims, key=lambda aim: -aim.worth) for key, aims in found.items()}


def _cost(turn: Turn, prospect: Prospect) -> float:
    """Return the worth that the attacker loses to an attack's Drain or riposte."""
    if isinstance(prospect.means, Spell):
        return turn.drain_cost(prospect.taken)
    return prospect.taken * turn.price(turn.c)


def harassment_moves(turn: Turn) -> list[ChosenMove]:
    """List the moves that spend an action point to harass a foe, best first."""
    c, dice = turn.c, 2 * turn.c.passes

    def harass(foe: Combatant) -> ChosenMove:
        command = SpendPoint(who=c.id, use="harassment", target=foe.id)
        why = MoveReason("harass", c.id, foe.id, dice, turn.danger[foe.id])
        return ChosenMove(command, (why,), turn.weakening(foe, dice) / ROUNDS_AHEAD)

    free = (foe for foe in turn.foes[: 2 * FOES_WEIGHED] if not foe.has("harassed"))
    return sorted(map(harass, filter(turn.reaches, free)), key=lambda move: -move.worth)


def _weak_spots(turn: Turn, aim: WeighedAttack, points: int) -> tuple[int, float]:
    """Return how many points to spend on damage instead of harassment, and the worth they add."""
    chance, left = float(odds(aim.prospect.stakes).works), boxes_to_fall(aim.foe)
    room = chance * left - aim.prospect.dealt
    otherwise = ([move.worth for move in harassment_moves(turn)] + [0] * points)[:points]
    count, added = 0, 0.0
    for given_up in reversed(otherwise):
        boxes = min(chance * WEAK_SPOT_DAMAGE, room)
        if boxes * turn.price(aim.foe) <= given_up:
            break
        count, added, room = count + 1, added + boxes * turn.price(aim.foe), room - boxes
    return count, added


def _with_points(
    turn: Turn, plain: ChosenMove, attack: Attack, aims: list[WeighedAttack]
) -> ChosenMove:
    """Return the `plain` move improved with weak spots or a tornado, if either is worth it."""
    c, aim, points = turn.c, aims[0], action_points_left(turn.encounter, turn.c)
    count, added = _weak_spots(turn, aim, points)
    best = plain
    if count:
        why = MoveReason("weak_spot", c.id, aim.foe.id, count * WEAK_SPOT_DAMAGE)
        best = ChosenMove(
            replace(attack, weak_spot=count), (*plain.reasons, why), plain.worth + added
        )
    weapon = aim.prospect.means
    if points < TORNADO_COST or not isinstance(weapon, Weapon) or weapon.blast:
        return best
    swept = aims[: 1 + c.passes if weapon.modes else 2 * c.passes]
    needed = weapon.rounds_spent(attack.mode) * len(swept)
    worth = sum([one.worth - _cost(turn, one.prospect) for one in swept])
    if len(swept) < 2 or worth <= best.worth or 0 < weapon.rounds < needed:
        return best
    bearer = turn.encounter.icons[attack.through] if attack.through else c
    reload = bool(weapon.rounds) and rounds_left(bearer, weapon) < needed
    targets = tuple([Defender(one.foe.id) for one in swept])
    command = replace(attack, targets=targets, tornado=True, reload=reload)
    return ChosenMove(command, (MoveReason("tornado", c.id, figure=len(swept)),), worth)


def _most_targets(c: Combatant, means: Weapon | Spell) -> int:
    """Return how many foes one attack takes: Magic for an area or group spell, or else 1."""
    return c.sheet.magic if isinstance(means, Spell) and means.allows_many_targets else 1


def _worth(turn: Turn, aims: list[WeighedAttack]) -> float:
    """Return the worth of one means on as many of its best targets as it can hit, less its cost."""
    prospect = aims[0].prospect
    caught = aims[: _most_targets(turn.c, prospect.means)]
    return sum([aim.worth for aim in caught]) - _cost(turn, prospect)


def _attack_move(turn: Turn, aims: list[WeighedAttack]) -> ChosenMove:
    """Build the move that uses one weapon or spell on its best targets."""
    c, prospect, foe = turn.c, aims[0].prospect, aims[0].foe
    means = prospect.means
    # An area spell also takes in foes that were not weighed, at no extra cost.
    foes = [aim.foe for aim in aims] + turn.foes[FOES_WEIGHED:]
    targets = foes[: _most_targets(c, means)]
    meters = turn.forecasts.meters
    command = attack_command_for(
        turn.encounter, c, means, prospect.mode, targets, meters, prospect.through
    )
    why = MoveReason("focus", c.id, foe.id, boxes_to_fall(foe), turn.danger[foe.id])
    return ChosenMove(command, (why,), _worth(turn, aims))


def best_attack(turn: Turn) -> ChosenMove | None:
    """Return the attack that takes the most danger out of the fight, or None if none does."""
    useful = (aims for aims in _weigh_attacks(turn).values() if aims[0].worth)
    aims = max(useful, key=lambda one: _worth(turn, one), default=None)
    if aims is None:
        return None
    move = _attack_move(turn, aims)
    has_points = "points" in turn.habits and action_points_left(turn.encounter, turn.c)
    if has_points and isinstance(move.command, Attack):
        return _with_points(turn, move, move.command, aims)
    return move


def otherworld_moves(turn: Turn, openings: list[OtherworldTarget]) -> Iterator[ChosenMove]:
    """Yield attacks, with their worth, on the most dangerous Matrix or astral targets."""
    encounter, c, judge = turn.encounter, turn.c, turn.judge

    def at_stake(opening: OtherworldTarget) -> float:
        whole = judge.of(encounter, opening.foe)
        return (
            whole - judge.of(encounter, opening.foe, 0, opening.thing) if opening.thing else whole
        )

    stakes = sorted(((at_stake(one), -at) for at, one in enumerate(openings)), reverse=True)
    for danger, at in stakes[:FOES_WEIGHED]:
        motive, foe, thing = opening = openings[-at]
        gun = weapon_icon(encounter, foe.id, thing) if thing and motive == "disarm" else None
        aim = (gun.id if gun else None) if motive == "disarm" else thing or foe.id
        node = find_node(encounter, aim)
        move, marked = opening.move(c), node.working.boxes if node else 0
        size = node.size if node else NEW_GUN_BOXES
        left = boxes_to_fall(foe) if motive == "astral" else size - marked
        theirs = turn.forecasts.situation(encounter, foe)
        key = c.id, turn.situation, c.persona.working.boxes, foe.id, theirs, thing, marked
        dealt = turn.forecasts.gain(encounter, move.command, key)
        yield move._replace(worth=danger * min(1, dealt / left))
