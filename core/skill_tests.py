"""Tests that are neither magic nor attacks: any skill, a bare pool, first aid, toxins."""

from core.dice import grade
from core.facts import Term, Who
from core.limits import Attribute, Hits, Name, Positive, Rating
from core.magic.auras import auras, visual_signature
from core.magic.spell import Antitoxin
from core.monitors import state
from core.odds import Obstacle, Stakes
from core.play import Play, Rolled, refuse, refuse_repeats
from core.pools import Part, part, ratings
from core.rolling import awake, most_net, net_hits, roll, teamwork, trained
from core.sheet import MAGIC_SKILLS

THE_GM = Who("", "")


class SkillTest(Rolled, frozen=True, kw_only=True, tag="roll"):
    """Roll attribute + skill, or a bare `pool`, against a threshold or a pool of `against` dice.

    To `spot` someone, the threshold is their visual Signature.
    """

    who: Name | None = None
    attribute: Attribute | None = None
    skill: Name | None = None
    pool: Hits | None = None
    threshold: Rating = 1
    against: Hits | None = None
    spot: Name | None = None
    helpers: tuple[Name, ...] = ()

    def _base(self, play: Play) -> list[Part]:
        if self.pool is not None:
            return [part("pool", self.pool)]
        if self.who is None or self.attribute is None:
            refuse("roll_unclear")
        if self.skill and self.skill in MAGIC_SKILLS:
            trained(play, self.who, self.skill)
        return ratings(play.encounter, play.get(self.who), self.attribute, self.skill)

    def apply(self, play: Play) -> None:
        roller = play.get(self.who) if self.who else THE_GM
        base = self._base(play)
        refuse_repeats((roller.id, *self.helpers))
        helpers = [awake(play, id) for id in self.helpers]
        bonus = teamwork(play, helpers, self.skill or "", 1 + len(helpers))
        made = roll(play, roller, "test", base, self.hits, self.modifier, [bonus])
        what = base[-1].source if self.skill else base[0].source
        if self.against is not None:
            other = roll(play, THE_GM, "resist", [part("pool", self.against)], None)
            obstacle, net = Obstacle(other.size), net_hits(play, made, other)
            result = grade(net or -1)  # a tie achieves nothing
            play.log(
                "opposes", who=roller, what=what, hits=made.hits, against=other.hits, grade=result
            )
        else:
            threshold = (
                visual_signature(play.encounter, play.get(self.spot))
                if self.spot
                else self.threshold
            )
            obstacle, result = Obstacle(None, threshold), grade(net_hits(play, made, threshold))
            play.log(
                "tests", who=roller, what=what, hits=made.hits, threshold=threshold, grade=result
            )
        play.stakes = Stakes(made.size, (obstacle,), most_net=most_net(play, made))


class FirstAid(Rolled, frozen=True, kw_only=True, tag="first_aid"):
    """Try to stabilize someone dying. Hits add up over tries."""

    medic: Name
    target: Name

    def apply(self, play: Play) -> None:
        medic, patient = awake(play, self.medic), play.get(self.target)
        if state(patient) != "dying":
            refuse("not_dying", who=patient)
        base = ratings(play.encounter, medic, "intelligence", "first_aid")
        made = roll(play, medic, "aid", base, self.hits, self.modifier)
        needed = max(1, patient.overflow)
        total = max(patient.aid_hits + made.hits, needed * (made.source == "outright"))
        play.stakes = Stakes(made.size, (Obstacle(None, needed - patient.aid_hits),))
        play.change(patient.id, aid_hits=total, stable=total >= needed)
        play.log("first_aid", who=medic, target=patient, hits=total, needed=needed)


class Toxin(Rolled, frozen=True, kw_only=True, tag="toxin"):
    """Roll a toxin against someone. By default an Antidote counts if cast for this rating."""

    target: Name
    rating: Positive
    antidote: bool | None = None

    def apply(self, play: Play) -> None:
        c = play.get(self.target)
        cures = [
            Part(aura.spell.term, -aura.successes)
            for aura in auras(play.encounter, c.id)
            if isinstance(aura.spell.effect, Antitoxin)
            and (aura.casting.toxin == self.rating if self.antidote is None else self.antidote)
        ]
        best = sorted(cures, key=lambda cure: cure.value)[:1]
        modifiers = [part("body", -c.sheet.body), *best]
        made = roll(
            play, THE_GM, "toxin", [part("toxin", self.rating)], self.hits, self.modifier, modifiers
        )
        play.stakes = Stakes(made.size, (Obstacle(None, 1),))
        if made.hits:
            play.log(
                "poisoned", who=c, hits=made.hits, grade=Term("symptoms", grade(made.hits - 1).id)
            )
        else:
            play.log("unpoisoned", who=c)
