"""Collects the choices about an action's dice, and previews the step that they make."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from core.commands.magic.casting import Sorcery
from core.dice.rolls import Choice, EdgeUse, Roll, count_hits, roll_key
from core.mechanics.magic.dispelling import Counter
from core.model.facts import Term
from core.model.limits import MOST_COUNT
from core.offers.magic import can_counter
from core.play.command import Command, Rolled
from core.play.outcomes import Budget, Outcome, Refusal, Spend
from core.play.splits import play_shrinking_splits, spend_for, with_spends
from saves.timeline.history import History, Step
from sr54.fight.answers import Answer, Answers, Occasion, PhoneInput, occasion_of


def _outcome_or_refusal(step: Step | Refusal) -> Outcome | Refusal:
    """Return a step's outcome, or a refusal unchanged."""
    return step if isinstance(step, Refusal) else step.outcome


def _gm_modifier(roll: Roll) -> int:
    """Return the total of the modifiers that the GM gave to a roll."""
    return sum(part.value for part in roll.pool.modifiers if part.source == Term("part", "gm"))


class Previewer(Protocol):
    """Anything that previews commands: a `LiveFight`, or the GM's desk, which may show the past."""

    @property
    def history(self) -> History: ...
    def preview(self, command: Command) -> Step | Refusal: ...


def with_edge(choice: Choice, edge: EdgeUse | None, *, burn: bool = False) -> Choice:
    """Return a choice with another use of Edge, or with none.

    The hits from before Edge move to `kept`, and move back if Edge is canceled.
    """
    if edge == choice.edge:
        return replace(choice, burn=burn)
    before_edge = choice.kept if choice.edge else choice.hits
    if edge is None:
        return replace(choice, edge=None, burn=False, hits=before_edge, kept=None)
    return replace(choice, edge=edge, burn=burn, hits=None, kept=before_edge)


def _merge_choices(own: Choice, phones: Choice) -> Choice:
    """Merge the GM's choice for a roll with a phone's. Hits that the GM typed win."""
    return replace(
        own,
        hits=phones.hits if own.hits is None else own.hits,
        kept=phones.kept,
        edge=phones.edge,
        burn=phones.burn,
        throw=phones.throw or own.throw,
        take=phones.take if phones.throw else own.take,
    )


class DiceDraft:
    """The dice of one action that is not applied yet: hits, Edge and splits of net hits.

    `choices` holds the GM's choices and `spends` the splits, by `Roll.key`. `seated` returns the
    ids of those with a phone, whose `answers` are kept outside the draft.
    """

    def __init__(
        self,
        fight: Previewer,
        command: Callable[[], Rolled],
        seated: Callable[[], Collection[str]] = tuple,
        answers: Answers | None = None,
    ) -> None:
        self.fight, self._form, self._seated = fight, command, seated
        self._answers = answers or Answers()
        self.secret = False  # the tracker then rolls for the players, and asks no phone
        self.rolled: set[str] = set()  # the players' rolls that the GM has left to the tracker
        self.split_by_phone: dict[str, Spend] = {}
        self.news = 0  # counts the phones' changes, which the GM must see before applying
        self._drafted: Rolled | None = None
        self.choices: dict[str, Choice] = {}
        self.spends: dict[str, Spend] = {}
        self.idle: dict[str, Spend] = {}  # automatic splits, of net hits with no other use
        self.occasion: Occasion | None = None  # of the command that was last resolved
        self._active_answers: dict[str, Answer] = {}
        self._step: Step | Refusal | None = None
        self._resolved_on: History | None = None

    def changed(self) -> None:
        """Clear the cached command and step, after the form or a choice has changed."""
        self._resolved_on = self._drafted = None

    def command(self) -> Rolled:
        """Return the form's command, with the phones' counterspells but no choice about its dice.

        It is cached until `changed`.
        """
        self._drafted = self._drafted or self._with_phones_counters(self._form())
        return self._drafted

    def _with_phones_counters(self, command: Rolled) -> Rolled:
        """Return a casting with the counterspells that phones have added. Leave others as is."""
        if not isinstance(command, Sorcery):
            return command
        answers, listed = self._answers.to(command), {one.caster for one in command.counters}
        added = tuple(
            Counter(c.id)
            for c in (self.fight.history.state.everyone() if answers else ())
            if (answer := answers.get(roll_key("counter", c.id))) and answer.volunteered
            if c.id not in listed and can_counter(c, command.caster)
        )
        return replace(command, counters=command.counters + added) if added else command

    def is_volunteer(self, id: str) -> bool:
        """Return whether someone's phone has added their counterspell to this casting."""
        answer = self._answers.to(self.command()).get(roll_key("counter", id))
        return bool(answer and answer.volunteered)

    def set_volunteer(self, id: str, *, counters: bool) -> None:
        """Add or take away the counterspell of someone's phone. Any dice that it has seen stay."""
        answers, key = self._answers.to(self.command()), roll_key("counter", id)
        answers[key] = answers.get(key, Answer(0))._replace(volunteered=counters)
        self.changed()

    def _preview(self, spends: dict[str, Spend]) -> Step | Refusal:
        """Preview the command with every choice and these splits, shrunk to fit the net hits."""
        drafted = self.command()
        rolls = {
            key: self._merged_choice(key)
            for key in drafted.rolls | self.choices | self._active_answers
        }
        decided = replace(drafted, rolls=rolls, secret=self.secret)
        return play_shrinking_splits(with_spends(decided, spends), self.fight.preview)[1]

    def _preview_with_answers(self) -> Step | Refusal:
        """Preview the command with the phones' answers that still match its rolls.

        Hits typed on a phone are ignored if the size of the pool has changed since.
        """
        self.occasion = occasion_of(self.command())
        answers = self._active_answers = dict(self._answers.to(self.command()))
        for key, answer in answers.items():
            if answer.spend and key not in self.spends:
                self.spends[key] = self.split_by_phone[key] = answer.spend
        step = self._preview(self.spends)
        pools = {roll.key: roll.pool.size for roll in _outcome_or_refusal(step).rolls}
        fitting = {key: answer for key, answer in answers.items() if key in pools}
        for key, answer in fitting.items():
            if answer.pool != pools[key] and not answer.choice.throw:
                void = replace(answer.choice, hits=None, kept=None)
                fitting[key] = answer._replace(choice=void, held=False, final=False)
        if fitting == answers:
            return step
        self._active_answers = fitting
        return self._preview(self.spends)

    def step(self) -> Step | Refusal:
        """Return the step that applying the draft now would make, or its refusal.

        Net hits with no other use are split automatically. The result is cached until the draft
        or the fight changes.
        """
        if self._step and self._resolved_on is self.fight.history:
            return self._step
        step = self._preview_with_answers()
        unsplit = (b for b in _outcome_or_refusal(step).budgets if b.key not in self.spends)
        self.idle = {b.key: b.clamped(Spend(b.idle)) for b in unsplit if b.idle and b.dv}
        if self.idle:
            step = self._preview(self.spends | self.idle)
        if isinstance(step, Refusal) and self._step:  # keep the rolls, so the GM can fix them
            step = replace(
                step, rolls=max(step.rolls, _outcome_or_refusal(self._step).rolls, key=len)
            )
        self._step, self._resolved_on = step, self.fight.history
        return step

    @property
    def result(self) -> Outcome | Refusal:
        return _outcome_or_refusal(self.step())

    def _gm_choice(self, key: str) -> Choice:
        """Return the GM's choice, which starts as what the form put in its command."""
        return self.choices.get(key) or self.command().rolls.get(key, Choice())

    def _merged_choice(self, key: str) -> Choice:
        """Return the GM's choice for a roll, merged with a phone's answer if there is one."""
        own, answer = self._gm_choice(key), self._active_answers.get(key)
        return _merge_choices(own, answer.choice) if answer else own

    def choice(self, roll: Roll) -> Choice:
        """Return all that is decided about a roll, by the GM or by a phone."""
        self.step()
        return self._merged_choice(roll.key)

    def answer(self, roll: Roll) -> Answer | None:
        """Return what a phone has said of a roll, even if the GM has overruled it."""
        self.step()
        return self._active_answers.get(roll.key)

    def is_answered(self, roll: Roll) -> bool:
        """Return whether this roll's hits come from a phone's answer."""
        answer = self.answer(roll)
        if answer is None or self._gm_choice(roll.key).hits is not None:
            return False
        given = answer.choice.hits is not None or bool(answer.choice.throw)
        return given and roll.source in ("typed", "rolled")

    def store_answer(self, roll: Roll, answer: Answer) -> None:
        """Store a phone's answer, and clear the GM's own hits and Edge for that roll."""
        self._answers.to(self.command())[roll.key] = answer
        self.choose(roll, hits=None, kept=None, edge=None, burn=False)

    def new_throw(self, roll: Roll) -> str:
        """Return the id of a fresh throw for this roll, whose dice no phone has seen."""
        return self._answers.new_throw(self.fight.history.state.step, roll.key)

    def spend(self, budget: Budget) -> Spend:
        """Return the current split of a budget's net hits, clamped to what it allows."""
        return budget.clamped((self.idle | self.spends).get(budget.key, Spend()))

    def split(self, budget: Budget, spend: Spend) -> None:
        """Set the GM's split of a budget's net hits. The phone is then no longer asked."""
        self.spends[budget.key] = spend
        self.split_by_phone.pop(budget.key, None)

    def store_phones_split(self, budget: Budget, spend: Spend) -> None:
        """Set a phone's split of a budget's net hits, and keep it with the phone's answer."""
        self.spends[budget.key] = self.split_by_phone[budget.key] = spend
        answers = self._answers.to(self.command())
        if budget.key in answers:
            answers[budget.key] = answers[budget.key]._replace(spend=spend)
        self.changed()

    def is_split_by_the_gm(self, budget: Budget) -> bool:
        """Return whether a budget's net hits have a split that the GM set, and not a phone."""
        return budget.key in self.spends and budget.key not in self.split_by_phone

    def choose(self, roll: Roll, **changes: Any) -> None:
        """Change the given fields of the GM's `Choice` for a roll."""
        self.choices[roll.key] = replace(self._gm_choice(roll.key), **changes)
        self.changed()

    def use_edge(self, roll: Roll, edge: EdgeUse | None, *, burn: bool = False) -> None:
        """Set or cancel a roll's use of Edge for the GM. A phone cannot undo the GM's Edge."""
        chosen, answer = with_edge(self.choice(roll), edge, burn=burn), self.answer(roll)
        if answer is None:
            self.choices[roll.key] = chosen
            self.changed()
            return
        dice = replace(answer.choice, hits=chosen.hits, kept=chosen.kept, edge=edge, burn=burn)
        answer = answer._replace(pool=roll.pool.size, choice=dice, held=False, final=False)
        self.store_answer(roll, answer._replace(edge_is_the_gms=edge is not None))

    def set_typed_hits(self, roll: Roll, hits: int) -> None:
        """Set the hits that the GM typed. They override a phone's answer, which is kept."""
        self.rolled.discard(roll.key)
        self.choose(roll, hits=hits)

    def erase_hits(self, roll: Roll) -> None:
        """Erase what the GM typed or rolled, or else the phone's answer, which is asked again."""
        answer = self.answer(roll) if self.is_answered(roll) else None
        self.rolled.discard(roll.key)
        self.choose(roll, hits=None)
        if answer:
            if self.split_by_phone.pop(roll.key, None):
                del self.spends[roll.key]
            erased = replace(answer.choice, hits=None, throw="", take=0)
            given = (*answer.given, PhoneInput("erased")) if answer.given else ()
            asked_again = answer._replace(choice=erased, given=given, held=False, final=False)
            self.store_answer(roll, asked_again._replace(spend=None))

    def let_tracker_roll(self, roll: Roll) -> None:
        """Have the tracker roll the dice that are missing. Hits kept before Edge stay."""
        self.rolled.add(roll.key)
        self.changed()
        if self._answers.has_thrown(self.fight.history.state.step, roll.key):
            self.choose(roll, throw=self.new_throw(roll))

    def reroll(self, roll: Roll) -> None:
        """Have the tracker roll this roll, with new dice if it had rolled it already."""
        take = min(self._gm_choice(roll.key).take + (roll.source == "rolled"), MOST_COUNT)
        self.let_tracker_roll(roll)
        self.choose(roll, hits=None, buy=False, take=take)

    def set_secret(self, secret: bool) -> None:
        """Set whether the action is rolled in secret."""
        self.secret = secret
        self.changed()

    def restore(self, command: Command, rolls: Sequence[Roll]) -> None:
        """Fill the draft with the choices, hits and splits of a step that was already played."""
        self.choices |= dict.fromkeys(self.command().rolls, Choice())
        if isinstance(command, Rolled):
            self.choices |= command.rolls
            self.secret = command.secret
        for roll in rolls:
            if roll.source == "typed":
                self.choose(roll, hits=roll.hits - roll.bought)
            elif roll.source == "rolled":
                self.rolled.add(roll.key)
        played = _outcome_or_refusal(self.fight.preview(command))
        self.spends |= {budget.key: spend_for(command, budget) for budget in played.budgets}
        self.changed()
        # A script may have given a target a modifier, which here belongs to that target's roll.
        wanted = {roll.key: _gm_modifier(roll) for roll in played.rolls}
        for roll in self.result.rolls:
            if lacking := wanted.get(roll.key, 0) - _gm_modifier(roll):
                self.choose(roll, modifier=self.choice(roll).modifier + lacking)

    def is_players_roll(self, roll: Roll) -> bool:
        """Return whether a player makes this roll: the sheet says so, or a phone has the seat.

        A spirit's resistance to conjuring is the GM's roll, even if it serves a player.
        """
        c = self.fight.history.state.combatants.get(roll.who.id)
        is_seated = roll.who.id in self._seated() and roll.purpose != "spirit"
        return bool(c and (c.sheet.player or is_seated))

    def is_taken_over(self, roll: Roll) -> bool:
        """Return whether the GM has typed a player's hits, or had the tracker roll for them."""
        is_open = self.awaits(roll) or self.is_answered(roll)
        is_decided = roll.key in self.rolled or roll.source in ("typed", "bought", "outright")
        return is_decided and not is_open and self.is_players_roll(roll)

    def can_reroll_a_miss(self, roll: Roll) -> bool:
        """Return whether Edge could reroll a die. An awaited roll's dice are not looked at."""
        choice, dice = self.choice(roll), min(roll.size, roll.pool.size)
        if choice.edge and choice.kept is not None:
            return choice.kept < dice
        if self.awaits(roll) or (choice.edge and not roll.faces):
            return dice > 0
        return (count_hits(roll.faces) if roll.faces else roll.hits - roll.bought) < dice

    def _has_dice_to_roll(self, roll: Roll) -> bool:
        """Return whether a roll has dice, or its player could add Edge dice from a phone."""
        if roll.size or roll.who.id not in self._seated():
            return roll.size > 0
        return self.fight.history.state.combatants[roll.who.id].edge_left > 0

    def awaits(self, roll: Roll) -> bool:
        """Return whether this roll is made with real dice, and its hits are still missing."""
        if self.secret or roll.key in self.rolled or roll.source != "rolled":
            return False
        at_the_table = self.is_players_roll(roll) or self.choice(roll).kept is not None
        return at_the_table and not self.is_answered(roll) and self._has_dice_to_roll(roll)

    def awaited(self) -> list[Roll]:
        """Return the rolls whose hits a player or the GM must still enter."""
        return [roll for roll in self.result.rolls if self.awaits(roll)]
