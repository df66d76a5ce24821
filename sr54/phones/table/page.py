"""The structs of a phone's page. The JSON and the templates are given nothing else.

Every `id` of a person or a spell is a handle, and every text is in the GM's language. A `style` is
one of `sr54.words.lines`.
"""

from typing import Literal

from core.secrecy.view import Stage
from sr54.players.handout import PagePart, RollQuestion, SplitQuestion


class Tag(PagePart, frozen=True):
    text: str
    style: str = ""


class Monitor(PagePart, frozen=True):
    """A condition monitor and its marked boxes. `drain` counts those of `physical` from Drain."""

    label: str
    size: int
    physical: int = 0
    drain: int = 0
    stun: int = 0


class OrderRow(PagePart, frozen=True):
    """One person in the turn order. Only those of the players' side have monitors and tags."""

    id: str
    name: str
    state: str
    monitors: tuple[Monitor, ...] = ()
    tags: tuple[Tag, ...] = ()


class IconRow(PagePart, frozen=True):
    """An icon or a persona in the Matrix tree, nested under `depth` servers."""

    id: str
    name: str
    depth: int = 0
    tags: tuple[Tag, ...] = ()


class SeatChoice(PagePart, frozen=True):
    """A character that a phone can play, and whether one already does."""

    id: str
    name: str
    taken: bool


class Figure(PagePart, frozen=True):
    """A labeled value on a character's sheet. `why` explains it."""

    label: str
    value: str
    why: str = ""


class OwnSheet(PagePart, frozen=True):
    monitors: tuple[Monitor, ...]
    tags: tuple[Tag, ...]
    figures: tuple[Figure, ...]
    pools: tuple[Figure, ...]
    weapons: tuple[Figure, ...]
    spells: tuple[Figure, ...]
    kept: tuple[Figure, ...]  # the spells that they sustain, and their spirits
    matrix: tuple[Figure, ...] = ()  # their access and their taps


class ResultLine(PagePart, frozen=True):
    """What a step did to one person. With no `who`, the text is a whole sentence."""

    who: str
    text: str
    style: str = ""


class ResultCard(PagePart, frozen=True):
    """One step of the log: a headline, and what came of it."""

    headline: str
    outcomes: tuple[ResultLine, ...] = ()


class Section(PagePart, frozen=True):
    title: str
    lines: tuple[str, ...]


class ProposalStatus(PagePart, frozen=True):
    """A proposed move and its state, as its player sees it."""

    id: str
    text: str
    state: Literal["waiting", "opened", "applied", "declined", "lapsed"]


class Page(PagePart, frozen=True):
    """Everything that one phone is shown.

    `you` is the seat's character, who has a `sheet` while the fight shows them. `reply` is what
    became of their last proposal. With `paused`, the GM has left this fight.
    """

    version: int
    stage: Stage
    round: int
    turn: str | None
    next: str | None
    order: tuple[OrderRow, ...]
    seats: tuple[SeatChoice, ...]
    asked: tuple[RollQuestion, ...]
    proposal: ProposalStatus | None
    you: SeatChoice | None = None
    sheet: OwnSheet | None = None
    splits: tuple[SplitQuestion, ...] = ()
    reply: ProposalStatus | None = None
    moves: tuple[str, ...] = ()
    clock: str = ""
    magic: tuple[str, ...] = ()
    matrix: tuple[IconRow, ...] = ()
    results: tuple[ResultCard, ...] = ()
    summary: tuple[Section, ...] = ()
    paused: bool = False


class FormChoice(PagePart, frozen=True):
    """A weapon, a spell, an action, a person or an icon, in a move's form.

    An action has the `kinds` of icon that it takes, and an icon its own.
    """

    id: str
    label: str
    detail: str = ""
    many: bool = False  # it takes several targets
    ours: bool = False  # of the players' side, or meant for it
    options: tuple["FormChoice", ...] = ()
    switches: tuple["FormChoice", ...] = ()
    kinds: tuple[str, ...] = ()


class MoveForm(PagePart, frozen=True):
    """The form for one move. `most` is the limit of its number or text, and `usual` the default."""

    do: str
    choices: tuple[FormChoice, ...] = ()
    targets: tuple[FormChoice, ...] = ()
    most: int = 0
    usual: int = 0
    note: str = ""
