"""Keeps the proposals and answers that wait for the GM on disk, so that they outlive a restart."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from saves.campaign import table_file
from saves.campaign.party_file import encode_save_path
from saves.campaign.table_file import Seat
from saves.files import disk
from sr54.fight.answers import Answers, Moment, SavedAnswers
from sr54.fight.live_fight import LiveFight
from sr54.phones.played_parts import mark_played_parts
from sr54.phones.table.moves.catalog import AnyMove
from sr54.phones.table.proposals import PlayedPart, Proposal
from sr54.phones.table.table import Table
from sr54.phones.table.whole_turn import checked_parts
from sr54.players.desk_feed import DeskFeed
from sr54.players.handout import Rejected


class _SavedProposal(Struct, frozen=True):
    id: str
    seat: Seat
    moves: tuple[AnyMove, ...]
    played: tuple[PlayedPart, ...]


class _Waiting(Struct, frozen=True):
    """What waited in the fight of this file and seed, at this `moment` of it."""

    fight: str
    seed: int
    moment: Moment
    proposals: tuple[_SavedProposal, ...]
    answers: SavedAnswers


def _identity(fight: LiveFight) -> tuple[str, int]:
    return encode_save_path(fight.file.path), fight.history.state.seed


class WaitingFile:
    """The file of what waits. Reading and writing it raise `FileProblem`."""

    def __init__(self, table: Table, feed: DeskFeed) -> None:
        self._table, self._feed = table, feed
        self._on_disk: _Waiting | None = None
        self._is_restored = True

    def read(self) -> None:
        """Read what waited when the tracker last ran. It comes back once its fight is open."""
        self._on_disk = table_file.load_private(table_file.waiting_path(), _Waiting)
        self._is_restored = self._on_disk is None

    def restore(self, fight: LiveFight, answers: Answers) -> None:
        """Bring back, once, what waited in this fight, less what was played since."""
        saved = self._on_disk
        if self._is_restored or not saved or (saved.fight, saved.seed) != _identity(fight):
            return
        self._is_restored, proposals = True, self._table.proposals
        answers.restore(saved.answers)
        answers.follow(saved.moment, fight.history)
        characters, seats = self._table.handout().characters, self._feed.seated()
        now, (step, round, turn) = fight.history.state, saved.moment
        has_lost_the_turn = (
            seats.get(turn or "") if (round, turn) != (now.round, now.turn) else None
        )
        for one in saved.proposals:
            proposals.sent[one.seat].append(one.id)
            if one.seat in characters and one.seat != has_lost_the_turn:
                with suppress(Rejected):
                    parts = checked_parts(characters[one.seat], one.moves)
                    proposals.queue(Proposal(one.id, one.seat, parts, list(one.played)))
        mark_played_parts(proposals, seats, replace(now, step=step, turn=turn), fight.history)

    def write(self, fight: LiveFight, answers: Answers) -> None:
        """Write what waits in this fight if it has changed, or remove the file if nothing does."""
        state, waiting = fight.history.state, self._table.proposals.waiting.values()
        proposals = tuple(_SavedProposal(p.id, p.seat, p.moves, tuple(p.played)) for p in waiting)
        now = _Waiting(*_identity(fight), Moment.of(state), proposals, answers.saved(state.step))
        if now.proposals or now.answers.waiting:
            if now != self._on_disk:
                table_file.save_private(table_file.waiting_path(), now)
                self._on_disk, self._is_restored = now, True
        elif self._on_disk and self._is_restored:
            with disk.writing(table_file.waiting_path()):
                table_file.waiting_path().unlink(missing_ok=True)
            self._on_disk = None
