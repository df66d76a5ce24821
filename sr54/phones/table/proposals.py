"""Tracks the turns that wait for the GM, one for each character, and what became of the last."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from core.model.limits import Name
from saves.campaign.table_file import Seat
from sr54.phones.table.moves.catalog import AnyMove
from sr54.phones.table.moves.move import Move
from sr54.phones.table.page import ProposalStatus, ReplyState
from sr54.phones.table.whole_turn import MOST_PARTS, CheckedPart, arranged, checked_parts
from sr54.players.handout import Feed, Handout, Rejected, SeatedCharacter, StepMark, TooLate
from sr54.words.i18n import _
from sr54.words.results import result_of

IDS_KEPT = 200  # for each seat, to recognize a proposal that is sent again
BETWEEN_PARTS = " · "


class TurnRequest(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A turn as a phone sends it: a `command`, and `then` any further parts."""

    command: AnyMove
    then: Annotated[tuple[AnyMove, ...], Meta(max_length=MOST_PARTS)] = ()


class ProposalRequest(TurnRequest, frozen=True, kw_only=True):
    """A turn that is proposed. The phone picks the `id`, so that a retry counts once."""

    id: Name


class PlayedPart(NamedTuple):
    """A part of a proposal that has become a `step`. `words` serve if the log tells none."""

    step: StepMark
    words: str


@dataclass(eq=False)
class Proposal:
    """A checked turn. `parts` wait for the GM, and those that are `played` have left them."""

    id: str
    seat: Seat
    parts: list[CheckedPart]
    played: list[PlayedPart] = field(default_factory=list)
    kind: Literal["move"] = "move"

    def __post_init__(self) -> None:
        self.whole = self.moves  # as it was proposed
        self.whole_text = self.text

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(part.move for part in self.parts)

    @property
    def text(self) -> str:
        """What still waits, as its player sees it."""
        return BETWEEN_PARTS.join(part.words() for part in self.parts)

    def has(self, place: str) -> bool:
        """Return whether a part that waits has this place in the turn."""
        return any(place == move.PLACE for move in self.moves)


class _Reply(NamedTuple):
    """How a proposal left the queue, and `why` if it lapsed."""

    proposal: Proposal
    state: ReplyState
    why: str = ""


def joined_turn(waiting: Proposal | None, new: Iterable[Move]) -> tuple[Move, ...]:
    """Return the turn that new moves make, or raise `Rejected`.

    They replace what waits, unless they only add to it: the end of the turn joins anything that
    lacks one, and free parts join an action.
    """
    moves = arranged(new)
    if waiting is None or any(move.PLACE == "action" or move.do == "delay" for move in moves):
        return moves
    only_ends = all(move.PLACE == "end" for move in moves) and not waiting.has("end")
    if not (only_ends or waiting.has("action")):
        return moves
    return arranged((*waiting.moves, *(move for move in moves if move not in waiting.moves)))


def joined_errands(waiting: Proposal | None, new: Iterable[Move]) -> tuple[Move, ...]:
    """Return what waits outside a fight once new moves join it. A new action replaces the last."""
    moves = arranged(new)
    has_an_action = any(move.PLACE == "action" for move in moves)
    earlier = waiting.moves if waiting else ()
    return arranged((*(m for m in earlier if not (has_an_action and m.PLACE == "action")), *moves))


class Proposals:
    """Every seat's waiting proposal and last result. `opened` is the one in the GM's form."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self.waiting: dict[Seat, Proposal] = {}
        self.opened: Proposal | None = None
        self.sent: dict[Seat, deque[str]] = defaultdict(lambda: deque(maxlen=IDS_KEPT))
        self.changes = 0  # counts them, so that the phones can be told
        self._replies: dict[Seat, _Reply] = {}
        self._having_the_turn: set[Seat] = set()
        self._just_settled: set[Seat] = set()  # since the last snapshot

    def _check_not_opened(self, seat: Seat) -> None:
        if self.opened and self.opened.seat == seat:
            raise TooLate(_("The GM is already playing it."))

    def tried(self, seat: Seat, me: SeatedCharacter | None, turn: TurnRequest) -> list[CheckedPart]:
        """Return the parts that would wait if this turn were proposed, or raise `Rejected`."""
        self._check_not_opened(seat)
        if me is None:
            raise Rejected(_("Your character is not in this encounter."))
        join = joined_turn if me.is_fighting else joined_errands
        return checked_parts(me, join(self.waiting.get(seat), (turn.command, *turn.then)))

    def propose(self, seat: Seat, me: SeatedCharacter | None, offer: ProposalRequest) -> None:
        """Queue a turn in place of the seat's previous one, or raise `Rejected`."""
        if offer.id not in self.sent[seat]:
            self.queue(Proposal(offer.id, seat, self.tried(seat, me, offer)))
            self.sent[seat].append(offer.id)

    def queue(self, proposal: Proposal) -> None:
        """Put a checked proposal at the back of the queue."""
        self._replies.pop(proposal.seat, None)
        self.waiting.pop(proposal.seat, None)
        self.waiting[proposal.seat] = proposal
        self.changes += 1

    def withdraw(self, seat: Seat, id: str) -> None:
        """Remove a seat's proposal, or raise `TooLate` if the GM has opened or played it."""
        proposal, reply = self.waiting.get(seat), self._replies.get(seat)
        if proposal and proposal.id == id:
            self._check_not_opened(seat)
            self.settle(proposal, "withdrawn")
        elif reply and (reply.proposal.id, reply.state) == (id, "applied"):
            raise TooLate(_("The GM has already played it."))

    def settle(self, proposal: Proposal, state: ReplyState, why: str = "") -> None:
        """Take a proposal off the queue, and record what became of it for its player."""
        if self.waiting.get(proposal.seat) is proposal:
            del self.waiting[proposal.seat]
        self._replies[proposal.seat] = _Reply(proposal, state, why)
        self._just_settled.add(proposal.seat)
        self.changes += 1

    def mark_played(self, proposal: Proposal, part: CheckedPart, played: PlayedPart) -> None:
        """Record that a part has become a step. With the last one, the proposal is settled.

        Whatever still waits when its own end of the turn is played has lost that turn, and lapses.
        """
        proposal.parts = [other for other in proposal.parts if other is not part]
        proposal.played.append(played)
        self.changes += 1
        if not proposal.parts:
            self.settle(proposal, "applied")
        elif part.move.do == "next":
            self.settle(proposal, "lapsed", _("Your turn is over."))

    def shown(self, seat: Seat) -> ProposalStatus | None:
        """Return a seat's waiting proposal as its page shows it, or None."""
        proposal = self.waiting.get(seat)
        if proposal is None:
            return None
        state: Literal["opened", "waiting"] = "opened" if proposal is self.opened else "waiting"
        return ProposalStatus(proposal.id, proposal.text, state)

    def _played_texts(self, proposal: Proposal) -> list[str]:
        """Describe the parts that were played and not undone, as the GM really played them."""
        texts = []
        for step, words in proposal.played:
            events = self._feed.told(proposal.seat, step)
            if events is not None:
                is_told = events and step.do != "next"  # what follows a turn is not its doing
                texts.append(result_of(events).headline().removesuffix(".") if is_told else words)
        return texts

    def reply(self, seat: Seat) -> ProposalStatus | None:
        """Return what became of a seat's last proposal, as it stands now, or None."""
        if seat not in self._replies:
            return None
        proposal, state, why = self._replies[seat]
        played = self._played_texts(proposal)
        if played:
            left_out = (
                _("Not played: {parts}.").format(parts=proposal.text) if proposal.parts else ""
            )
            why = " ".join(filter(None, (left_out, why)))
            return ProposalStatus(proposal.id, BETWEEN_PARTS.join(played), "applied", why)
        state = "undone" if proposal.played else state
        again = () if state == "lapsed" else proposal.whole
        return ProposalStatus(proposal.id, proposal.whole_text, state, why, again)

    def follow(self, handout: Handout) -> None:
        """Update the proposals for a new snapshot, and close those that can no longer be played."""
        had_the_turn, characters = self._having_the_turn, handout.characters
        self._having_the_turn = {s for s, me in characters.items() if me.view.turn == me.own.id}
        starting = self._having_the_turn - had_the_turn - self._just_settled
        self._just_settled = set()
        for seat in () if handout.went_back else starting:
            if seat in self._replies and self._replies[seat].state in ("applied", "withdrawn"):
                del self._replies[seat]  # a refusal stays until it has been answered
        for seat, proposal in list(self.waiting.items()):
            me = characters.get(seat)
            if me is None:
                if not all(move.outlasts_the_scene for move in proposal.moves):
                    self.settle(proposal, "lapsed")
            elif proposal.has("end") and seat in had_the_turn - self._having_the_turn:
                self.settle(proposal, "lapsed", _("Your turn is over."))
            else:
                self._check_again(proposal, me)

    def _check_again(self, proposal: Proposal, me: SeatedCharacter) -> None:
        """Bring a proposal up to date with the fight, or let it lapse if it is no longer valid."""
        try:
            proposal.parts = checked_parts(me, proposal.moves)
        except Rejected as refusal:
            self.settle(proposal, "lapsed", str(refusal))

    def forget(self) -> None:
        """Drop every result, and let what waits lapse if it needs the scene that has just gone."""
        self._replies, self.opened = {}, None
        for proposal in list(self.waiting.values()):
            proposal.played.clear()
            if lasting := [part for part in proposal.parts if part.move.outlasts_the_scene]:
                proposal.parts = lasting
            else:
                self.settle(proposal, "lapsed", _("The GM has moved on to another scene."))
