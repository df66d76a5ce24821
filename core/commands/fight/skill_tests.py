"""Tests that are neither magic nor attacks: any skill, a bare pool, first aid, toxins."""

from typing import Literal

from core.dice.odds import Obstacle, Stakes
from core.dice.pools import Part, part, rating_parts
from core.dice.rolls import Roll, grade_of_net
from core.mechanics.fight.conditions import impose_condition
from core.mechanics.magic.astral import is_astral
from core.mechanics.matrix.machines import operating_modifiers
from core.mechanics.rolling import (
    get_conscious,
    get_trained_magician,
    net_hits,
    net_hits_cap,
    roll,
    teamwork_bonus,
    warn_if_out_of_body,
)
from core.model.auras import active_auras, visual_signature
from core.model.combatant import Combatant
from core.model.conditions import Condition
from core.model.facts import Term, Who
from core.model.limits import Attribute, Hits, Name, Positive, Rating
from core.model.monitors import health_state
from core.model.sheet import MAGIC_SKILLS, PILOT_SKILLS
from core.model.spell import Antitoxin
from core.play.command import Rolled
from core.play.play import Play
from core.play.reporting import refuse, refuse_repeats

THE_GM = Who("", "")
Tools = Literal["none", "pouch", "kit", "clinic", "hospital"]
TOOLS: dict[Tools, int] = {"none": -2, "pouch": 0, "kit": 2, "clinic": 4, "hospital": 6}


def _warn_about_senses(play: Play, c: Combatant, skill: str | None) -> None:
    """Warn of Assensing without astral sight, or of Perception while projecting."""
    if skill == "assensing" and not is_astral(c):
        play.warn("not_astral", who=c)
    if skill == "perception" and c.plane == "projecting":
        play.warn("assenses_instead", who=c)


class SkillTest(Rolled, frozen=True, kw_only=True, tag="roll"):
    """Roll attribute + skill, or a bare `pool`, against a threshold or a pool of `against` dice.

    A `second` attribute takes the place of the skill. To `spot` someone, the threshold is their
    visual Signature. In a `group`, each rolls. With `surprise`, those who fail are surprised.
    """

    who: Name | None = None
    attribute: Attribute | None = None
    skill: Name | None = None
    pool: Hits | None = None
    threshold: Rating = 1
    against: Hits | None = None
    spot: Name | None = None
    helpers: tuple[Name, ...] = ()
    second: Attribute | None = None
    group: tuple[Name, ...] = ()
    surprise: bool = False

    def _base_dice(self, play: Play, roller: Combatant | Who) -> list[Part]:
        """Return the bare `pool` if given, or else the roller's ratings; refuse an unclear test.

        A magical skill is refused to anyone but a conscious magician who is trained in it.
        """
        if self.pool is not None:
            return [part("pool", self.pool)]
        if isinstance(roller, Who) or self.attribute is None or (self.skill and self.second):
            refuse("roll_unclear")
        if self.skill and self.skill in MAGIC_SKILLS:
            get_trained_magician(play, roller.id, self.skill)
        second = rating_parts(play.encounter, roller, self.second) if self.second else []
        return rating_parts(play.encounter, roller, self.attribute, self.skill) + second

    def _roll(self, play: Play, roller: Combatant | Who, base: list[Part], team: Part) -> Roll:
        """Roll one person's test. An IC, or a jumped-in rigger who pilots, rolls in the Matrix."""
        modifiers, in_matrix = [team], False
        if isinstance(roller, Combatant):
            _warn_about_senses(play, roller, self.skill)
            in_matrix = roller.ic is not None
            if roller.machine and self.skill in PILOT_SKILLS:
                modifiers, in_matrix = [team, *operating_modifiers(roller, roller.machine)], True
        return roll(
            play, roller, "test", base, self.hits, self.modifier, modifiers, in_matrix=in_matrix
        )

    def _tested_terms(self) -> Term | list[Term]:
        """Return what the log says is tested: a bare pool, a skill or attributes."""
        if self.pool is not None:
            return Term("part", "pool")
        if self.skill:
            return Term("skill", self.skill)
        attributes = [Term("attribute", id) for id in (self.attribute, self.second) if id]
        return attributes if self.second else attributes[0]

    def _rollers(self, play: Play) -> list[Combatant | Who]:
        """Return the `group`, or else `who`, or else the GM.

        Refuse a group with `who`, helpers, typed hits, or a repeated or unconscious member.
        """
        if not self.group:
            return [play.get(self.who) if self.who else THE_GM]
        if self.who or self.helpers or self.hits is not None:
            refuse("roll_unclear")
        refuse_repeats(self.group)
        return [get_conscious(play, id) for id in self.group]

    def apply(self, play: Play) -> None:
        rollers, rolls = self._rollers(play), []
        for roller in rollers:
            base = self._base_dice(play, roller)
            refuse_repeats((roller.id, *self.helpers))
            helpers = [get_conscious(play, id) for id in self.helpers]
            bonus = teamwork_bonus(play, helpers, self.skill or "", 1 + len(helpers))
            rolls.append(self._roll(play, roller, base, bonus))
        what, threshold, other = self._tested_terms(), self.threshold, None
        if self.against is not None:
            other = roll(play, THE_GM, "resist", [part("pool", self.against)], None)
        elif self.spot:
            threshold = visual_signature(play.encounter, play.get(self.spot))
        if self.group:
            play.log("group_test", what=what, count=len(rollers))
        for roller, made in zip(rollers, rolls, strict=True):
            hits = made.hits
            if other:
                result = grade_of_net(net_hits(play, made, other) or -1)  # a tie achieves nothing
                play.log(
                    "opposes", who=roller, what=what, hits=hits, against=other.hits, grade=result
                )
            else:
                result = grade_of_net(net_hits(play, made, threshold))
                play.log(
                    "tests", who=roller, what=what, hits=hits, threshold=threshold, grade=result
                )
            if self.surprise and result.id == "failure" and roller is not THE_GM:
                impose_condition(play, roller.id, Condition("surprised"))
        if not self.group:
            obstacle = Obstacle(other.size) if other else Obstacle(None, threshold)
            play.stakes = Stakes(rolls[0].size, (obstacle,), most_net=net_hits_cap(play, rolls[0]))


class FirstAid(Rolled, frozen=True, kw_only=True, tag="first_aid"):
    """Try to stabilize someone dying. Hits add up over tries."""

    medic: Name
    target: Name
    tools: Tools = "pouch"

    def apply(self, play: Play) -> None:
        medic, patient = get_conscious(play, self.medic), play.body(self.target)
        warn_if_out_of_body(play, medic)
        if health_state(patient) != "dying":
            refuse("not_dying", who=patient)
        base = rating_parts(play.encounter, medic, "intelligence", "first_aid")
        made = roll(
            play, medic, "aid", base, self.hits, self.modifier, [part("tools", TOOLS[self.tools])]
        )
        needed = max(1, patient.overflow)
        total = max(patient.aid_hits + made.hits, needed if made.source == "outright" else 0)
        play.stakes = Stakes(made.size, (Obstacle(None, needed - patient.aid_hits),))
        adds_to_a_secret = patient.aid_hits > 0 and "aid_hits" in patient.secret_figures
        play.change(patient.id, aid_hits=total, stable=total >= needed)
        play.note_secrecy(patient.id, "aid_hits", secret=play.secret or adds_to_a_secret)
        play.log("first_aid", who=medic, target=patient, hits=total, needed=needed)


class Toxin(Rolled, frozen=True, kw_only=True, tag="toxin"):
    """Roll a toxin against someone. By default an Antidote counts if cast for this rating.

    `protection` is the rating of a respirator or the like.
    """

    target: Name
    rating: Positive
    antidote: bool | None = None
    protection: Rating = 0

    def apply(self, play: Play) -> None:
        c = play.body(self.target)
        cures = [
            Part(aura.spell.term, -aura.successes)
            for aura in active_auras(play.encounter, c.id)
            if isinstance(aura.spell.effect, Antitoxin)
            and (aura.casting.toxin == self.rating if self.antidote is None else self.antidote)
        ]
        shields = sorted(cures, key=lambda cure: cure.value)[:1]
        shields.append(part("resistance", -c.sheet.resistances.get("toxins", 0)))
        shields.append(part("protection", -self.protection))
        hardiness = 0
        if "toxin_resistant" in c.sheet.qualities:
            hardiness += 2
        if "toxin_sensitive" in c.sheet.qualities:
            hardiness -= 2
        body = part("body", -(c.sheet.body + hardiness))
        base, modifiers = [part("toxin", self.rating)], [body, *shields]
        if body.value > 0:  # a weakness is no bonus, for the cap to cut
            base, modifiers = [*base, body], shields
        made = roll(play, THE_GM, "toxin", base, self.hits, self.modifier, modifiers)
        play.stakes = Stakes(made.size, (Obstacle(None, 1),))
        if made.hits:
            play.log(
                "poisoned",
                who=c,
                hits=made.hits,
                grade=Term("symptoms", grade_of_net(made.hits - 1).id),
            )
        else:
            play.log("unpoisoned", who=c)


class Hide(Rolled, frozen=True, kw_only=True, tag="hide"):
    """Roll Agility + Sneaking. The hits add to their Signature until they attack."""

    who: Name

    def apply(self, play: Play) -> None:
        c = get_conscious(play, self.who)
        warn_if_out_of_body(play, c)
        base = rating_parts(play.encounter, c, "agility", "sneaking")
        made = roll(play, c, "test", base, self.hits, self.modifier)
        play.stakes = Stakes(made.size, (Obstacle(None, 1),))
        others = (held for held in play.get(c.id).conditions if held.kind != "hiding")
        hiding = [Condition("hiding", modifier=made.hits, secret=play.secret)] if made.hits else []
        c = play.change(c.id, conditions=(*others, *hiding))
        play.log("hides", who=c, hits=made.hits, signature=visual_signature(play.encounter, c))
