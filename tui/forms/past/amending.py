"""Turning a step made in the past, or over undone steps, into an amendment to review."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from msgspec.structs import replace

from core.play.outcomes import Refusal
from saves.timeline.amending import Amend, Amending
from saves.timeline.history import History, Step
from saves.timeline.log_lines import command_of, read_entry, serial_of_line
from saves.timeline.rewinding import oldest_amendable
from sr54.words import sentences
from sr54.words.i18n import _, ngettext
from tui.desk import MOST_DROPPED_QUIETLY, Desk
from tui.forms.kit.asking import ask
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.forms.past.replaying import Replaying
from tui.forms.past.review import Review

Then = Callable[[], object] | None


def _title(command: Amend) -> str:
    """Return an amendment's title, which says whether it inserts, amends or strikes a step."""
    if command.insert:
        return _("Put a step before step {step}").format(step=command.step)
    text = _("Amend step {step}") if command.command else _("Remove step {step}")
    return text.format(step=command.step)


def _replay_and_review(
    desk: Desk,
    base: History,
    command: Amend,
    then: Then = None,
    *,
    dice: int | None = None,
    title: str = "",
) -> None:
    """Replay `base` with the amendment and open its review, or say why it is refused."""
    begun, title = monotonic(), title or _title(command)
    amending = Amending.start(base, command, desk.library.lore, dice=dice)
    if isinstance(amending, Refusal):
        desk.say(sentences.refusal_sentence(amending.reason))
        return

    def open_the_review() -> None:
        made = amending.finish()
        desk.push(Review(desk, title, base, made, base.amended(made), then))

    Replaying(desk, title, amending, open_the_review).open(begun)


def _renumbered(step: int, history: History, redone: History) -> int | None:
    """Return a step's number in `redone`, or None if a redone amendment strikes it."""
    wanted = serial_of_line(history.log[step - 1])
    if wanted is None:  # a line of format 1, which no amendment moves
        return step
    for at in range(len(redone.log), 0, -1):
        if serial_of_line(redone.log[at - 1]) == wanted:
            return at
    return None


def _first_undone(history: History, redone: History) -> int:
    """Return the number, in `redone`, of the first step after those of `history`."""
    for step in range(len(history.log), 0, -1):
        if kept := _renumbered(step, history, redone):
            return kept + 1
    return 1


def _ask_about_undone(desk: Desk, ways: dict[str, Callable[[], object]]) -> None:
    """Ask what to do with the undone steps, and run the chosen one of `ways`."""
    count = len(desk.today.redo)
    way = Pick(_("Undone steps"), lambda: [Option(text, text) for text in ways], stop=True)
    warning = ngettext(
        "! Redo could bring back {count} step, which is lost unless it is kept.",
        "! Redo could bring back {count} steps, which are lost unless they are kept.",
        count,
    )

    ask(
        desk,
        _("Keep what was undone?"),
        [way],
        rule="amending",
        info=lambda: [warning.format(count=count)],
        check=desk.make_log_change_check(),
        done=lambda: ways[way.value](),
        verb=_("choose"),
    )


def review(desk: Desk, command: Amend, then: Then = None, *, title: str = "") -> None:
    """Open an amendment's review, first asking about undone steps if many would be lost."""

    def review_on(base: History, step: int) -> Callable[[], None]:
        return lambda: _replay_and_review(
            desk, base, replace(command, step=step), then, title=title
        )

    if len(desk.today.redo) <= MOST_DROPPED_QUIETLY:
        review_on(desk.today, command.step)()
        return
    ways: dict[str, Callable[[], object]] = {}
    redone = desk.today.redone()
    if step := _renumbered(command.step, desk.today, redone):
        ways[_("Keep them: redo them, then amend")] = review_on(redone, step)
    ways[_("Forget them")] = review_on(desk.today, command.step)
    _ask_about_undone(desk, ways)


def confirm(desk: Desk, step: Step, then: Then) -> None:
    """Have the GM confirm a step made in the past, or one that would discard undone steps."""
    command: Any = command_of(read_entry(step.history.log[-1]))
    if desk.visit:
        review(desk, Amend(step=desk.visit.step, command=command, insert=desk.visit.insert), then)
    else:
        _confirm_over_undone(desk, command, step, then)


def _confirm_over_undone(desk: Desk, command: Any, step: Step, then: Then) -> None:
    """Ask whether a new step replaces the first undone step, precedes them, or drops them."""
    today, ways = desk.today, dict[str, Callable[[], object]]()
    redone = today.redone()
    first = _first_undone(today, redone)
    if oldest_amendable(redone) <= first <= len(redone.log):

        def keep(*, insert: bool) -> Callable[[], None]:
            # Keep the dice that the GM has just seen.
            amendment = Amend(step=first, command=command, insert=insert)
            return lambda: _replay_and_review(desk, redone, amendment, then, dice=today.state.step)

        keeping: dict[str, Callable[[], object]] = {
            _("Replace the first with this step, and redo the rest"): keep(insert=False),
            _("Redo them all, after this step"): keep(insert=True),
        }
        same_kind = type(command_of(read_entry(redone.log[first - 1]))) is type(command)
        ways = keeping if same_kind else dict(reversed(keeping.items()))
    ways[_("Forget them")] = lambda: desk.save(step, then)
    _ask_about_undone(desk, ways)
