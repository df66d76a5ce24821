"""Opening a turn that a phone has proposed, in the GM's usual form."""

from collections.abc import Sequence

from core.commands.fight.settings import WriteNote
from core.commands.fight.turns import Delay, Next, StepIn
from core.play.command import Command
from core.play.outcomes import Refusal
from sr54.fight.staged_turn import StagedTurn
from sr54.phones.played_parts import OpenedProposal
from sr54.phones.table.proposals import Proposal
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import PLAIN, STRONG, TURN, Line, joined, line
from sr54.words.terms import name
from tui.desk import Desk, OpenTurn
from tui.forms.kit.asking import ask
from tui.forms.kit.form import Form
from tui.forms.past.reopening import open_filled_form
from tui.forms.phones.proposals import answer_request, author_of, described_parts, waiting_requests
from tui.forms.phones.sheets import open_sheet


def _turn_summary(who: str, parts: Sequence[str], main: int) -> Line:
    """Return the line that lists a whole turn, with the part in the form in bold."""
    if len(parts) == 1:
        return joined((line((f" {who} ", TURN)), line((parts[0], STRONG))))
    numbered = (
        line((f"{at + 1}.\u00a0{part}", STRONG if at == main else PLAIN))
        for at, part in enumerate(parts)
    )
    return joined((line((f" {who} ", TURN)), *numbered))


def _ask_about_refusal(desk: Desk, who: str, move: str, refusal: Refusal) -> None:
    """Open a box for a move that cannot work, for a reason that its player could not know.

    Applying it writes a note in place of the move, and plays the rest of the turn.
    """
    why = sentences.refusal_sentence(refusal.reason)
    if "id" in refusal.reason.facts:
        why = _("There is no such spell or icon.")
    note = WriteNote(
        text=_("{who}: {text}").format(
            who=who, text=_("{move}: nothing comes of it").format(move=move)
        )
    )
    ask(desk, move, [], lambda: note, "phones", info=lambda: [f"× {why}"])


def _open_main_form(desk: Desk, proposal: Proposal, main: int, command: Command) -> None:
    """Open the form of a proposal's main part, already filled in, or say why it has to wait."""
    author, words = author_of(desk, proposal), described_parts(desk, proposal)[main]
    if isinstance(command, Delay | Next) and desk.state.turn != author.id:
        desk.say(_("{who} does not have the turn yet.").format(who=name(author)))
        return
    step, settled_here = desk.preview(command), proposal.parts[main].move.LEFT_TO_THE_GM
    if isinstance(step, Refusal) and step.reason.kind not in settled_here:
        _ask_about_refusal(desk, name(author), words, step)
    elif isinstance(command, Delay | Next | StepIn):
        ask(desk, words, [], lambda: command, "initiative")
    else:
        open_filled_form(desk, command)


def open_proposal(desk: Desk, proposal: Proposal) -> None:
    """Open the form of a turn's action, or else of its first part, and stage the rest.

    Outside a fight the parts make no turn, so they are opened one at a time.
    """
    assert desk.phones and desk.fight
    gate, author = desk.phones.feed.gate_of(proposal.seat), author_of(desk, proposal)
    parts = proposal.parts if desk.today.state.round else proposal.parts[:1]
    commands = [gate.true_command(part.command) for part in parts]
    main = next((at for at, part in enumerate(parts) if part.move.PLACE == "action"), 0)
    staged = StagedTurn(desk.fight, author.id, commands[:main], commands[main + 1 :])
    opened = OpenedProposal(
        proposal, proposal.parts[main], commands[main], staged.history.state.step
    )
    summary = _turn_summary(name(author), described_parts(desk, proposal)[: len(parts)], main)
    turn = desk.last_opened_turn = OpenTurn(opened, staged, summary)
    try:
        _open_main_form(desk, proposal, main, commands[main])
    finally:
        turn.form = desk.views[-1]
        if not isinstance(turn.form, Form):
            desk.last_opened_turn = None


def accept_request(desk: Desk) -> None:
    """Accept the first waiting request: grant the seat, or open a move or a sheet."""
    asked = waiting_requests(desk)[0]
    if asked.kind == "seat":
        answer_request(desk, asked, agreed=True)
    elif asked.kind == "sheet":
        open_sheet(desk, asked)
    else:
        open_proposal(desk, asked)
