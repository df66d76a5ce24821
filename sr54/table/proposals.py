"""The moves that wait for the GM, one for each seat, and what became of the last."""

from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from core.model.limits import Name
from sr54.table.move import Move
from sr54.table.move_forms import moves_of
from sr54.table.moves import AnyMove, TurnMove
from sr54.table.outlook import Outlook
from sr54.table.page import Proposed, Rejected, TooLate
from sr54.words.i18n import _
from sr54.words.lines import clean

IDS_KEPT = 200  # for each seat, to know one that is sent again


class Offer(Struct, frozen=True, forbid_unknown_fields=True):
    """What a phone sends. The `id` is its own."""

    id: Name
    command: AnyMove


@dataclass(eq=False)
class Proposal:
    """`seat` is the seat's secret, and `who` its character's id. `text` is for the player."""

    id: str
    seat: str
    who: str
    move: Move
    text: str = ""
    for_the_gm: str = ""

    def reword(self, outlook: Outlook) -> None:
        c = outlook.characters[self.who]
        self.text = clean(self.move.words(outlook, c))
        self.for_the_gm = clean(self.move.words(outlook.for_the_gm(), c))


class Proposals:
    """`waiting` and `replies` are by seat. `opened` is the one in the GM's open form."""

    def __init__(self) -> None:
        self.waiting: dict[str, Proposal] = {}
        self.replies: dict[str, Proposed] = {}
        self.opened: Proposal | None = None
        self._sent: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=IDS_KEPT))
        self._turn: str | None = None
        self._step = 0

    def propose(self, outlook: Outlook, seat: str, who: str | None, offer: Offer) -> None:
        """Take a move in the place of the seat's last, or raise `Rejected`."""
        if offer.id in self._sent[seat]:
            return
        if self.opened and self.opened.seat == seat:
            raise TooLate(_("The GM is already playing it."))
        if who is None or outlook.stage != "under_way":
            raise Rejected(_("Your character is in no fight that is under way."))
        c, move = outlook.characters[who], offer.command
        if move.do not in moves_of(outlook, c):
            raise Rejected(_("Your character cannot do that now."))
        move.check(outlook, c)
        proposal = Proposal(offer.id, seat, who, move)
        proposal.reword(outlook)
        self._sent[seat].append(offer.id)
        self.replies.pop(seat, None)
        self.waiting.pop(seat, None)  # a new one goes to the back
        self.waiting[seat] = proposal

    def withdraw(self, seat: str, id: str) -> None:
        proposal = self.waiting.get(seat)
        if self.opened and (self.opened.seat, self.opened.id) == (seat, id):
            raise TooLate(_("The GM is already playing it."))
        if proposal and proposal.id == id:
            del self.waiting[seat]

    def settle(self, proposal: Proposal, state: Literal["applied", "declined", "lapsed"]) -> None:
        if self.waiting.get(proposal.seat) is proposal:
            del self.waiting[proposal.seat]
        self.replies[proposal.seat] = Proposed(proposal.id, proposal.text, state)

    def shown(self, seat: str) -> Proposed | None:
        proposal = self.waiting.get(seat)
        if proposal is None:
            return None
        return Proposed(
            proposal.id, proposal.text, "opened" if proposal is self.opened else "waiting"
        )

    def follow(self, outlook: Outlook, seats: Mapping[str, str]) -> None:
        """Drop what can no longer be played. `seats` gives each seated character's seat.

        It goes by what the players see, or a proposal's fate would tell of a hidden turn.
        """
        had_the_turn, self._turn = self._turn, outlook.view.turn
        undone, self._step = outlook.state.step < self._step, outlook.state.step
        if self._turn != had_the_turn:  # a refusal stays until it has been answered
            self.replies = {seat: r for seat, r in self.replies.items() if r.state != "applied"}
        for proposal in list(self.waiting.values()):
            if outlook.stage != "under_way" or seats.get(proposal.who) != proposal.seat:
                self.settle(proposal, "lapsed")
            elif isinstance(proposal.move, TurnMove) and self._turn != had_the_turn == proposal.who:
                ended = proposal.move.do == "next" and not undone
                self.settle(proposal, "applied" if ended else "lapsed")
            elif proposal.move.do == "step_in" and not outlook.characters[proposal.who].delayed:
                self.settle(proposal, "lapsed")
            else:
                self._reword(outlook, proposal)

    def _reword(self, outlook: Outlook, proposal: Proposal) -> None:
        c = outlook.characters[proposal.who]
        try:
            proposal.move.command(outlook, c)
            proposal.reword(outlook)
        except Rejected:
            self.settle(proposal, "lapsed")

    def forget(self) -> None:
        """Drop all that was proposed in another fight."""
        self.waiting, self.replies, self.opened = {}, {}, None
