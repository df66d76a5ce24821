"""Spells that are running: dropping them, declaring them, and acting through them."""

from typing import Literal

from msgspec.structs import replace

from core.dice.odds import Obstacle, Stakes
from core.dice.pools import Part, part, rating_parts, skill_part
from core.dice.rolls import grade_of_net
from core.mechanics.fight.damage import deal_damage
from core.mechanics.magic.castings import new_casting_id, spell_dv
from core.mechanics.magic.effects import HANDS_MODIFIER, describe_spell_effect, end_spell
from core.mechanics.rolling import get_conscious, net_hits, net_hits_cap, roll, use_action
from core.mechanics.weapons.blows import Defender, roll_dodge
from core.model import spell as fx
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import Count, Label, Name, Note, Rating
from core.model.magic import Casting, TargetResult
from core.play.command import Command, Rolled
from core.play.play import Play
from core.play.reporting import refuse


def _get_sustained(play: Play, id: str, effect: type[fx.Effect]) -> tuple[Casting, Combatant, Term]:
    """Return a casting, its conscious caster and its term, or refuse if it lacks this effect."""
    casting = play.casting(id)
    spell = play.spell(casting.spell)
    if not isinstance(spell.effect, effect):
        refuse("wrong_spell", spell=spell.term)
    return casting, get_conscious(play, casting.caster), spell.term


def _set_successes(play: Play, casting: Casting, successes: dict[str, int]) -> None:
    """Set a spell's successes by target, and log its effects.

    An existing target keeps the gap between successes and margin, which its kind of test set.
    """
    play.get_all([id for id in successes if id])
    gap = {reach.target: reach.successes - reach.margin for reach in casting.reaches}
    reaches = tuple(TargetResult(id, s, s - gap.get(id, 0)) for id, s in successes.items())
    casting = play.spells[casting.id] = replace(casting, reaches=reaches)
    play.events += [describe_spell_effect(play.encounter, casting, reach) for reach in reaches]


class Drop(Command, frozen=True, kw_only=True, tag="drop"):
    """Stop sustaining a spell."""

    spell: Name

    def apply(self, play: Play) -> None:
        end_spell(play, play.casting(self.spell).id)


class DeclareSpell(Command, frozen=True, kw_only=True, tag="declare_spell"):
    """Put a spell in play with no roll and no Drain. The target "" is an object or a place."""

    caster: Name
    spell: Name
    successes: dict[Label, Count]
    id: Name | None = None
    rating: Rating = 0

    def apply(self, play: Play) -> None:
        c, spell = get_conscious(play, self.caster), play.spell(self.spell)
        if not (spell.sustained or spell.cantrip):
            refuse("not_sustained", spell=spell.term)
        if not self.successes:
            refuse("no_target")
        patient = play.combatants.get(next(iter(self.successes)))
        dv = spell_dv(play.encounter, spell, patient, self.rating)
        id = new_casting_id(play, self.id, spell.id)
        play.log("declared_spell", who=c, spell=spell.term)
        _set_successes(
            play,
            Casting(id, spell.id, c.id, dv, (), play.encounter.step, self.rating),
            self.successes,
        )


class EditSpell(Command, frozen=True, kw_only=True, tag="edit_spell"):
    """Set a running spell's targets and successes, its DV, or a barrier's marked boxes."""

    spell: Name
    successes: dict[Label, Count] | None = None
    dv: Count | None = None
    marked: Count | None = None

    def apply(self, play: Play) -> None:
        casting = play.casting(self.spell)
        casting = replace(
            casting,
            dv=casting.dv if self.dv is None else self.dv,
            marked=casting.marked if self.marked is None else self.marked,
        )
        spell = play.spell(casting.spell).term
        play.log("edited_spell", who=play.get(casting.caster), spell=spell, dv=casting.dv)
        kept = {reach.target: reach.successes for reach in casting.reaches}
        _set_successes(play, casting, kept if self.successes is None else self.successes)


class ControlPuppet(Command, frozen=True, kw_only=True, tag="control"):
    """Move a puppet or give it an order, which uses the caster's action."""

    spell: Name
    order: Note = ""

    def apply(self, play: Play) -> None:
        casting, c, spell = _get_sustained(play, self.spell, fx.Control)
        puppets = [play.get(reach.target) for reach in casting.reaches if reach.target]
        if not puppets:
            refuse("no_target")
        use_action(play, c)
        play.log("controls", who=c, targets=puppets, spell=spell)
        if self.order:
            play.log("noted", text=self.order)


class Pelt(Rolled, frozen=True, kw_only=True, tag="pelt"):
    """Set off Poltergeist's attack, once a round."""

    spell: Name
    target: Defender

    def apply(self, play: Play) -> None:
        casting, c, spell = _get_sustained(play, self.spell, fx.Storm)
        effect, now = play.spell(casting.spell).effect, play.encounter.round
        if now and casting.attack_round == now:
            refuse("once_a_round", spell=spell)
        play.spells[casting.id] = replace(casting, attack_round=now)
        target = play.get(self.target.id)
        on_them = (reach.successes for reach in casting.reaches if reach.target == target.id)
        hits = next(on_them, casting.successes)
        play.log("pelts", who=c, spell=spell, target=target, hits=hits)
        against = roll_dodge(play, self.target)
        if hits > against.hits and against.source != "outright" and isinstance(effect, fx.Storm):
            deal_damage(play, target.id, effect.damage, hits - against.hits, "physical")
        else:
            play.log("dodges", who=target, hits=hits, against=against.hits)


class Channel(Rolled, frozen=True, kw_only=True):
    """The base of the commands that make a simple test through a sustained spell."""

    spell: Name
    threshold: Rating = 1

    def test(self, play: Play, c: Combatant, spell: Term, base: list[Part], *extra: Part) -> None:
        """Roll `base` with the `extra` modifiers against the threshold, and log the result."""
        made = roll(play, c, "test", base, self.hits, self.modifier, extra)
        play.stakes = Stakes(
            made.size, (Obstacle(None, self.threshold),), None, 0, net_hits_cap(play, made)
        )
        result = grade_of_net(net_hits(play, made, self.threshold))
        play.log("tests", who=c, what=spell, hits=made.hits, threshold=self.threshold, grade=result)


class Notice(Channel, frozen=True, kw_only=True, tag="notice"):
    """Notice something through a passive detection spell; an `exotic` sense uses Spellcasting."""

    exotic: bool = False

    def apply(self, play: Play) -> None:
        casting = play.casting(self.spell)
        spell, c = play.spell(casting.spell), get_conscious(play, casting.caster)
        if "passive" not in spell.traits and not isinstance(spell.effect, fx.Sense):
            refuse("wrong_spell", spell=spell.term)
        skill = "spellcasting" if self.exotic else "perception"
        self.test(play, c, spell.term, rating_parts(play.encounter, c, "intelligence", skill))


class Handle(Channel, frozen=True, kw_only=True, tag="handle"):
    """Make a test with the hands of Magic Fingers."""

    attribute: Literal["agility", "reaction"] = "agility"
    skill: Name | None = None

    def apply(self, play: Play) -> None:
        casting, c, spell = _get_sustained(play, self.spell, fx.Hands)
        base = [Part(Term("attribute", self.attribute), casting.successes)]
        base += [skill_part(c, self.skill)] if self.skill else []
        self.test(play, c, spell, base, part("remote_hands", HANDS_MODIFIER))
