"""Summoning, banishing and binding: three opposed tests against a spirit."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.dice.odds import Obstacle, Stakes
from core.dice.pools import Part, Purpose, part, rating_parts
from core.mechanics.integrity import check_combatant_limit
from core.mechanics.magic.castings import MENTOR_BONUS
from core.mechanics.magic.drain import spend_hits, take_drain
from core.mechanics.magic.spirits import get_serving_spirit, get_spirit, make_spirit
from core.mechanics.magic.works import begin_work, check_not_working
from core.mechanics.people.identity import new_person
from core.mechanics.people.joining import taken_ids
from core.mechanics.people.karma import check_karma
from core.mechanics.rolling import get_trained_magician, net_hits, net_hits_cap, roll, use_action
from core.model.combatant import Combatant
from core.model.facts import Term, Who
from core.model.limits import MOST_COUNT, DamageKind, Hits, Name, Positive
from core.model.magic import Binding, Summoning
from core.model.monitors import boxes_left
from core.play.command import Rolled
from core.play.outcomes import Budget, Spend
from core.play.play import Play
from core.play.reporting import refuse

_SKILLS: dict[Purpose, str] = {"summon": "summoning", "banish": "banishing", "bind": "binding"}


class ConjuringResult(NamedTuple):
    """The result of a test against a spirit: the net hits kept for services, and the Drain due."""

    kept: int
    drain: int
    kind: DamageKind


def _check_totem(c: Combatant, type: str) -> None:
    """Refuse if someone's totem forbids this type of spirit."""
    if c.sheet.totem.type not in (None, type):
        refuse("totem_forbids", who=c, what=Term("spirit", type))


def _mentor_bonus(c: Combatant, type: str) -> Part:
    """Return the mentor's bonus dice for this type of spirit: 0 unless the mentor favors it."""
    return part("mentor", MENTOR_BONUS if c.sheet.mentor.type == type else 0)


def summoning_rounds(c: Combatant) -> int:
    """Return the rounds of a summoning before hits shorten it: 12 less Magic, at least 1."""
    return max(1, 12 - c.sheet.magic)


class Conjuring(Rolled, frozen=True, kw_only=True):
    """The base of the commands that roll an opposed test against a spirit."""

    caster: Name
    spirit_hits: Hits | None = None
    spend: Spend = Spend()

    def roll_against_spirit(
        self,
        play: Play,
        purpose: Purpose,
        spirit: Combatant | Who,
        force: int,
        *modifiers: Part,
        time: int = 1,
        unit: Literal["rounds", "hours"] = "rounds",
        owed: int = MOST_COUNT,
    ) -> ConjuringResult:
        """Roll the opposed test, spend its net hits as chosen, and return what is left.

        `time` is how long the work takes before hits shorten it. `owed` is the services to cancel.
        """
        c = play.get(self.caster)
        use_action(play, c)
        base = rating_parts(play.encounter, c, "charisma", _SKILLS[purpose])
        made = roll(play, c, purpose, base, self.hits, self.modifier, modifiers)
        spirit_dice = part("twice_force", 2 * force) if purpose == "bind" else part("force", force)
        against = roll(play, spirit, "spirit", [spirit_dice], self.spirit_hits)
        kind: DamageKind = "stun" if force <= c.sheet.magic else "physical"
        play.stakes = Stakes(
            made.size,
            (Obstacle(against.size, most_gain=owed),),
            "services",
            most_net=net_hits_cap(play, made),
            dv="opposed",
            drops_at=boxes_left(c, kind),
        )
        net = max(0, net_hits(play, made, against))
        needed = owed if 0 < owed <= net else 1
        idle = max(0, net - max(1, owed) - self.spend.total)
        budget = Budget(made.key, net, max(1, against.hits), kind, needed, time, unit, idle)
        drain = spend_hits(play, c, budget, self.spend)
        if net and net == self.spend.total:
            play.warn("no_service_kept")
        return ConjuringResult(net - self.spend.total, drain, kind)


class Summon(Conjuring, frozen=True, kw_only=True, tag="summon"):
    """Summon a new spirit by `type` and `force`, or take a banished `spirit`."""

    id: Name | None = None
    type: Name | None = None
    force: Positive | None = None
    spirit: Name | None = None
    prepared: bool = False

    def _spirit_and_rounds(self, play: Play, c: Combatant) -> tuple[Combatant | Who, int]:
        """Return the spirit to summon, new or banished, and the rounds that it takes."""
        if self.spirit and not (self.id or self.type or self.force):
            called, spirit = get_spirit(play, self.spirit)
            if not spirit.banished:
                refuse("not_banished", spirit=called)
            if spirit.serves(c.id):
                refuse("former_master", who=c, spirit=called)
            return called, 1
        if self.spirit or not (self.type and self.force):
            refuse("summon_unclear")
        check_combatant_limit(len(play.combatants) + 1)
        id = play.new_id("spirit", self.id, self.type, taken_ids(play.encounter))
        person = new_person(play, id, c.side)
        coming = Who(id, "", 0, c.side, c.who.hidden, self.type, self.force, person=person)
        return coming, summoning_rounds(c)

    def apply(self, play: Play) -> None:
        c = get_trained_magician(play, self.caster, "summoning")
        check_not_working(c)
        called, rounds = self._spirit_and_rounds(play, c)
        who = called.who if isinstance(called, Combatant) else called
        _check_totem(c, who.type)
        if c.sheet.tradition:
            tradition = play.tradition(c.sheet.tradition)
            if who.type not in tradition.types:
                refuse("outside_tradition", who=c, type=Term("spirit", who.type))
            if "offerings" in tradition.traits and not self.prepared:
                refuse("needs_offerings", who=c)
        play.log("summons", who=c, spirit=who)
        kept, drain, kind = self.roll_against_spirit(
            play, "summon", called, who.force, _mentor_bonus(c, who.type), time=rounds
        )
        play.log("services_won", services=kept)
        goal = Summoning(who.id, make_spirit(play, c, who.type, who.force, kept), who.person)
        begin_work(play, c.id, goal, rounds - self.spend.time, "rounds", drain, kind)


class Banish(Conjuring, frozen=True, kw_only=True, tag="banish"):
    """Cancel a spirit's services; with none left it is banished."""

    spirit: Name

    def apply(self, play: Play) -> None:
        c = get_trained_magician(play, self.caster, "banishing")
        target, spirit = get_spirit(play, self.spirit)
        if spirit.banished:
            refuse("already_banished", spirit=target)
        if spirit.serves(c.id):
            play.warn("banishes_own", who=c, spirit=target)
        play.log("banishes", who=c, spirit=target)
        modifiers = part("summoner", -spirit.summoner_magic), _mentor_bonus(c, spirit.type)
        kept, drain, kind = self.roll_against_spirit(
            play, "banish", target, spirit.force, *modifiers, owed=spirit.services
        )
        if kept and kept >= spirit.services:
            last = play.encounter.round + 1
            spirit = replace(spirit, services=0, task=None, remote=False, bound=False)
            play.change(target.id, spirit=replace(spirit, banished_until=last, expires=None))
            play.log("banished", spirit=target, round=last)
        else:
            left, secret = spirit.services - kept, spirit.secret or play.secret
            play.change(target.id, spirit=replace(spirit, services=left, secret=secret))
            play.log("still_owes", spirit=target, services=left)
        take_drain(play, c.id, drain, kind)


class Bind(Conjuring, frozen=True, kw_only=True, tag="bind"):
    """Begin binding one's own spirit, which wipes its temporary services."""

    spirit: Name

    def apply(self, play: Play) -> None:
        c = get_trained_magician(play, self.caster, "binding")
        check_not_working(c)
        target, spirit = get_serving_spirit(play, self.spirit)
        if not spirit.serves(c.id):
            refuse("not_its_master", who=c, spirit=target)
        _check_totem(c, spirit.type)
        check_karma(play, c, spirit.force)
        play.log("binds", who=c, spirit=target)
        hours = max(1, 12 - c.sheet.magic + spirit.force)
        kept, drain, kind = self.roll_against_spirit(
            play, "bind", target, spirit.force, time=hours, unit="hours"
        )
        play.log("services_won", services=kept)
        if not spirit.bound:
            spirit = replace(spirit, services=0, task=None, secret=False)
        play.change(target.id, spirit=replace(spirit, secret=spirit.secret or play.secret))
        begin_work(
            play, c.id, Binding(target.id, kept), hours - self.spend.time, "hours", drain, kind
        )
