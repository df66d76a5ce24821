"""What has been decided about an action's dice, and the step that this would make."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec.structs import replace

from core.engine.play import Budget, Command, Outcome, Refusal, Rolled, Spend
from core.engine.splits import shrunk_to_fit, spend_for, with_spends
from core.magic.casting import Sorcery
from core.magic.defense import defense_dice
from core.model.encounter import Combatant
from core.model.facts import Term
from core.rolls.dice import Choice, Roll
from saves.timeline.history import History, Step
from sr54.words.i18n import _


def _result(step: Step | Refusal) -> Outcome | Refusal:
    return step if isinstance(step, Refusal) else step.outcome


def _by_the_gm(roll: Roll) -> int:
    return sum(part.value for part in roll.pool.modifiers if part.source == Term("part", "gm"))


class Previewing(Protocol):
    """A `LiveFight`, or the GM's desk, which may be showing the past."""

    @property
    def history(self) -> History: ...
    def preview(self, command: Command) -> Step | Refusal: ...


class Answer(NamedTuple):
    """What a phone's answer holds for: a pool, and the step whose dice it saw, if it saw any.

    `earlier` is the hits of an answer that it replaced. `given` has the last hits of the answers
    before it, by whether they were with Edge.
    """

    pool: int
    step: int | None
    earlier: int | None = None
    given: Mapping[bool, int] = {}


class DiceDraft:
    """`choices` and `spends` are by `Roll.key`. `seated` gives the ids of those with a phone."""

    def __init__(
        self,
        fight: Previewing,
        command: Callable[[], Rolled],
        seated: Callable[[], Collection[str]] = tuple,
    ) -> None:
        self.fight, self._form, self._seated = fight, command, seated
        self.secret = False  # the tracker then rolls for the players, and asks no phone
        self.rolled: set[str] = set()  # the players' rolls that are left to the tracker
        self.answers: dict[str, Answer] = {}
        self.split_by_phone: dict[str, Spend] = {}
        self.edge_seen: set[str] = set()  # the rolls whose Edge dice a phone was shown
        self.news = 0  # counts what phones have changed, which the GM must see before applying
        self._drafted: Rolled | None = None
        self.choices: dict[str, Choice] = {}
        self.spends: dict[str, Spend] = {}
        self.idle: dict[str, Spend] = {}  # the splits made for the GM, of hits with no other use
        self.before_edge: dict[str, int] = {}  # hits that were typed before Edge was spent
        self._step: Step | Refusal | None = None
        self._resolved_on: History | None = None

    def changed(self) -> None:
        self._resolved_on = self._drafted = None

    def command(self) -> Rolled:
        """As the form makes it. Every row asks for it."""
        self._drafted = self._drafted or self._form()
        return self._drafted

    def _resolved(self, spends: dict[str, Spend]) -> Step | Refusal:
        drafted = self.command()
        decided = replace(drafted, rolls=drafted.rolls | self.choices, secret=self.secret)
        return shrunk_to_fit(with_spends(decided, spends), self.fight.preview)[1]

    def _is_outdated(self, roll: Roll) -> bool:
        answer, step = self.answers.get(roll.key), self.fight.history.state.step
        return answer is not None and (
            answer.pool != roll.pool.size or answer.step not in (None, step)
        )

    def step(self) -> Step | Refusal:
        if self._step and self._resolved_on is self.fight.history:
            return self._step
        step = self._resolved(self.spends)
        while outdated := next(filter(self._is_outdated, _result(step).rolls), None):
            self.before_edge.pop(outdated.key, None)
            self.take_hits(outdated, None)
            step = self._resolved(self.spends)
        unsplit = (b for b in _result(step).budgets if b.key not in self.spends)
        self.idle = {b.key: b.clamped(Spend(b.idle)) for b in unsplit if b.idle and b.dv}
        if self.idle:
            step = self._resolved(self.spends | self.idle)
        if isinstance(step, Refusal) and self._step:  # keep every row in view, to mend the draft
            step = replace(step, rolls=max(step.rolls, _result(self._step).rolls, key=len))
        self._step, self._resolved_on = step, self.fight.history
        return step

    @property
    def result(self) -> Outcome | Refusal:
        return _result(self.step())

    def choice(self, roll: Roll) -> Choice:
        """Until the GM decides, it is what the form put in its command."""
        return self.choices.get(roll.key) or self.command().rolls.get(roll.key, Choice())

    def spend(self, budget: Budget) -> Spend:
        return budget.clamped((self.idle | self.spends).get(budget.key, Spend()))

    def split(self, budget: Budget, spend: Spend) -> None:
        """Take the GM's own split, after which the phone is no longer asked."""
        self.spends[budget.key] = spend
        self.split_by_phone.pop(budget.key, None)

    def is_split_by_the_gm(self, budget: Budget) -> bool:
        return budget.key in self.spends and budget.key not in self.split_by_phone

    def choose(self, roll: Roll, **changes: Any) -> None:
        old = self.choice(roll)
        if changes.get("edge", old.edge) != old.edge:
            self.edge_seen.discard(roll.key)
        if changes.get("edge") and not old.edge and old.hits is not None:
            self.before_edge[roll.key] = old.hits
        elif "take" in changes:
            self.before_edge.pop(roll.key, None)
        elif changes.get("edge", "kept") is None and roll.key in self.before_edge:
            changes["hits"] = self.before_edge.pop(roll.key)
        self.choices[roll.key] = new = replace(old, **changes)
        if new.hits != old.hits or new.take != old.take:
            self.answers.pop(roll.key, None)
        self.changed()

    def take_hits(self, roll: Roll, hits: int | None) -> None:
        """Take the hits rolled at the table, over any answer. With None, wait for them again."""
        self.rolled.discard(roll.key)
        self.answers.pop(roll.key, None)
        self.choose(roll, hits=hits)

    def leave_to_the_tracker(self, roll: Roll) -> None:
        """Have the tracker roll a player's dice."""
        self.take_hits(roll, None)
        self.before_edge.pop(roll.key, None)
        self.rolled.add(roll.key)

    def decisions(self) -> object:
        """Give a copy of all that has been decided, to tell whether it changes."""
        return dict(self.choices), dict(self.spends), set(self.rolled), self.secret

    def keep_secret(self, secret: bool) -> None:
        self.secret = secret
        self.changed()

    def restore(self, command: Command, rolls: Sequence[Roll]) -> None:
        """Take over what was decided for a step, wherever its command had it."""
        self.choices |= dict.fromkeys(self.command().rolls, Choice())
        if isinstance(command, Rolled):
            self.choices |= command.rolls
            self.secret = command.secret
        for roll in rolls:
            if roll.source == "typed":
                self.choose(roll, hits=roll.hits - roll.bought)
            elif roll.source == "rolled":
                self.rolled.add(roll.key)
        played = _result(self.fight.preview(command))
        self.spends |= {budget.key: spend_for(command, budget) for budget in played.budgets}
        self.changed()
        # A script may have given a target a modifier, which here belongs to that target's roll.
        wanted = {roll.key: _by_the_gm(roll) for roll in played.rolls}
        for roll in self.result.rolls:
            if lacking := wanted.get(roll.key, 0) - _by_the_gm(roll):
                self.choose(roll, modifier=self.choice(roll).modifier + lacking)

    def is_players(self, roll: Roll) -> bool:
        c = self.fight.history.state.combatants.get(roll.who.id)
        return bool(c and (c.sheet.player or c.id in self._seated()))

    def is_their_own(self, roll: Roll) -> bool:
        """Whether a player's dice are still theirs to roll, and not the tracker's."""
        return not self.secret and roll.key not in self.rolled

    def awaits(self, roll: Roll) -> bool:
        """Whether its dice are rolled at the table, and their hits have yet to be typed."""
        if not self.is_their_own(roll):
            return False
        at_the_table = self.is_players(roll) or roll.key in self.before_edge
        return at_the_table and roll.source == "rolled" and roll.size > 0

    def awaited(self) -> list[Roll]:
        return [roll for roll in self.result.rolls if self.awaits(roll)]

    def missing_defenses(self) -> list[tuple[Roll, str]]:
        """The rolls against a spell in which a protected target has no defense dice, and why.

        The sentence has `{who}` left in it, since it often holds for several targets.
        """
        if not isinstance(self.command(), Sorcery):
            return []
        protectors = [c for c in self.fight.history.state.combatants.values() if c.defense]
        against = (roll for roll in self.result.rolls if roll.purpose in ("resist", "dodge"))
        return [(roll, why) for roll in against if (why := self._missing_defense(roll, protectors))]

    def _missing_defense(self, roll: Roll, protectors: list[Combatant]) -> str:
        encounter, id = self.fight.history.state, roll.who.id
        shares = [(c, c.defense[id]) for c in protectors if id in c.defense]
        if roll.purpose == "dodge" and not encounter.house.defense_joins_dodge:
            target = encounter.combatants[id]
            ready = defense_dice(encounter, target) if shares else target.sheet.adept_defense
            return _("No defense dice for {who}: an Indirect spell is dodged.") if ready else ""
        drawn = any(part.source.id == "defense" for part in roll.pool.base)
        if drawn or not shares or roll.source == "helpless":
            return ""
        if all(id in protector.out_of_sight for protector, _share in shares):
            return _("No defense dice for {who}: out of the protector's sight.")
        if any(share.left for _protector, share in shares):
            return _("No defense dice for {who}: held back.")
        return _("No defense dice for {who}: used up until the protector's turn.")
