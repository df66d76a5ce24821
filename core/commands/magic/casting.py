"""Casting a spell: the roll, resistance, spending net hits, counterspells, effect and Drain."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.dice.odds import Gain, Obstacle, Stakes
from core.dice.pools import Part, part, rating_parts
from core.dice.rolls import Roll
from core.mechanics.fight.damage import damage_soaked
from core.mechanics.fight.sight import (
    cover_modifiers,
    end_hiding,
    light_modifiers,
    reveal_combatant,
    unseen_offers,
)
from core.mechanics.magic.castings import MENTOR_BONUS, new_casting_id, spell_dv
from core.mechanics.magic.dispelling import Counter, RolledCounter, apply_counter, roll_counter
from core.mechanics.magic.drain import spend_hits, take_drain
from core.mechanics.magic.effects import NOBODY, apply_spell, armor_ignored
from core.mechanics.magic.surplus import surplus_hits
from core.mechanics.magic.targeting import (
    Contest,
    Target,
    check_targets,
    identify_target,
    object_threshold,
    roll_spell_resistance,
)
from core.mechanics.rolling import get_trained_magician, net_hits, net_hits_cap, roll, use_action
from core.model import spell as fx
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import MOST_COUNT, Measure, Name, Rating
from core.model.magic import Casting, LastCast, TargetResult
from core.model.monitors import boxes_left
from core.model.sheet import HUMAN_SIGNATURE
from core.model.spell import Spell
from core.play.command import Rolled
from core.play.outcomes import Budget, Spend
from core.play.play import Play
from core.play.reporting import refuse, refuse_repeats

OBJECT = Term("target", "object")


class Sorcery(Rolled, frozen=True, kw_only=True):
    """The base of the commands that cast a spell, directly or as a ritual."""

    caster: Name
    spell: Name
    id: Name | None = None
    targets: tuple[Target, ...] = ()
    overcast: Rating = 0
    spend: Spend = Spend()
    counters: tuple[Counter, ...] = ()
    threshold: Rating | None = None
    rating: Rating | None = None
    weight: Measure | None = None
    radius: bool = False
    reveal: bool = False

    def prepare(self, play: Play, c: Combatant) -> tuple[Spell, list[Combatant]]:
        """Check and log the casting, use the action, and return the spell and people targeted."""
        spell = play.spell(self.spell)
        if c.sheet.totem.category not in (None, spell.category):
            refuse("totem_forbids", who=c, what=spell.term)
        if self.overcast > c.sheet.magic:
            refuse("overcast_too_high", who=c, most=c.sheet.magic)
        if spell.dv_plus == "toxin" and self.rating is None:
            refuse("needs_toxin", spell=spell.term)
        people = check_targets(play, c, spell, self.targets, radius=self.radius)
        refuse_repeats(counter.caster for counter in self.counters)
        if spell.id not in c.sheet.spells:
            play.warn("spell_not_known", who=c, spell=spell.term)
        use_action(play, c)
        if self.reveal or c.lurks:
            reveal_combatant(play, c.id)
        self.announce(play, play.get(c.id), spell, people)
        return spell, people

    def announce(self, play: Play, c: Combatant, spell: Spell, people: list[Combatant]) -> None:
        """Log the casting, and remember it as the caster's last."""
        play.change(c.id, last_cast=LastCast(spell.id, tuple(person.id for person in people)))
        if aims := [identify_target(play, target) or OBJECT for target in self.targets]:
            play.log("casts_at", who=c, spell=spell.term, targets=aims)
        else:
            play.log("casts", who=c, spell=spell.term)

    def _spell_threshold(self, spell: Spell, target: Target, c: Combatant | None) -> int | None:
        """Return the threshold that a detection or a levitation sets, or None for other spells."""
        match spell.effect:
            case fx.Detection(of_target):
                usual = c.sheet.signature if c and of_target else HUMAN_SIGNATURE
                return next(t for t in (target.threshold, self.threshold, usual) if t is not None)
            case fx.Levitation():
                return max(1, -(-(self.weight or 0) // 200))
        return None

    def _contest(self, play: Play, spell: Spell, made: Roll, target: Target) -> Contest:
        """Roll one target's resistance, if any, and compare it with the caster's roll."""
        c = play.combatants.get(target.id or "")
        own = self._spell_threshold(spell, target, c)
        resistance = roll_spell_resistance(play, play.get(self.caster), spell, target)
        if resistance is None:
            threshold = max(1 if own is None else own, object_threshold(play, target))
            net = net_hits(play, made, threshold, self.overcast)
            return Contest(target, c, None, threshold, net, net)
        net = net_hits(play, made, resistance, self.overcast)
        past_threshold = (
            net if made.source == "outright" else made.hits + self.overcast - (own or 0)
        )
        return Contest(target, c, resistance, own or 0, net, min(net, past_threshold))

    def _roll(
        self, play: Play, spell: Spell, skill: str, people: list[Combatant], team: Sequence[Part]
    ) -> Roll:
        """Roll the caster's Intelligence + `skill`, with the `team` and mentor bonuses.

        An indirect spell also takes the modifiers for light, cover and unseen targets.
        """
        c = play.get(self.caster)
        modifiers, offers = list(team), []
        if c.sheet.mentor.category == spell.category:
            modifiers.append(part("mentor", MENTOR_BONUS))
        if "indirect" in spell.traits:  # a ranged attack
            others = [person for person in people if person.id != c.id]
            modifiers += [*light_modifiers(c), *cover_modifiers(others)]
            offers = unseen_offers(play.encounter, "target", others)
        base = rating_parts(play.encounter, c, "intelligence", skill)
        return roll(play, c, "cast", base, self.hits, self.modifier, modifiers, offers)

    def _roll_counters(self, play: Play, dv: int, reached: list[Contest]) -> list[RolledCounter]:
        """Roll each counterspell against the successes left after spending and earlier ones."""
        spent, counters = self.spend.total, []
        held = (contest.reach(spent).successes for contest in reached if contest.spare >= spent)
        strongest = max(held, default=0)
        for counter in self.counters:
            counters.append(roll_counter(play, counter, "counter", dv, strongest))
            strongest -= counters[-1].kept
        return counters

    def split(self, budget: Budget) -> Spend:
        """Return how to spend the net hits. A subclass may decide that from the budget."""
        return self.spend

    def roll_casting(
        self, play: Play, c: Combatant, skill: str, modifiers: Sequence[Part] = (), hours: int = 1
    ) -> tuple[Casting, int]:
        """Resolve a casting up to its effect, and return the casting to apply and the Drain due."""
        spell, people = self.prepare(play, c)
        id = new_casting_id(play, self.id, spell.id)
        patient = people[0] if people else None
        dv = spell_dv(play.encounter, spell, patient, self.rating or 0) + 2 * self.overcast
        if self.overcast:
            play.log("overcasts", who=c, hits=self.overcast, dv=dv)

        made = self._roll(play, spell, skill, people, modifiers)
        contests = [self._contest(play, spell, made, t) for t in self.targets or (Target(),)]
        play.stakes = Stakes(
            made.size,
            tuple([_obstacle(play, spell, contest) for contest in contests]),
            _gain(spell),
            self.overcast,
            net_hits_cap(play, made),
            dv=dv,
            drops_at=boxes_left(c, "stun"),
        )
        reached = [contest for contest in contests if contest.reached]
        counters = self._roll_counters(play, dv, reached) if self.counters else []
        countered = sum([counter.kept for counter in counters])

        # There is one roll and one Drain, but each target has resisted with its own hits. So the
        # caster can spend as many as the best of those nets, and each hit spent comes off every
        # target: one who barely failed to resist slips out of the spell. The counters come off
        # after the split, and cannot take back a hit that went to Drain. They are rolled before
        # it all the same, so that `needed` can say how many hits must stay for the spell to work.
        net = max([contest.net for contest in reached], default=0)
        needed = net - _spendable_hits(spell, reached, countered)
        nets = tuple([(contest.target.id, contest.net) for contest in reached])
        budget = Budget(made.key, net, dv, needed=needed, time=hours, unit="hours", nets=nets)
        spend = self.split(budget)
        drain, spent = spend_hits(play, c, budget, spend), spend.total
        for contest in contests:
            self._log_if_unaffected(play, spell, made, contest, spent)
        held = [contest for contest in reached if contest.spare >= spent]
        reaches = tuple([_reach_with_footing(play, spell, contest, spent) for contest in held])
        if hours == 1:  # a longer ritual can always spend its hits on time
            idle = surplus_hits(play.encounter, spell, reaches, countered, net - spent)
            play.budgets[-1] = replace(budget, idle=idle)

        toxin = self.rating if isinstance(spell.effect, fx.Antitoxin) else 0
        casting = Casting(
            id, spell.id, c.id, dv, reaches, play.encounter.step, toxin or 0, secret=play.secret
        )
        for unweaving in counters:
            casting = apply_counter(play, casting, unweaving)
        for reach in casting.reaches:
            if not reach.successes and spell.needs_successes:
                target = play.combatants.get(reach.target, NOBODY)
                play.warn("no_successes", spell=spell.term, target=target)
        return casting, drain

    def _log_if_unaffected(
        self, play: Play, spell: Spell, made: Roll, contest: Contest, spent: int
    ) -> None:
        """Log why the spell does not affect a target, if it does not."""
        target = identify_target(play, contest.target) or (
            OBJECT if contest.target.object else NOBODY
        )
        hits = made.hits + self.overcast
        if contest.resistance and contest.net < 1:
            against = contest.resistance.hits
            if contest.resistance.purpose == "dodge":
                play.log("dodges", who=target, hits=hits, against=against)
            else:
                play.log("resists", who=target, hits=hits, against=against)
        elif not contest.reached:
            play.log("under_threshold", target=target, hits=hits, threshold=contest.threshold)
        elif contest.spare < spent:
            play.log("spent_away", target=target)
            play.warn("split_loses_target", spell=spell.term, target=target)


def _gain(spell: Spell) -> Gain | None:
    """Return what a spell's net hits add to, for the odds: damage, successes or nothing."""
    if isinstance(spell.effect, fx.Damage):
        return "damage"
    return "successes" if spell.needs_successes else None


def _obstacle(play: Play, spell: Spell, contest: Contest) -> Obstacle:
    """Return what one target puts against the spell, for the odds."""
    dice = contest.resistance.size if contest.resistance else None
    gain = 0 if contest.resistance else 1
    if isinstance(spell.effect, fx.Damage):
        ignored = armor_ignored(play.encounter, spell)
        c = contest.combatant
        gain = spell.effect.damage - (damage_soaked(c, ignored, spell.harm) if c else 0)
    return Obstacle(dice, contest.threshold, gain, MOST_COUNT if _gain(spell) else 0)


def _spendable_hits(spell: Spell, reached: list[Contest], countered: int) -> int:
    """Return how many net hits can be spent without losing a target that the spell can affect."""
    # A counter ends the spell where it leaves no success, so one more than it takes must stay.
    keep = countered + (1 if countered or spell.needs_successes else 0)
    spares = [min(contest.spare, contest.reach(0).successes - keep) for contest in reached]
    # A negative spare is a target that the counters take anyway, and that holds no hit back.
    lost_anyway = max((contest.net for contest in reached), default=0)
    return min((spare for spare in spares if spare >= 0), default=lost_anyway)


def _reach_with_footing(play: Play, spell: Spell, contest: Contest, spent: int) -> TargetResult:
    """Return the spell's result on a target, with their Reaction roll against a knockdown."""
    reach, c, target = contest.reach(spent), contest.combatant, contest.target
    if c is None or not isinstance(spell.effect, fx.Knockdown):
        return reach
    base = rating_parts(play.encounter, c, "reaction")
    made = roll(play, c, "footing", base, target.hits, target.modifier)
    return replace(reach, footing=reach.successes if made.source == "outright" else made.hits)


class Cast(Sorcery, frozen=True, kw_only=True, tag="cast"):
    """Cast a spell or a cantrip. `sustain` keeps a cantrip going."""

    sustain: bool = False

    def apply(self, play: Play) -> None:
        c = get_trained_magician(play, self.caster, "spellcasting")
        if play.spell(self.spell).cantrip:
            self._cast_cantrip(play, c)
            return
        casting, drain = self.roll_casting(play, c, "spellcasting")
        apply_spell(play, casting)
        if play.spell(self.spell).category == "combat":
            end_hiding(play, c.id)
        take_drain(play, c.id, drain)

    def _cast_cantrip(self, play: Play, c: Combatant) -> None:
        """Cast a cantrip with no roll or Drain, and keep it in play if `sustain` is set.

        Refuse overcasting, spent hits and counterspells.
        """
        if self.overcast or self.spend.total or self.counters:
            refuse("only_a_cantrip", spell=play.spell(self.spell).term)
        spell, people = self.prepare(play, c)
        if self.sustain:
            id = new_casting_id(play, self.id, spell.id)
            reach = TargetResult(people[0].id if people else "", 1, 0)
            play.spells[id] = Casting(id, spell.id, c.id, 0, (reach,), play.encounter.step)
