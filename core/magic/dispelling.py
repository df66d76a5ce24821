"""Counterspells: against a spell being cast, a ritual in progress, or a sustained spell."""

from typing import NamedTuple

from msgspec.structs import replace

from core.engine.play import Budget, Play, Rolled, Spend
from core.magic.drain import spend_hits, take_drain
from core.magic.effects import NOBODY, end_spell
from core.model.encounter import Casting, Combatant, Rite
from core.model.limits import Hits, Name, Signed, Value
from core.model.monitors import boxes_left
from core.rolls.odds import Obstacle, Stakes
from core.rolls.pools import Purpose, ratings
from core.rolls.rolling import most_net, net_hits, roll, trained, use_action


class Counter(Value, frozen=True):
    caster: Name
    hits: Hits | None = None
    modifier: Signed = 0
    spend: Spend = Spend()


class Unweaving(NamedTuple):
    """A counterspell that is rolled, and has yet to bite."""

    dispeller: Combatant
    kept: int
    drain: int


def roll_counter(
    play: Play, counter: Counter, purpose: Purpose, spell_dv: int, successes: int
) -> Unweaving:
    c = trained(play, counter.caster, "counterspelling")
    use_action(play, c)
    base = ratings(play.encounter, c, "intelligence", "counterspelling")
    made = roll(play, c, purpose, base, counter.hits, counter.modifier)
    net = net_hits(play, made, 1)
    to_end_it = max(0, successes - 1)  # the first hit is not a net hit, and is always kept
    needed, idle = min(to_end_it, max(0, net)), max(0, net - to_end_it - counter.spend.total)
    budget = Budget(made.key, max(0, net), spell_dv // 2, needed=needed, idle=idle)
    drain = spend_hits(play, c, budget, counter.spend)
    return Unweaving(c, net + 1 - counter.spend.total, drain)


def unweave(play: Play, casting: Casting, unweaving: Unweaving) -> Casting:
    """Take the hits kept off every target, then the dispeller's Drain."""
    c, kept, drain = unweaving
    caster, spell = play.get(casting.caster), play.spell(casting.spell).term
    play.log("dispels", who=c, spell=spell, caster=caster, hits=kept)
    reaches = []
    for reach in casting.reaches:
        target, left = play.combatants.get(reach.target, NOBODY), reach.successes - kept
        if kept and left <= 0:
            play.log("spell_gone", spell=spell, target=target)
            continue
        reaches.append(replace(reach, successes=left, margin=reach.margin - kept))
        if kept:
            play.log("spell_weakened", spell=spell, target=target, successes=left)
    take_drain(play, c.id, drain)
    return replace(casting, reaches=tuple(reaches), secret=casting.secret or play.secret)


class Dispel(Rolled, frozen=True, kw_only=True, tag="dispel"):
    """Dispel a sustained spell or a ritual in progress, by its id."""

    caster: Name
    spell: Name
    spend: Spend = Spend()

    def apply(self, play: Play) -> None:
        ritual = next((r for r in play.encounter.rituals() if r.id == self.spell), None)
        casting = ritual or play.casting(self.spell)
        counter = Counter(self.caster, self.hits, self.modifier, self.spend)
        unweaving = roll_counter(play, counter, "dispel", casting.dv, casting.successes)
        made = play.rolls[0]
        play.stakes = Stakes(
            made.size,
            (Obstacle(None, 1),),
            most_net=most_net(play, made),
            needed=max(0, casting.successes - 1),
            dv=casting.dv // 2,
            drops_at=boxes_left(unweaving.dispeller, "stun"),
        )
        casting = unweave(play, casting, unweaving)
        work = play.get(casting.caster).work
        if ritual and work and isinstance(work.goal, Rite):
            play.change(casting.caster, work=replace(work, goal=Rite(casting, work.goal.team)))
        elif casting.reaches:
            play.spells[casting.id] = casting
        else:
            end_spell(play, casting.id)
