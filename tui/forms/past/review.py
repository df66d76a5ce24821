"""What an amendment would change, and the steps that it would leave out, before it is applied."""

from collections.abc import Callable
from functools import cache

from core.model.facts import Event
from saves.timeline.amending import Amendment, Failure
from saves.timeline.history import History, Step
from saves.timeline.log_lines import read_entry
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CURSOR, DANGER, PLAIN, QUIET, STRONG, Line, line, plain_text
from sr54.words.results import announcement_of, result_of
from tui.desk import Desk
from tui.forms.kit import preview
from tui.kit.panes import Dialog, Pane, Scroll
from tui.kit.text import clickable, clip, wrap
from tui.kit.view import Hint, View, index_after_key, key_name
from tui.parts.changes import change_lines

# The form has already shown the new step's own warnings.
_REPORTS = {"split_shrunk", "turn_missed", "turn_owed", "rolled_for_player"}
_MOST_EVENTS_TOLD = 1000  # from the later steps; about twenty pages
_EVENTS_OF_A_HEADLINE = 8  # the hundreds of targets that may follow add nothing to it
_EVENTS_OF_A_CROWD = 50  # above this, the names would not fit on the line


def _failure_reason(reason: Event) -> str:
    """Return why a step can no longer be played, as a sentence.

    The core names what is missing by its id, which the GM has never seen, so those are reworded.
    """
    missing = {
        "unknown_casting": _("Its spell is not running then."),
        "unknown_combatant": _("Someone in it is not there then."),
    }
    return missing.get(reason.kind) or sentences.refusal_sentence(reason)


def _failure_lines(failure: Failure, cells: int) -> list[Line]:
    """Return a failed step's number and headline, followed by lines that say why it fails."""
    result = announcement_of(failure.said)
    if not result.opening:
        result = result_of(failure.said[:_EVENTS_OF_A_HEADLINE])
    crowded = len(failure.said) > _EVENTS_OF_A_CROWD
    said = (
        result.headline(short=crowded)
        if result.opening
        else sentences.event_sentence(failure.said[0])
    )
    why = wrap(line((_failure_reason(failure.reason), DANGER)), cells - 5)
    return [line((f" {failure.step} ", QUIET), said), *(line(" " * 5) + row for row in why)]


class Review(View):
    """The dialog that shows what an amendment changes, and applies it on Enter.

    `base` is the history that was amended: the current one, perhaps with its undone steps redone.
    `step` is `base` with the amendment applied.
    """

    modal = True
    rule = "amending"

    def __init__(
        self,
        desk: Desk,
        title: str,
        base: History,
        made: Amendment,
        step: Step,
        then: Callable[[], object] | None = None,
    ) -> None:
        self.desk, self.title, self.base, self.made, self.then = desk, title, base, made, then
        self._step, self._log_changed, self.at = step, desk.make_log_change_check(), 0
        self.agreed: set[int] = set()
        self._scroll, self._result = Scroll(), Pane("result", (), 0, 0)
        # Worded once for each width, since no key changes them
        self._changes, self._failures = (
            cache(self._build_change_lines),
            cache(self._build_failure_lines),
        )

    def _unticked(self) -> list[int]:
        """Return the indexes of the failed steps that the GM has not yet agreed to drop."""
        return [index for index in range(len(self.made.failures)) if index not in self.agreed]

    def key(self, key: str) -> None:
        """Apply on Enter, close on Escape, tick failed steps with Space or `a`, or move or page.

        Space flips one step and goes to the first unticked one; `a` ticks them all.
        """
        count = len(self.made.failures)
        if key == "escape":
            self.desk.pop()
        elif key == "enter":
            self._apply()
        elif key in ("pageup", "pagedown") or (key in ("up", "down") and not count):
            self._result.turn_page("pageup" if key.endswith("up") else "pagedown")
        elif key == " " and count:
            self.agreed ^= {self.at}
            self.at = next(iter(self._unticked()), self.at)
        elif key == "a":
            self.agreed = set(range(count))
        elif (to := index_after_key(key, self.at, count)) is not None:
            self.at = to

    def click(self, kind: str, which: str) -> None:
        """Move to the clicked failed step, and tick or untick it."""
        if kind == "failure" and int(which) < len(self.made.failures):
            self.at = int(which)
            self.agreed ^= {self.at}

    def _apply(self) -> None:
        """Save the amendment and say so, or else say what is in the way.

        A changed log closes the review. An unticked failed step gets the cursor.
        """
        desk = self.desk
        if changed := self._log_changed():
            desk.come_back()
            desk.say(changed)
        elif waiting := self._unticked():
            self.at = waiting[0]
            desk.say(_("Tick each step to leave it out, or go back."))
        elif desk.save(self._step, self.then):
            desk.say(_("Amended. Undo takes it back whole."))

    def hints(self) -> list[Hint]:
        """Return the hints for Enter and Escape, and for ticking if any step has failed."""
        hints = [(key_name("enter"), _("apply")), (key_name("escape"), _("back"))]
        if self.made.failures:
            hints += [(key_name(" "), _("tick")), ("a", _("tick all")), ("↑↓", _("choose"))]
        return hints

    def _build_failure_lines(self, cells: int) -> list[list[Line]]:
        return [_failure_lines(failure, cells) for failure in self.made.failures]

    def _failure_with_box(self, index: int, cells: int) -> list[Line]:
        """Return one failed step's lines, with its tick-box."""
        here = index == self.at
        box = "[x]" if index in self.agreed else "[ ]", CURSOR if here else PLAIN
        said, *why = self._failures(cells)[index]
        rows = [clip(line("›" if here else " ", box, said), cells), *why]
        return [clickable(row, f"failure:{index}") for row in rows]

    def _build_change_lines(self, cells: int) -> list[Line]:
        """Return lines that describe how the present state and the later steps change."""
        made, today = self.made, self.base.state
        lines: list[Line] = []
        if made.unamended:
            lines += preview.warning_lines([Event("replay_differs")], cells)
            lines += [*change_lines(today, made.unamended, cells), ()]
            lines.append(line((_("With the amendment, today's state changes so:"), STRONG)))
        lines += change_lines(today, made.outcome.encounter, cells) or [
            line((_("Nobody's state changes."), QUIET))
        ]
        reports = (said for said in made.outcome.warnings if said.kind in _REPORTS)
        lines += preview.warning_lines(reports, cells)
        for text in self._later_steps():
            lines += wrap(line((text, QUIET)), cells, 2)
        return lines

    def _later_steps(self) -> list[str]:
        """Return a sentence for each later step that now ends differently, or stays struck."""
        texts, events = [], 0
        for step, said, says in self.made.changed:
            if events >= _MOST_EVENTS_TOLD:
                rest = _("From step {step} on, there are too many changes to list.")
                texts.append(rest.format(step=step))
                break
            events += len(says)
            if not sentences.events_read_alike(said, says):
                story = plain_text(sentences.events_line(says))
                texts.append(_("Step {step} now says: {says}").format(step=step, says=story))
        since = map(read_entry, self.base.log[self.made.step - 1 :])
        marks = (mark for entry in since for mark in entry.marks if mark.kind == "struck_after")
        still = _("Removed earlier, and not brought back: {was}")
        return texts + [
            still.format(was=plain_text(sentences.events_line(mark.was))) for mark in marks
        ]

    def panes(self, cells: int, rows: int) -> Dialog:
        """Lay out the failed steps above the changes, scrolled to the step under the cursor."""
        inner, room = max(30, cells - 4), max(3, rows - 2)
        ticks: list[Line] = []
        focus = range(0)
        for index in range(len(self.made.failures)):
            lines = self._failure_with_box(index, inner)
            if index == self.at:
                focus = range(len(ticks), len(ticks) + len(lines))
            ticks += lines
        asking = _("These steps can no longer be played. Tick each to leave it out:")
        head = wrap(line((asking, STRONG)), inner) if ticks else []
        changes, gap = self._changes(inner), [line()] if ticks else []
        failure_rows = min(len(head + ticks), max(room // 2, room - len(gap + changes)))
        self._scroll.follow(focus, failure_rows - len(head))
        failures_pane = Pane(
            "fields", ticks, cells - 2, failure_rows, head=head, scroll=self._scroll
        )
        result_rows = min(len(gap + changes), room - failure_rows)
        self._result = Pane(
            "result", changes, cells - 2, result_rows, head=gap, scroll=self._result.scroll
        )
        return Dialog(self.title, failures_pane, self._result, preview.paging_hint(self._result))
