"""The data that passes between the GM's desk and the phones' table. None of it is secret."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct, field

from core.model.combatant import Combatant
from core.model.limits import Hits, Name
from core.play.outcomes import Spend
from core.secrecy.view import PlayersView
from saves.campaign.table_file import Seat

RESULTS_SHOWN = 4


class PagePart(Struct, frozen=True, omit_defaults=True):
    """Base of a page's parts. A field with no default is always in the JSON."""


class RollQuestion(PagePart, frozen=True):
    """A roll that a phone is asked to make.

    Once answered it has `hits`, and `dice` if the tracker rolled. `kept` is the hits rolled at the
    table before Edge was spent, and `edge_uses` the uses of Edge that can be chosen or taken back.
    A roll that `spends` has net hits to split, which are shown once its answer is `final`. Until
    then the player can keep it `held`.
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


class SplitOption(PagePart, frozen=True):
    """One way to spend net hits, with what it leaves of the effect and what it costs."""

    drain: int
    time: int
    effect: str
    cost: str
    grave: bool = False
    chosen: bool = False


class SplitQuestion(PagePart, frozen=True):
    """A request to split `net` hits, with the options for spending them on Drain and on time."""

    id: str
    net: int
    title: str
    on_drain: tuple[SplitOption, ...]
    on_time: tuple[SplitOption, ...] = ()


class PhoneReply(Struct, frozen=True, forbid_unknown_fields=True):
    """A phone's answer: `hits` or `roll`, either with `edge`; `edge` or `final`; or a `spend`.

    With `final` false, net hits are not shown yet, so Edge can still be spent.
    """

    id: Name
    hits: Hits | None = None
    roll: bool = False
    edge: Literal["dice", "reroll", "none"] | None = None
    final: bool | None = None
    spend: Spend | None = None


class SeatedCharacter(NamedTuple):
    """A seat's character, with the view for their page: the public one, unless they are hidden."""

    view: PlayersView
    own: Combatant


class Handout(NamedTuple):
    """A snapshot of the fight that the phones show, with each seat's character.

    With `paused`, the GM has left this fight. `fight` changes when another fight comes on show.
    `went_back` says that a step was just undone.
    """

    view: PlayersView = PlayersView()
    characters: Mapping[Seat, SeatedCharacter] = {}
    paused: bool = False
    fight: int = 0
    went_back: bool = False


class OpenQuestions(NamedTuple):
    """The rolls and the splits that one seat is being asked for."""

    asked: tuple[RollQuestion, ...] = ()
    splits: tuple[SplitQuestion, ...] = ()


class Feed(Protocol):
    """The interface through which the phones' table reaches the GM's desk. It has no other."""

    def handout(self) -> Handout:
        """Return the current snapshot, which is the same object for as long as nothing changes."""

    def questions(self) -> Mapping[Seat, OpenQuestions]:
        """Return what the GM's open dice step asks of each seat."""

    def answer(self, seat: Seat, reply: PhoneReply) -> None:
        """Put an answer in the GM's dice step, or raise `Rejected` with nothing changed."""


class Rejected(Exception):
    """A phone's request was refused and changed nothing. The message is in the GM's language."""


class TooLate(Rejected):
    """A phone's request conflicts with what has happened since, such as a closed question."""
