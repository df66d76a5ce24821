"""Dispelling a sustained spell or a ritual."""

from msgspec.structs import replace

from core.dice.odds import Obstacle, Stakes
from core.mechanics.magic.dispelling import Counter, apply_counter, roll_counter
from core.mechanics.magic.effects import end_spell
from core.mechanics.rolling import net_hits_cap
from core.model.limits import Name
from core.model.magic import Rite
from core.model.monitors import boxes_left
from core.play.command import Rolled
from core.play.outcomes import Spend
from core.play.play import Play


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
            most_net=net_hits_cap(play, made),
            needed=max(0, casting.successes - 1),
            dv=casting.dv // 2,
            drops_at=boxes_left(unweaving.dispeller, "stun"),
        )
        casting = apply_counter(play, casting, unweaving)
        work = play.get(casting.caster).work
        if ritual and work and isinstance(work.goal, Rite):
            play.change(casting.caster, work=replace(work, goal=Rite(casting, work.goal.team)))
        elif casting.reaches:
            play.spells[casting.id] = casting
        else:
            end_spell(play, casting.id)
