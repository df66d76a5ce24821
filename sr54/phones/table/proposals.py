"""The moves that wait for the GM, one for each seat, and what became of the last."""

from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from core.model.limits import Name
from saves.campaign.table_file import Seat
from sr54.phones.table.move import Move
from sr54.phones.table.move_forms import moves_of
from sr54.phones.table.moves import AnyMove, TurnMove
from sr54.phones.table.page import Proposed
from sr54.players.handout import Character, Handout, Rejected, TooLate
from sr54.words.i18n import _
from sr54.words.lines import clean

IDS_KEPT = 200  # for each seat, to know one that is sent again


class Offer(Struct, frozen=True, forbid_unknown_fields=True):
    """What a phone sends. The `id` is its own."""

    id: Name
    command: AnyMove


@dataclass(eq=False)
class Proposal:
    """`text` is the move in the player's own words."""

    id: str
    seat: Seat
    move: Move
    text: str
    kind: Literal["move"] = "move"


def _text(move: Move, character: Character) -> str:
    """Word a move, or raise `Rejected` if it names what is no longer in sight."""
    view, own = character
    move.command(view, own)
    return clean(move.words(view, own, view.who))


class Proposals:
    """`opened` is the one in the GM's open form."""

    def __init__(self) -> None:
        self.waiting: dict[Seat, Proposal] = {}
        self.replies: dict[Seat, Proposed] = {}
        self.opened: Proposal | None = None
        self._sent: dict[Seat, deque[str]] = defaultdict(lambda: deque(maxlen=IDS_KEPT))
        self._turn: str | None = None
        self._having_the_turn: set[Seat] = set()

    def propose(self, seat: Seat, character: Character | None, offer: Offer) -> None:
        """Take a move in the place of the seat's last, or raise `Rejected`."""
        if offer.id in self._sent[seat]:
            return
        if self.opened and self.opened.seat == seat:
            raise TooLate(_("The GM is already playing it."))
        if character is None or character.view.stage != "under_way":
            raise Rejected(_("Your character is in no fight that is under way."))
        move = offer.command
        if move.do not in moves_of(*character):
            raise Rejected(_("Your character cannot do that now."))
        move.check(*character)
        proposal = Proposal(offer.id, seat, move, _text(move, character))
        self._sent[seat].append(offer.id)
        self.replies.pop(seat, None)
        self.waiting.pop(seat, None)  # a new one goes to the back
        self.waiting[seat] = proposal

    def withdraw(self, seat: Seat, id: str) -> None:
        proposal = self.waiting.get(seat)
        if self.opened and (self.opened.seat, self.opened.id) == (seat, id):
            raise TooLate(_("The GM is already playing it."))
        if proposal and proposal.id == id:
            del self.waiting[seat]

    def settle(self, proposal: Proposal, state: Literal["applied", "declined", "lapsed"]) -> None:
        if self.waiting.get(proposal.seat) is proposal:
            del self.waiting[proposal.seat]
        self.replies[proposal.seat] = Proposed(proposal.id, proposal.text, state)

    def shown(self, seat: Seat) -> Proposed | None:
        proposal = self.waiting.get(seat)
        if proposal is None:
            return None
        state: Literal["opened", "waiting"] = "opened" if proposal is self.opened else "waiting"
        return Proposed(proposal.id, proposal.text, state)

    def follow(self, handout: Handout) -> None:
        """Drop what can no longer be played."""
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

    def _reword(self, proposal: Proposal, character: Character) -> None:
        try:
            proposal.text = _text(proposal.move, character)
        except Rejected:
            self.settle(proposal, "lapsed")

    def forget(self) -> None:
        """Drop all that was proposed in another fight."""
        self.waiting, self.replies, self.opened = {}, {}, None
