"""Counterspells: against a spell being cast, a ritual in progress, or a sustained spell."""

from typing import NamedTuple

from msgspec.structs import replace

from core.dice.pools import Purpose, rating_parts
from core.mechanics.magic.drain import spend_hits, take_drain
from core.mechanics.magic.effects import NOBODY
from core.mechanics.rolling import get_trained_magician, net_hits, roll, use_action
from core.model.combatant import Combatant
from core.model.limits import Hits, Name, Signed, Value
from core.model.magic import Casting
from core.play.outcomes import Budget, Spend
from core.play.play import Play


class Counter(Value, frozen=True):
    """A counterspell against a spell that is being cast."""

    caster: Name
    hits: Hits | None = None
    modifier: Signed = 0
    spend: Spend = Spend()


class RolledCounter(NamedTuple):
    """A counterspell that is rolled but not yet applied. `kept` is the successes it removes."""

    dispeller: Combatant
    kept: int
    drain: int


def roll_counter(
    play: Play, counter: Counter, purpose: Purpose, spell_dv: int, successes: int
) -> RolledCounter:
    """Roll a counterspell against a spell of this DV and successes, without applying it."""
    c = get_trained_magician(play, counter.caster, "counterspelling")
    use_action(play, c)
    base = rating_parts(play.encounter, c, "intelligence", "counterspelling")
    made = roll(play, c, purpose, base, counter.hits, counter.modifier)
    net = net_hits(play, made, 1)
    to_end_it = max(0, successes - 1)  # the first hit is not a net hit, and is always kept
    needed, idle = min(to_end_it, max(0, net)), max(0, net - to_end_it - counter.spend.total)
    budget = Budget(made.key, max(0, net), spell_dv // 2, needed=needed, idle=idle)
    drain = spend_hits(play, c, budget, counter.spend)
    return RolledCounter(c, net + 1 - counter.spend.total, drain)


def apply_counter(play: Play, casting: Casting, unweaving: RolledCounter) -> Casting:
    """Return a casting weakened by a counterspell on every target, and Drain the dispeller."""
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
