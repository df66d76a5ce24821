"""Sharp moves other than attacks: hindering, dispelling, healing, first aid and summoning."""

from collections.abc import Iterator

from core.commands.fight.skill_tests import FirstAid
from core.commands.magic.casting import Cast
from core.commands.magic.dispelling import Dispel
from core.commands.spirits.conjuring import Summon, summoning_rounds
from core.mechanics.magic.castings import spell_dv
from core.mechanics.magic.defense import defense_dice
from core.mechanics.magic.targeting import Target
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import health_state
from core.model.spell import Healing, Spell
from core.model.traditions import SPIRIT_TYPES
from core.rehearsal.choices import ChosenMove, MoveReason
from core.rehearsal.sharp.attacks import FOES_WEIGHED
from core.rehearsal.sharp.danger import SPIRIT_DANGER, boxes_to_fall, dice_lost
from core.rehearsal.sharp.turn import Turn

LASTING_SHARE = 0.6  # discounts a lasting effect, since its target may fall anyway
LONGEST_FIGHT = 50


def _castable_spells(turn: Turn) -> list[Spell]:
    """Return the spells on the actor's sheet, or none if they are not trained to cast."""
    sheet = turn.c.sheet
    return list(map(turn.encounter.spell, sheet.spells)) if sheet.trained("spellcasting") else []


def _cast_command(
    c: Combatant, spell: Spell, people: list[Combatant], *, willing: bool = False
) -> Cast:
    """Build the command to cast a spell on these people, which reveals a hidden caster."""
    targets = tuple([Target(one.id, willing=willing) for one in people])
    return Cast(caster=c.id, spell=spell.id, targets=targets, reveal=c.hidden)


def _weigh_hindrance(turn: Turn, spell: Spell) -> Iterator[tuple[float, float, Combatant]]:
    """Yield (worth, dice lost, foe) for the most dangerous foes not yet under this spell."""
    encounter, c = turn.encounter, turn.c
    running = (one for one in encounter.spells.values() if one.spell == spell.id)
    under_it = {reach.target for one in running for reach in one.reaches}
    foes = sorted((f for f in turn.foes if f.id not in under_it), key=lambda f: -turn.danger[f.id])
    for foe in foes[: FOES_WEIGHED if spell.allows_many_targets else 2]:
        theirs = turn.forecasts.situation(encounter, foe), defense_dice(encounter, foe)
        key = spell.id, turn.situation, theirs
        dice = dice_lost(spell) * turn.forecasts.gain(
            encounter, _cast_command(c, spell, [foe]), key
        )
        yield LASTING_SHARE * turn.weakening(foe, dice), dice, foe


def hindering_moves(turn: Turn) -> Iterator[ChosenMove]:
    """Yield a move for each spell that takes dice from foes, aimed where it is worth the most.

    Every net hit is kept for the effect, so the whole Drain is taken.
    """
    c = turn.c
    for spell in _castable_spells(turn):
        if not dice_lost(spell) or not turn.can_bear_drain(spell.dv + 1):
            continue
        weighed = sorted(_weigh_hindrance(turn, spell), key=lambda one: -one[0])
        if caught := weighed[: c.sheet.magic if spell.allows_many_targets else 1]:
            _worth, dice, first = caught[0]
            why = MoveReason("hinder", c.id, first.id, dice, turn.danger[first.id])
            worth = sum([one[0] for one in caught]) - turn.drain_cost(spell.dv)
            yield ChosenMove(_cast_command(c, spell, [one[2] for one in caught]), (why,), worth)


def dispelling_moves(turn: Turn) -> Iterator[ChosenMove]:
    """Yield a move to dispel each enemy spell that takes dice from allies."""
    encounter, c, front = turn.encounter, turn.c, turn.front
    if not c.sheet.trained("counterspelling"):
        return
    hits = turn.mean_hits(c.sheet.intelligence, "counterspelling")
    for casting in encounter.sustained():
        each = dice_lost(encounter.spell(casting.spell))
        if not each or casting.caster in front.allies or not turn.can_bear_drain(casting.dv // 2):
            continue
        ours = [reach for reach in casting.reaches if reach.target in front.allies]
        freed = [(encounter.combatants[r.target], each * min(hits, r.successes)) for r in ours]
        if freed:
            worth = -sum([turn.weakening(ally, -dice) for ally, dice in freed])
            why = MoveReason("dispel", c.id, freed[0][0].id, freed[0][1])
            command = Dispel(caster=c.id, spell=casting.id)
            yield ChosenMove(
                command, (why,), LASTING_SHARE * worth - turn.drain_cost(casting.dv // 2)
            )


def healing_moves(turn: Turn) -> Iterator[ChosenMove]:
    """Yield a move for each healing spell on each ally whom it would help."""
    encounter, c = turn.encounter, turn.c
    hits = turn.mean_hits(c.sheet.intelligence, "spellcasting")
    for spell in (one for one in _castable_spells(turn) if isinstance(one.effect, Healing)):
        for ally in map(encounter.combatants.__getitem__, turn.front.allies):
            boxes = min(hits, ally.physical - ally.drain)
            if boxes >= 1 and turn.can_bear_drain(dv := spell_dv(encounter, spell, ally, 0)):
                worth = LASTING_SHARE * boxes * turn.price(ally) - turn.drain_cost(dv)
                why = MoveReason("heal", c.id, ally.id, boxes)
                yield ChosenMove(_cast_command(c, spell, [ally], willing=True), (why,), worth)


def first_aid(encounter: Encounter, c: Combatant, fallen: list[str]) -> ChosenMove | None:
    """Return a move that tends the dying ally nearest to being saved, or None.

    First aid takes no action.
    """
    dying = [
        one for one in map(encounter.combatants.__getitem__, fallen) if health_state(one) == "dying"
    ]
    if not dying or c.spirit or c.out_of_body:
        return None
    patient = min(dying, key=lambda one: one.overflow - one.aid_hits)
    return ChosenMove(
        FirstAid(medic=c.id, target=patient.id), (MoveReason("first_aid", c.id, patient.id),)
    )


def _rounds_left(turn: Turn) -> float:
    """Estimate how many more rounds the fight will last, from each camp's damage per turn."""
    allies = [turn.encounter.combatants[id] for id in turn.front.allies]

    def lasts(people: list[Combatant], against: list[Combatant]) -> float:
        pace = sum([turn.judge.of(turn.encounter, one) for one in against])
        return sum(map(boxes_to_fall, people)) / pace

    return min(LONGEST_FIGHT, 1.5 * min(lasts(allies, turn.foes), lasts(turn.foes, allies)))


def summoning_moves(turn: Turn) -> Iterator[ChosenMove]:
    """Yield a move to summon a spirit, if `c` has none and it would arrive in time.

    Its worth is spread over the turns that the summoning takes.
    """
    encounter, c, sheet = turn.encounter, turn.c, turn.c.sheet
    if not sheet.trained("summoning"):
        return
    if any(one.spirit and one.spirit.serves(c.id) for one in encounter.combatants.values()):
        return
    hits = turn.mean_hits(sheet.charisma, "summoning")
    force = max(1, min(sheet.magic, int(2 * hits)))
    rounds = max(1, summoning_rounds(c) - max(0, hits - force / 3 - 1))
    types = encounter.tradition(sheet.tradition).types if sheet.tradition else SPIRIT_TYPES
    type = next((one for one in types if sheet.totem.type in (None, one)), None)
    if (
        type
        and hits > force / 3
        and turn.can_bear_drain(force)
        and (left := _rounds_left(turn)) > rounds
    ):
        worth = SPIRIT_DANGER * force * (1 - rounds / left) / rounds
        id = f"summoned {encounter.step}"  # forecasts are cached by id, so it must be unique
        command = Summon(id=id, caster=c.id, type=type, force=force, prepared=True)
        yield ChosenMove(command, (MoveReason("summon", c.id, figure=left),), worth)
