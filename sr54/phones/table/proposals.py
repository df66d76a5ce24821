"""Tracks the proposed moves that wait for the GM, one per seat, and what became of the last."""

from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from core.model.limits import Name
from saves.campaign.table_file import Seat
from sr54.phones.table.move import Move
from sr54.phones.table.move_forms import available_moves
from sr54.phones.table.moves import AnyMove, TurnMove
from sr54.phones.table.page import ProposalStatus
from sr54.players.handout import Handout, Rejected, SeatedCharacter, TooLate
from sr54.words.i18n import _
from sr54.words.lines import clean

IDS_KEPT = 200  # for each seat, to recognize a proposal that is sent again


class ProposalRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """A proposal as a phone sends it. The phone picks the `id`, so that a retry counts once."""

    id: Name
    command: AnyMove


@dataclass(eq=False)
class Proposal:
    """A checked move that waits for the GM. `text` describes it as its player sees it."""

    id: str
    seat: Seat
    move: Move
    text: str
    kind: Literal["move"] = "move"


def _describe_move(move: Move, character: SeatedCharacter) -> str:
    """Describe a move, or raise `Rejected` if it names what is no longer in sight."""
    view, own = character
    move.command(view, own)
    return clean(move.words(view, own, view.who))


class Proposals:
    """Every seat's waiting proposal and last result. `opened` is the one in the GM's form."""

    def __init__(self) -> None:
        self.waiting: dict[Seat, Proposal] = {}
        self.replies: dict[Seat, ProposalStatus] = {}
        self.opened: Proposal | None = None
        self._sent: dict[Seat, deque[str]] = defaultdict(lambda: deque(maxlen=IDS_KEPT))
        self._turn: str | None = None
        self._having_the_turn: set[Seat] = set()

    def propose(
        self, seat: Seat, character: SeatedCharacter | None, offer: ProposalRequest
    ) -> None:
        """Queue a move in place of the seat's previous one, or raise `Rejected`."""
        if offer.id in self._sent[seat]:
            return
        if self.opened and self.opened.seat == seat:
            raise TooLate(_("The GM is already playing it."))
        if character is None or character.view.stage != "under_way":
            raise Rejected(_("Your character is in no fight that is under way."))
        move = offer.command
        if move.do not in available_moves(*character):
            raise Rejected(_("Your character cannot do that now."))
        move.check(*character)
        proposal = Proposal(offer.id, seat, move, _describe_move(move, character))
        self._sent[seat].append(offer.id)
        self.replies.pop(seat, None)
        self.waiting.pop(seat, None)  # a new one goes to the back
        self.waiting[seat] = proposal

    def withdraw(self, seat: Seat, id: str) -> None:
        """Remove a seat's proposal, or raise `TooLate` if the GM has opened it."""
        proposal = self.waiting.get(seat)
        if self.opened and (self.opened.seat, self.opened.id) == (seat, id):
            raise TooLate(_("The GM is already playing it."))
        if proposal and proposal.id == id:
            del self.waiting[seat]

    def settle(self, proposal: Proposal, state: Literal["applied", "declined", "lapsed"]) -> None:
        """Take a proposal off the queue, and record what became of it for its player."""
        if self.waiting.get(proposal.seat) is proposal:
            del self.waiting[proposal.seat]
        self.replies[proposal.seat] = ProposalStatus(proposal.id, proposal.text, state)

    def shown(self, seat: Seat) -> ProposalStatus | None:
        """Return a seat's waiting proposal as its page shows it, or None."""
        proposal = self.waiting.get(seat)
        if proposal is None:
            return None
        state: Literal["opened", "waiting"] = "opened" if proposal is self.opened else "waiting"
        return ProposalStatus(proposal.id, proposal.text, state)

    def follow(self, handout: Handout) -> None:
        """Update the proposals for a new snapshot, and close those that can no longer be played."""
        had_the_turn, characters = self._having_the_turn, handout.characters
        self._having_the_turn = {s for s, (view, own) in characters.items() if view.turn == own.id}
        if handout.view.turn != self._turn:  # a refusal stays until it has been answered
            self.replies = {seat: r for seat, r in self.replies.items() if r.state != "applied"}
        self._turn = handout.view.turn
        for seat, proposal in list(self.waiting.items()):
            character, move = characters.get(seat), proposal.move
            if character is None or character.view.stage != "under_way":
                self.settle(proposal, "lapsed")
            elif isinstance(move, TurnMove) and seat in had_the_turn - self._having_the_turn:
                ended = move.do == "next" and not handout.went_back
                self.settle(proposal, "applied" if ended else "lapsed")
            elif move.do == "step_in" and not character.own.delayed:
                self.settle(proposal, "lapsed")
            else:
                self._reword(proposal, character)

    def _reword(self, proposal: Proposal, character: SeatedCharacter) -> None:
        """Refresh a proposal's text, or let it lapse if it is no longer valid."""
        try:
            proposal.text = _describe_move(proposal.move, character)
        except Rejected:
            self.settle(proposal, "lapsed")

    def forget(self) -> None:
        """Drop every proposal and result, when another fight comes on show."""
        self.waiting, self.replies, self.opened = {}, {}, None
