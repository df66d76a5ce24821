"""Sharp tactics: choosing the best move of a turn, and reacting to dice already rolled."""

from collections.abc import Callable, Collection, Iterator
from operator import attrgetter
from typing import get_args

from msgspec.structs import replace

from core.commands.magic.casting import Cast
from core.commands.spirits.conjuring import Summon
from core.dice.rolls import Choice, Roll
from core.mechanics.magic.dispelling import Counter
from core.mechanics.weapons.action_points import action_points_left
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.play.command import Command, Rolled
from core.play.outcomes import Outcome, Spend
from core.rehearsal.choices import ChosenMove, Front, MoveReason
from core.rehearsal.sharp import attacks, edge, support
from core.rehearsal.sharp.danger import Danger, dice_lost
from core.rehearsal.sharp.turn import Habit, Turn
from core.rehearsal.tactics import Tactics
from core.rehearsal.worlds import otherworld_targets, return_to_body_move

HABITS: tuple[Habit, ...] = get_args(Habit)
_SUPPORT: dict[Habit, Callable[[Turn], Iterator[ChosenMove]]] = {
    "hinder": support.hindering_moves,
    "dispel": support.dispelling_moves,
    "heal": support.healing_moves,
    "summon": support.summoning_moves,
}
_WORTH = attrgetter("worth")
DiceReaction = tuple[Command, MoveReason | None]


def _physical_damage_taken(before: Combatant, after: Encounter) -> int:
    """Return the physical and overflow boxes that a combatant has gained since `before`."""
    now = after.combatants.get(before.id)
    return now.physical + now.overflow - before.physical - before.overflow if now else 0


class SharpTactics:
    """The tactics of the `sides` that play well. For a habit left out, they play carelessly."""

    def __init__(
        self,
        start: Encounter,
        fronts: dict[str, Front],
        careless: Tactics,
        sides: Collection[str],
        habits: Collection[Habit],
    ) -> None:
        self.sides, self._habits, self._careless = sides, habits, careless
        self._danger = Danger(start, fronts, careless.forecasts)
        self._tended = {side: front.allies for side, front in fronts.items()}

    def _turn(self, encounter: Encounter, c: Combatant, front: Front) -> Turn:
        return Turn(encounter, c, front, self._danger, self._careless.forecasts, self._habits)

    def _physical_moves(self, turn: Turn) -> Iterator[ChosenMove | None]:
        """Yield the candidate moves in the physical world: an attack, and any support magic."""
        encounter, c = turn.encounter, turn.c
        if "focus" in self._habits:
            yield attacks.best_attack(turn)
        elif drawn := self._careless.move(encounter, c, turn.front.foes):
            best = attacks.best_attack(turn)
            yield drawn._replace(worth=best.worth if best else 0)
        if c.sheet.magic and not c.out_of_body:
            for habit, moves in _SUPPORT.items():
                yield from moves(turn) if habit in self._habits else ()

    def action(self, encounter: Encounter, c: Combatant, front: Front) -> ChosenMove | None:
        """Return the move worth the most, or None. An IC or a rival hacker comes first."""
        turn = self._turn(encounter, c, front)
        found = otherworld_targets(encounter, c, front)
        moves = list(attacks.otherworld_moves(turn, found)) if found else []
        if not moves and (back := return_to_body_move(encounter, c)):
            return back
        if not (c.ic or (found and found[0].thing is None)):
            moves += filter(None, self._physical_moves(turn))
        return max((move for move in moves if move.worth > 0), key=_WORTH, default=None)

    def free_move(
        self, encounter: Encounter, c: Combatant, front: Front, done: set[object]
    ) -> ChosenMove | None:
        """Return a move that takes no action, harassment or first aid, or None.

        `done` records who has already considered first aid in each round.
        """
        if c.ic:
            return None
        has_a_point = "points" in self._habits and action_points_left(encounter, c)
        if has_a_point and (moves := attacks.harassment_moves(self._turn(encounter, c, front))):
            return moves[0]
        tended, note = self._tended[c.side], (c.id, encounter.round)
        if "first_aid" not in self._habits or note in done:
            return None
        done.add(note)
        fallen = [id for id in tended if id not in front.allies and id in encounter.combatants]
        fallen = [id for id in fallen if not encounter.combatants[id].reserve]
        return support.first_aid(encounter, c, fallen) if fallen else None

    def _counterspell(
        self, encounter: Encounter, cast: Cast, outcome: Outcome, fronts: dict[str, Front]
    ) -> DiceReaction | None:
        """Return the cast with a counterspell added, or None if none is worth it.

        Countering uses up the magician's action, so it must save more than that action is worth.
        """
        combatants, spell = encounter.combatants, encounter.spell(cast.spell)
        for id in fronts[combatants[cast.caster].side].foes:
            c = combatants[id]
            if not (c.side in self.sides and c.sheet.trained("counterspelling")):
                continue
            if c.action_round == encounter.round or c.work or c.out_of_body or c.has("surprised"):
                continue
            front = fronts[c.side]
            victims = [combatants[aim.id] for aim in cast.targets if aim.id in front.allies]
            landed = [one for one in outcome.encounter.sustained() if one.step == encounter.step]
            struck = [(one, _physical_damage_taken(one, outcome.encounter)) for one in victims]
            if not (landed or any(boxes for _one, boxes in struck)):
                continue
            turn = self._turn(encounter, c, front)
            hits = turn.mean_hits(c.sheet.intelligence, "counterspelling")
            saved = 0.0
            for roll, (one, boxes) in zip(outcome.rolls[1:], struck, strict=False):
                ends_it = outcome.rolls[0].hits - roll.hits <= hits
                saved += (boxes if ends_it else min(boxes, hits)) * turn.price(one)
            for reach in landed[0].reaches if landed else ():
                if reach.target in front.allies:
                    dice = dice_lost(spell) * min(hits, reach.successes)
                    saved += support.LASTING_SHARE * turn.weakening(combatants[reach.target], dice)
            own = self.action(encounter, c, front)
            saved -= turn.drain_cost(spell.dv // 2)
            if turn.can_bear_drain(spell.dv // 2) and saved > max(0, own.worth if own else 0):
                why = MoveReason("counter", c.id, cast.caster, hits)
                return replace(cast, counters=(Counter(c.id),)), why
        return None

    def _spend_edge(
        self, encounter: Encounter, command: Rolled, outcome: Outcome, roll: Roll
    ) -> DiceReaction | None:
        """Return the command with Edge spent on this roll, or None if that is not worth it."""
        made, stakes, c = outcome.rolls[0], outcome.stakes, encounter.combatants[roll.who.id]
        if stakes is None or stakes.gain != "damage":
            return None
        pairs = zip(outcome.rolls[1:], stakes.obstacles, strict=False)
        exchanges = tuple(
            [
                edge.build_exchange(encounter, made, *pair)
                for pair in pairs
                if roll in (made, pair[0])
            ]
        )
        use = edge.best_edge_use(c, roll, exchanges, attacks=roll is made)
        if use is None:
            return None
        choice = replace(command.rolls.get(roll.key, Choice()), edge=use[0])
        why = MoveReason("edge_to_hit" if roll is made else "edge_to_defend", c.id, figure=use[1])
        return replace(command, rolls=command.rolls | {roll.key: choice}), why

    def answer(
        self,
        encounter: Encounter,
        command: Rolled,
        outcome: Outcome,
        fronts: dict[str, Front],
        asked: set[str],
    ) -> DiceReaction | None:
        """Return the command changed in reaction to its dice, or None to leave it as it is.

        A reaction is a counterspell, Edge, or a split of a summoning's hits. `asked` records those
        already considered, so that each comes up once. Resolving the new command keeps the dice
        already rolled, and its result is final.
        """
        if isinstance(command, Summon):
            is_ours = encounter.combatants[command.caster].side in self.sides
            if not is_ours or asked:
                return None
            asked.add(command.caster)
            budget = outcome.budgets[0]
            return replace(command, spend=budget.clamped(Spend(0, max(0, budget.net - 1)))), None
        if isinstance(command, Cast) and "counter" in self._habits and not asked:
            asked.add("counter")
            if found := self._counterspell(encounter, command, outcome, fronts):
                return found
        for roll in outcome.rolls if "edge" in self._habits else ():
            c = encounter.combatants.get(roll.who.id)
            has_edge = c and c.side in self.sides and c.edge_left
            if has_edge and roll.source == "rolled" and roll.key not in asked:
                asked.add(roll.key)
                if found := self._spend_edge(encounter, command, outcome, roll):
                    return found
        return None
