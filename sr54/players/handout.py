"""The data that passes between the GM's desk and the phones' table. None of it is secret."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from core.dice.rolls import Roll
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Event
from core.model.limits import Hits, Name
from core.play.outcomes import Spend
from core.secrecy.view import KnownPool, PlayersView
from saves.campaign.table_file import Seat

RESULTS_SHOWN = 4


class PagePart(Struct, frozen=True, omit_defaults=True):
    """Base of a page's parts. A field with no default is always in the JSON."""


class RollQuestion(PagePart, frozen=True):
    """A roll that a phone is asked to make.

    Once answered it has `hits`, and `dice` if the tracker rolled. `kept` is the hits rolled at the
    table before Edge was spent, and `edge_uses` the uses of Edge that can be chosen or taken back.
    A roll that `spends` has net hits to split, which are shown once its answer is `final`. Until
    then the player can keep it `held`. An `optional` roll is a counterspell that can be given up.
    """

    id: str
    pool: int
    purpose: str = field(name="for")
    about: str
    why: str
    most: int
    hits: int | None = None
    dice: tuple[int, ...] = ()
    edge_dice: tuple[int, ...] = ()
    edge: str = ""
    edge_left: int = 0
    edge_rating: int = 0
    edge_uses: tuple[str, ...] = ()
    prompt: str = ""
    kept: int | None = None
    rolled: bool = False
    spends: bool = False
    held: bool = False
    final: bool = False
    optional: bool = False
    who: str = ""


class CounterOffer(PagePart, frozen=True):
    """An offer to counter the spell that is being cast. The GM does not wait for an answer."""

    id: str
    pool: int
    about: str
    why: str
    note: str


class Countdown(PagePart, frozen=True):
    """A player's turn of so many `seconds`, which `ends` so many milliseconds after 1970."""

    seconds: int
    ends: int


class SplitOption(PagePart, frozen=True):
    """One way to spend net hits, with what it leaves of the effect and what it costs."""

    drain: int
    time: int
    effect: str
    cost: str
    grave: bool = False
    chosen: bool = False
    warnings: tuple[str, ...] = ()


class SplitQuestion(PagePart, frozen=True):
    """A request to split `net` hits, with the options for spending them on Drain and on time."""

    id: str
    net: int
    title: str
    on_drain: tuple[SplitOption, ...]
    on_time: tuple[SplitOption, ...] = ()


class PhoneReply(Struct, frozen=True, forbid_unknown_fields=True):
    """A phone's answer: `hits` or `roll`, either with `edge`; `edge` or `final`; or a `spend`.

    With `final` false, net hits are not shown yet, so Edge can still be spent. `counter` takes up
    an offer to counter a spell, or gives it up.
    """

    id: Name
    hits: Hits | None = None
    roll: bool = False
    edge: Literal["dice", "reroll", "none"] | None = None
    final: bool | None = None
    spend: Spend | None = None
    counter: bool | None = None


class SeatedCharacter(NamedTuple):
    """A seat's character, with the view for their page: the public one, unless they are hidden.

    Only `own` has their money, their items and their text. `skills` has the pool of each skill.
    """

    view: PlayersView
    own: Combatant
    skills: Mapping[str, KnownPool] = {}

    @property
    def known(self) -> Encounter:
        """The fight as this player knows it."""
        known = self.view.known
        return replace(known, combatants=known.combatants | {self.own.id: self.own})

    @property
    def is_fighting(self) -> bool:
        return self.view.stage == "under_way"


class StepMark(Struct, frozen=True, array_like=True):
    """Names a step of the log by its serial and its command. It never goes to a phone."""

    serial: int
    do: str


class Handout(NamedTuple):
    """A snapshot of the fight that the phones show, with each seat's character.

    With `paused`, the GM has left this fight. `fight` changes when another fight comes on show.
    `went_back` says that a step was just undone. A character's spirit has a seat of its own, with
    the secret of its master's. In the party's place, `last_fight` is the one that it is back from.
    """

    view: PlayersView = PlayersView()
    characters: Mapping[Seat, SeatedCharacter] = {}
    paused: bool = False
    fight: int = 0
    went_back: bool = False
    last_fight: PlayersView | None = None


class OpenQuestions(NamedTuple):
    """What the GM's dice step has for one seat. `notices` tell of rolls that the GM took over."""

    asked: tuple[RollQuestion, ...] = ()
    splits: tuple[SplitQuestion, ...] = ()
    counters: tuple[CounterOffer, ...] = ()
    notices: tuple[str, ...] = ()


class Feed(Protocol):
    """The interface through which the phones' table reaches the GM's desk. It has no other."""

    def handout(self) -> Handout:
        """Return the current snapshot, which is the same object for as long as nothing changes."""

    def questions(self) -> Mapping[Seat, OpenQuestions]:
        """Return what the GM's open dice step asks of each seat."""

    def answer(self, seat: Seat, reply: PhoneReply) -> None:
        """Put an answer in the GM's dice step, or raise `Rejected` with nothing changed."""

    def true_pool(self, seat: Seat, guess: Roll) -> KnownPool:
        """Return the true pool of a seat's roll that was tried on the fight as they know it."""

    def told(self, seat: Seat, step: StepMark) -> tuple[Event, ...] | None:
        """Return what a seat is told of a step, or None if that step was undone or struck."""

    def countdown(self, seat: Seat | None) -> Countdown | None:
        """Return the timer of the turn that a reader sees, if that turn is timed."""


class Rejected(Exception):
    """A phone's request was refused and changed nothing. The message is in the GM's language."""


class TooLate(Rejected):
    """A phone's request conflicts with what has happened since, such as a closed question."""
