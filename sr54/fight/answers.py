"""What the phones have answered in one fight. An answer outlives the GM's form and other steps.

Otherwise Esc, or any step in between, would give a player a second throw of dice already seen.
"""

from collections import Counter, defaultdict, deque
from typing import Literal, NamedTuple

from core.commands.fight.skill_tests import SkillTest
from core.dice.rolls import Choice
from core.play.command import Command
from saves.timeline.history import History
from saves.timeline.log_lines import command_of, read_entry

_USED_KEPT = 100
_ACTOR_FIELDS = "attacker", "caster", "medic", "who"

Occasion = tuple[object, ...]


class Given(NamedTuple):
    """One thing that a phone sent: its hits, a throw by the tracker, or a use of Edge."""

    what: Literal["hits", "roll", "dice", "reroll", "none"]
    hits: int = 0


class Answer(NamedTuple):
    """A phone's answer for a pool of so many dice. `given` is all that it sent, in order.

    With `choice.throw`, the phone has seen the tracker's dice. An answer is `held` while its
    player decides on Edge, and `final` once only the GM can change it.
    """

    pool: int
    choice: Choice = Choice()
    given: tuple[Given, ...] = ()
    edge_is_the_gms: bool = False
    held: bool = False
    final: bool = False


class _Used(NamedTuple):
    serial: int  # of the step that used it
    occasion: Occasion
    key: str
    answer: Answer


def occasion_of(command: Command) -> Occasion:
    """Return what makes two drafts the same roll. Another target or weapon does not."""
    if isinstance(command, SkillTest):
        return SkillTest, command.attribute, command.skill, command.second
    actor = next((getattr(command, name) for name in _ACTOR_FIELDS if hasattr(command, name)), None)
    return type(command), actor


class Answers:
    """The answers that wait to be applied, by occasion and then by `Roll.key`."""

    def __init__(self) -> None:
        self._waiting: dict[Occasion, dict[str, Answer]] = defaultdict(dict)
        self._used = deque[_Used](maxlen=_USED_KEPT)
        self._throws = Counter[tuple[int, str]]()

    def to(self, command: Command) -> dict[str, Answer]:
        """Return the answers for this command's occasion, which the caller may change."""
        return self._waiting[occasion_of(command)]

    def has_thrown(self, step: int, key: str) -> bool:
        return self._throws[step, key] > 0

    def new_throw(self, step: int, key: str) -> str:
        """Name dice that no phone has seen. The first are the step's own."""
        earlier = self._throws[step, key]
        self._throws[step, key] += 1
        return f"{step}.{earlier}" if earlier else str(step)

    def _use_up(self, first_serial: int, history: History) -> None:
        """Set aside the answers that the steps from this serial on have applied."""
        for entry in map(read_entry, reversed(history.log)):
            command = command_of(entry)
            if not (command and entry.played) or entry.played.serial < first_serial:
                return
            answers = self.to(command)
            for key in answers.keys() & {roll.key for roll in entry.rolls}:
                used = _Used(entry.played.serial, occasion_of(command), key, answers.pop(key))
                self._used.append(used)

    def _drop_typed_hits(self, but: Occasion | None) -> None:
        """Forget the hits of actions that were given up. Dice that were seen still stand."""
        for occasion, answers in self._waiting.items():
            typed = [key for key, one in answers.items() if not (one.choice.throw or one.final)]
            for key in typed if occasion != but else ():
                del answers[key]

    def follow(self, before: History, after: History, drafted: Occasion | None = None) -> None:
        """Take in a change of the fight. `drafted` is the occasion of the open dice step."""
        was, now = before.state, after.state
        if any(self._waiting.values()):
            self._use_up(was.step, after)
            if was.round and not now.round:
                self._waiting.clear()
            elif (was.round, was.turn) != (now.round, now.turn):
                self._drop_typed_hits(but=drafted)
        while self._used and self._used[-1].serial >= now.step:  # its step is undone
            undone = self._used.pop()
            self._waiting[undone.occasion][undone.key] = undone.answer
