"""From a step made in the past, or over undone ones, to the review of its amendment."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from msgspec.structs import replace

from core.corrections import Edit
from core.encounter import Combatant
from core.play import Refusal
from core.replay import rebased
from core.roster import Add
from core.sheet import Sheet
from saves.amending import Amend, Amending
from saves.history import History, Step, read_entry
from saves.log_lines import command_of, may_hold, serial
from saves.rewinding import oldest_in_reach, rewind
from tui.desk import MOST_DROPPED_QUIETLY, Desk
from tui.i18n import _, ngettext
from tui.modals.form import ask
from tui.modals.pickers import Option, Pick
from tui.modals.replaying import Replaying
from tui.modals.review import Review
from tui.words import sentences

__all__ = ["confirm", "from_the_start", "review"]

Then = Callable[[], object] | None
_ARRIVALS = ("joined", "brought", "spirit_arrived")


def _title(command: Amend) -> str:
    if command.insert:
        return _("Put a step before step {step}").format(step=command.step)
    text = _("Amend step {step}") if command.command else _("Strike step {step}")
    return text.format(step=command.step)


def _show(
    desk: Desk,
    base: History,
    command: Amend,
    then: Then = None,
    *,
    dice: int | None = None,
    title: str = "",
) -> None:
    begun = monotonic()
    amending = Amending.begin(base, command, desk.library.lore, dice=dice)
    if isinstance(amending, Refusal):
        desk.say(sentences.refusal(amending.reason))
        return
    title = title or _title(command)
    wait = Replaying(desk, title, amending, lambda made: Review(desk, title, base, made, then))
    wait.open(begun)


def _renumbered(step: int, history: History, redone: History) -> int | None:
    """A step's number once amendments are redone. None if one of them strikes it."""
    wanted = serial(history.log[step - 1])
    if wanted is None:  # a line of format 1, which no amendment moves
        return step
    steps = range(len(redone.log), 0, -1)
    return next((at for at in steps if serial(redone.log[at - 1]) == wanted), None)


def _first_undone(history: History, redone: History) -> int:
    """Where the steps that are in `history` end in `redone`."""
    kept = (_renumbered(step, history, redone) for step in range(len(history.log), 0, -1))
    return next(filter(None, kept), 0) + 1


def _ask_about_undone(desk: Desk, ways: dict[str, Callable[[], object]]) -> None:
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
        check=desk.log_guard(),
        done=lambda: ways[way.value](),
        verb=_("choose"),
    )


def review(desk: Desk, command: Amend, then: Then = None, *, title: str = "") -> None:
    def on(base: History, step: int) -> Callable[[], None]:
        return lambda: _show(desk, base, replace(command, step=step), then, title=title)

    if len(desk.today.redo) <= MOST_DROPPED_QUIETLY:
        on(desk.today, command.step)()
        return
    ways: dict[str, Callable[[], object]] = {}
    redone = desk.today.redone()
    if step := _renumbered(command.step, desk.today, redone):
        ways[_("Keep them: redo them, then amend")] = on(redone, step)
    ways[_("Drop them")] = on(desk.today, command.step)
    _ask_about_undone(desk, ways)


def confirm(desk: Desk, step: Step, then: Then) -> None:
    command: Any = command_of(read_entry(step.history.log[-1]))
    if desk.visit:
        review(desk, Amend(step=desk.visit.step, command=command, insert=desk.visit.insert), then)
        return
    today, ways = desk.today, dict[str, Callable[[], object]]()
    redone = today.redone()
    first = _first_undone(today, redone)
    if oldest_in_reach(redone) <= first <= len(redone.log):

        def keep(*, insert: bool) -> Callable[[], None]:
            # With the dice that the GM has just seen
            amendment = Amend(step=first, command=command, insert=insert)
            return lambda: _show(desk, redone, amendment, then, dice=today.state.step)

        keeping: dict[str, Callable[[], object]] = {
            _("Keep the others: this replaces the first of them"): keep(insert=False),
            _("Keep them all: this goes before them"): keep(insert=True),
        }
        same_kind = type(command_of(read_entry(redone.log[first - 1]))) is type(command)
        ways = keeping if same_kind else dict(reversed(keeping.items()))
    ways[_("Drop them")] = lambda: desk.save(step, then)
    _ask_about_undone(desk, ways)


def _joining_step(history: History, id: str, oldest: int) -> int:
    """The last step from `oldest` on at which they came in, or else the one before `oldest`."""
    for step in range(len(history.log), oldest - 1, -1):
        line = history.log[step - 1]
        if not may_hold(line, *_ARRIVALS):
            continue
        for said in read_entry(line).events:
            if said.kind in _ARRIVALS and any(who.id == id for who in said.people()):
                return step
    return oldest - 1


def from_the_start(history: History, c: Combatant, sheet: Sheet) -> Amend | None:
    """The amendment that gives them these corrections from when they joined.

    None if nothing was played since, or none of it can be amended.
    """
    oldest = oldest_in_reach(history)
    step = _joining_step(history, c.id, oldest)
    joining = command_of(read_entry(history.log[step - 1])) if step >= oldest else None
    if isinstance(joining, Add) and joining.count == 1:
        corrected = rebased(sheet, c.sheet, joining.sheet)
        return Amend(step=step, command=replace(joining, sheet=corrected))
    # That step holds no sheet of theirs alone, so the correction comes right after it.
    past = rewind(history, step + 1)
    if isinstance(past, Refusal) or c.id not in past.state.combatants:
        return None
    corrected = rebased(sheet, c.sheet, past.state.combatants[c.id].sheet)
    return Amend(step=step + 1, command=Edit(target=c.id, sheet=corrected), insert=True)
