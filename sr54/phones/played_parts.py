"""Finds the parts of waiting proposals among the steps that are played, by whatever key."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from core.model.encounter import Encounter
from core.offers.actors import actor_of
from core.play.command import Command
from saves.campaign.table_file import Seat
from saves.timeline.history import History
from saves.timeline.log_lines import command_of, read_replay_fields
from sr54.phones.table.proposals import PlayedPart, Proposal, Proposals
from sr54.phones.table.whole_turn import CheckedPart
from sr54.players.handout import StepMark
from sr54.words.i18n import _

# Two commands that differ in one of these are different moves.
_KIND_FIELDS = "name", "use", "skill", "nuyen", "count", "ratings", "spells", "knowledges"
_SUBJECT_FIELDS = (
    *_KIND_FIELDS, "target", "targets", "network", "spirit", "spell", "weapon", "price", "to",
)  # fmt: skip


class OpenedProposal(NamedTuple):
    """A proposal in the GM's form, with its `main` part and the command that filled the form."""

    proposal: Proposal
    main: CheckedPart
    command: Command
    first_serial: int  # of the step that the main part will be


def _agree(one: Command, other: Command, fields: tuple[str, ...]) -> bool:
    """Return whether two commands are of one kind, and alike in these fields."""
    return one.do == other.do and all(
        getattr(one, name, None) == getattr(other, name, None) for name in fields
    )


def _new_steps(
    first_serial: int, history: History
) -> Iterator[tuple[StepMark, Command, str | None]]:
    """Yield each step from this serial on, with its command and who it passed the turn to."""
    found = []
    for line in reversed(history.log):
        fields = read_replay_fields(line)
        command = command_of(fields)
        if not (fields and fields.played and command) or fields.played.serial < first_serial:
            break
        found.append((StepMark(fields.played.serial, command.do), command, fields.played.turn))
    yield from reversed(found)


def mark_played_parts(
    proposals: Proposals,
    seats: Mapping[str, Seat],
    before: Encounter,
    after: History,
    opened: OpenedProposal | None = None,
) -> None:
    """Take off the queue each part that the steps since `before` have played.

    A step plays a part if the same character does the same kind of thing, even at another target.
    The step of the form that is `opened` plays its main part, whatever the GM made of it.
    """
    for mark, command, passed_to in _new_steps(before.step, after):
        if opened and mark.serial == opened.first_serial:
            words = opened.main.words()
            if command.do == "note" != opened.command.do:
                words = _("{move}: nothing comes of it").format(move=words)
            elif not _agree(command, opened.command, _SUBJECT_FIELDS):
                words = _("{move} (changed by the GM)").format(move=words)
            proposals.mark_played(opened.proposal, opened.main, PlayedPart(mark, words))
        elif command.do == "note" and opened:  # it names no actor
            _mark_first_alike(proposals, opened.proposal, mark, command)
        elif (seat := seats.get(actor_of(before, command) or "")) in proposals.waiting:
            _mark_first_alike(proposals, proposals.waiting[seat], mark, command)
        before = replace(before, turn=passed_to or before.turn)


def _mark_first_alike(
    proposals: Proposals, proposal: Proposal, mark: StepMark, command: Command
) -> None:
    """Mark as played the first part of a proposal that is the same move as a command, if any."""
    part = next((one for one in proposal.parts if _agree(one.command, command, _KIND_FIELDS)), None)
    if part:
        proposals.mark_played(proposal, part, PlayedPart(mark, part.words()))
