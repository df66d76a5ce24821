"""The structs of a phone's page. The JSON and the templates are given nothing else.

Every `id` of a person or a spell is a handle, and every text is in the GM's language. A `style` is
one of `sr54.words.lines`.
"""

from typing import Literal

from core.secrecy.view import Stage
from sr54.phones.table.moves.move import Move
from sr54.players.handout import Countdown, CounterOffer, PagePart, RollQuestion, SplitQuestion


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
    machines: tuple[Figure, ...] = ()  # the Structure and the rounds of those that they work
    attributes: tuple[Figure, ...] = ()
    skills: tuple[Figure, ...] = ()  # each with its rating, its pool and the reasons
    about: tuple[Figure, ...] = ()  # metatype, qualities, knowledges, gear and their own text
    karma: int = 0
    nuyen: int = 0
    items: tuple[Figure, ...] = ()
    ledger: tuple[Figure, ...] = ()  # what was gained and spent, the latest first


class ResultLine(PagePart, frozen=True):
    """What a step did to one person. With no `who`, the text is a whole sentence."""

    who: str
    text: str
    style: str = ""


class ResultCard(PagePart, frozen=True):
    """One step of the log: a headline, and what came of it."""

    headline: str
    outcomes: tuple[ResultLine, ...] = ()
    rolls: str = ""  # the hits of the players' side


class Section(PagePart, frozen=True):
    title: str
    lines: tuple[str, ...]


ReplyState = Literal["applied", "declined", "lapsed", "withdrawn", "undone"]


SheetState = Literal["waiting", "opened", "accepted", "declined"]


class ProposalStatus(PagePart, frozen=True):
    """A proposed turn and its state, as its player sees it.

    `why` is the reason why it, or a part of it, lapsed. `parts` would propose it again.
    """

    id: str
    text: str
    state: Literal["waiting", "opened"] | ReplyState
    why: str = ""
    parts: tuple[Move, ...] = ()


class RepeatedTurn(PagePart, frozen=True):
    """The turn that repeats a character's last action, in words and as the moves to propose."""

    text: str
    parts: tuple[Move, ...]


class HeldCharacter(PagePart, frozen=True):
    """One of the characters and spirits that a phone plays."""

    id: str
    name: str
    is_spirit: bool = False


class Page(PagePart, frozen=True):
    """Everything that one phone is shown.

    `you` is the seat's character, who has a `sheet` while the encounter has them. `reply` is what
    became of their last proposal. With `paused`, the GM has left this fight. `held` lists all
    whom the phone plays, if they are several; what is `asked` is asked of any of them. `sheet_edit`
    is the state of the last change that they proposed to their sheet.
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
    held: tuple[HeldCharacter, ...] = ()
    likely: tuple[str, ...] = ()
    again: RepeatedTurn | None = None
    counters: tuple[CounterOffer, ...] = ()
    notices: tuple[str, ...] = ()
    timer: Countdown | None = None
    sheet_edit: SheetState | None = None


class TurnPreview(PagePart, frozen=True):
    """What a turn would be if it were proposed: its `parts` in words, and the pool of its roll.

    `replaces` is what waits now, if this turn would take its place.
    """

    parts: tuple[str, ...]
    pool: int | None = None
    dice: str = ""  # the pool, in words
    why: str = ""
    replaces: str = ""
