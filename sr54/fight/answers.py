"""Stores the phones' answers to rolls, for one fight.

An answer outlives the GM's form and other steps. Otherwise Esc, or any step in between, would give
a player a second throw of dice already seen.
"""

from collections import Counter, defaultdict, deque
from typing import Literal, NamedTuple

from core.commands.fight.skill_tests import SkillTest
from core.dice.rolls import Choice
from core.model.encounter import Encounter
from core.offers.actors import named_actor
from core.play.command import Command
from core.play.outcomes import Spend
from saves.timeline.history import History
from saves.timeline.log_lines import command_of, read_entry

_MAX_APPLIED_KEPT = 100

Occasion = tuple[str | None, ...]


class Moment(NamedTuple):
    """How far a fight had come."""

    step: int = 0
    round: int = 0
    turn: str | None = None

    @classmethod
    def of(cls, state: Encounter) -> "Moment":
        return cls(state.step, state.round, state.turn)


class PhoneInput(NamedTuple):
    """One thing that a phone sent: its hits, a throw by the tracker, or a use of Edge.

    "erased" marks where the GM overruled the answer and asked again.
    """

    what: Literal["hits", "roll", "dice", "reroll", "none", "erased"]
    hits: int = 0


class Answer(NamedTuple):
    """A phone's answer for a pool of so many dice. `given` is all that it sent, in order.

    With `choice.throw`, the phone has seen the tracker's dice. An answer is `held` while its
    player decides on Edge, and `final` once only the GM can change it. `spend` is its split.
    With `volunteered`, the roll is a counterspell that the phone has added to the action.
    """

    pool: int
    choice: Choice = Choice()
    given: tuple[PhoneInput, ...] = ()
    edge_is_the_gms: bool = False
    held: bool = False
    final: bool = False
    spend: Spend | None = None
    volunteered: bool = False


class SavedAnswers(NamedTuple):
    """The answers that wait, and how often each roll of each coming step was thrown."""

    waiting: tuple[tuple[Occasion, dict[str, Answer]], ...] = ()
    throws: tuple[tuple[int, str, int], ...] = ()


class _AppliedAnswer(NamedTuple):
    """An answer that a saved step applied, kept so that undo can bring it back."""

    serial: int  # of the step that used it
    occasion: Occasion
    key: str
    answer: Answer


def occasion_of(command: Command) -> Occasion:
    """Return the key under which a command's answers are stored: its type and who acts.

    A skill test goes by what is rolled instead. Another target or weapon keeps the same key.
    """
    if isinstance(command, SkillTest):
        return command.do, command.attribute, command.skill, command.second
    return command.do, named_actor(command)


class Answers:
    """The answers that wait to be applied, by occasion and then by `Roll.key`."""

    def __init__(self) -> None:
        self._waiting: dict[Occasion, dict[str, Answer]] = defaultdict(dict)
        self._applied = deque[_AppliedAnswer](maxlen=_MAX_APPLIED_KEPT)
        self._throws = Counter[tuple[int, str]]()

    def to(self, command: Command) -> dict[str, Answer]:
        """Return the answers for this command's occasion, which the caller may change."""
        return self._waiting[occasion_of(command)]

    def has_thrown(self, step: int, key: str) -> bool:
        """Return whether `new_throw` was already called for this roll of this step."""
        return self._throws[step, key] > 0

    def new_throw(self, step: int, key: str) -> str:
        """Return the id of a fresh throw for this roll, whose dice no phone has seen.

        The first throw gives the dice that the step would have rolled anyway.
        """
        earlier = self._throws[step, key]
        self._throws[step, key] += 1
        return f"{step}.{earlier}" if earlier else str(step)

    def _set_aside_applied(self, first_serial: int, history: History) -> None:
        """Set aside the answers that the steps from this serial on have applied."""
        for entry in map(read_entry, reversed(history.log)):
            command = command_of(entry)
            if not (command and entry.played) or entry.played.serial < first_serial:
                return
            answers = self.to(command)
            for key in answers.keys() & {roll.key for roll in entry.rolls}:
                used = _AppliedAnswer(
                    entry.played.serial, occasion_of(command), key, answers.pop(key)
                )
                self._applied.append(used)

    def _drop_typed_hits(self, but: Occasion | None) -> None:
        """Forget the answers of abandoned actions, except for the occasion `but`.

        Final answers stay, and so do those whose dice the tracker has shown.
        """
        for occasion, answers in self._waiting.items():
            typed = [key for key, one in answers.items() if not (one.choice.throw or one.final)]
            for key in list(answers) if occasion != but else ():
                answers[key] = answers[key]._replace(volunteered=False)
                if key in typed:
                    del answers[key]

    def follow(self, was: Moment, after: History, drafted: Occasion | None = None) -> None:
        """Update the stored answers after the steps or undos that led from `was` to `after`.

        `drafted` is the occasion of the open dice step, whose answers survive a change of turn.
        """
        now = after.state
        if any(self._waiting.values()):
            self._set_aside_applied(was.step, after)
            if was.round and not now.round:
                self._waiting.clear()
            elif (was.round, was.turn) != (now.round, now.turn):
                self._drop_typed_hits(but=drafted)
        while self._applied and self._applied[-1].serial >= now.step:  # its step is undone
            undone = self._applied.pop()
            self._waiting[undone.occasion][undone.key] = undone.answer

    def saved(self, step: int) -> SavedAnswers:
        """Return what must outlive a restart, for a fight that has come to this step."""
        waiting = tuple((occasion, dict(one)) for occasion, one in self._waiting.items() if one)
        throws = tuple((at, key, count) for (at, key), count in self._throws.items() if at >= step)
        return SavedAnswers(waiting, throws)

    def restore(self, saved: SavedAnswers) -> None:
        """Take back saved answers. Any that was given since is kept."""
        for occasion, answers in saved.waiting:
            self._waiting[occasion] = answers | self._waiting[occasion]
        self._throws |= Counter({(step, key): count for step, key, count in saved.throws})
