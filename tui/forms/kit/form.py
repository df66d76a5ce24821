"""The form view: its fields build a command, which is previewed live and applied by Enter."""

from collections.abc import Callable, Sequence
from typing import Any

from core.play.command import Command
from core.play.outcomes import Refusal
from saves.timeline.history import Step
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import QUIET, Line, fold_for_search, line
from tui.desk import Desk
from tui.forms.kit import preview
from tui.forms.kit.fields import Field
from tui.forms.kit.form_box import FormBox, FormContent
from tui.forms.kit.hotkey import Hotkey
from tui.forms.kit.picker import Picker
from tui.kit.editing import editing_hints
from tui.kit.panes import Dialog
from tui.kit.text import wrap
from tui.kit.view import Hint, View, key_name

Fields = Sequence[Field[Any]]


class Form(View):
    """A dialog of fields. Enter commits its `command`, or calls `rolling` if that has dice.

    `done` runs after the commit, or in its place when there is no command. `info` returns extra
    lines to show, and `check` a reason not to submit. `dial` is the field that Left and Right
    adjust while a list is open. A `long` form takes two Escapes to discard. `refill` fills the
    fields from a command, to amend a step. `commit` replaces the desk's.
    """

    modal = True

    def __init__(
        self,
        desk: Desk,
        title: str,
        fields: Fields | Callable[[], Fields],
        command: Callable[[], Command] | None = None,
        *,
        rule: str = "",
        done: Callable[[], object] | None = None,
        rolling: Callable[[], object] | None = None,
        info: Callable[[], Sequence[str]] | None = None,
        check: Callable[[], str | None] | None = None,
        hotkeys: Sequence[Hotkey] = (),
        dial: Field[Any] | None = None,
        list_rows: int = 6,
        verb: str = "",
        long: bool = False,
        refill: Callable[[Any], object] | None = None,
        commit: Callable[[Step], object] | None = None,
    ) -> None:
        self._refill, self._commit = refill, commit
        self.desk, self.title, self._fields, self.command = desk, title, fields, command
        self.rule, self.done, self.rolling, self.info, self.check = rule, done, rolling, info, check
        self.hotkeys, self.dial = hotkeys, dial
        self.verb = verb or _("apply")
        self.long, self._warned_of_discard, self._tried_to_submit = long, False, False
        self._dialing = False
        self._box = FormBox(list_rows, has_a_result=command is not None)
        shown = self.fields()
        self.focused = next((field for field in shown if field.stop), shown[0] if shown else None)
        if self.focused:
            self.focused.focus()

    @property
    def typing(self) -> bool:  # type: ignore[override]
        """Whether the focused field is a text field."""
        return bool(self.focused and self.focused.typing)

    @property
    def editing(self) -> bool:
        """Whether keys go to a text field or to a list's filter."""
        return self.typing or self._open_list() is not None

    def _all_fields(self) -> Fields:
        """Return every field, hidden or not."""
        return self._fields() if callable(self._fields) else self._fields

    def fields(self) -> list[Field[Any]]:
        """Return the fields that are visible now."""
        return [field for field in self._all_fields() if field.shown()]

    def _clear_caches(self) -> None:
        """Have every field, hidden or not, drop its cached options."""
        for field in self._all_fields():
            field.forget()

    def refill(self, command: Command) -> None:
        """Fill the fields from a command, and keep the focus on a visible field."""
        if self._refill:
            self._refill(command)
        self._clear_caches()
        shown = self.fields()
        if self.focused not in shown and shown:
            self._focus(next((field for field in shown if field.stop), shown[0]))

    def focus_first_unfilled(self) -> None:
        """Focus the first stop that is invalid, untouched or unticked, or else the last stop.

        Enter then skips the later stops that are filled.
        """
        stops = [field for field in self.fields() if field.stop]
        unfilled = [f for f in stops if f.problem() or not f.touched or f.value is False]
        if stops:
            first = unfilled[0] if unfilled else stops[-1]
            self._focus(first)
            for field in stops[stops.index(first) + 1 :]:
                field.stop = field in unfilled

    def _focus(self, field: Field[Any]) -> None:
        """Move the focus to a field, telling it and the one that loses the focus."""
        if self.focused and self.focused is not field:
            self.focused.blur()
            field.focus()
            self._dialing = False
        self.focused = field

    def _other_fields(self, step: int = 1) -> list[Field[Any]]:
        """Return the other fields in order after the focused one, or backward if `step` is -1."""
        fields = self.fields()
        at = fields.index(self.focused) if self.focused in fields else 0
        return (fields[at + 1 :] + fields[:at])[::step]

    def _next_stop(self) -> Field[Any] | None:
        """Return the next field that Enter visits, or None if Enter submits."""
        fields = self.fields()
        later = fields[fields.index(self.focused) + 1 :] if self.focused in fields else []
        return next((field for field in later if field.stop), None)

    def problem(self) -> str | None:
        """Return why the form cannot be submitted, or None if it can."""
        faults = filter(None, (field.problem() for field in self.fields()))
        return next(faults, None) or (self.check() if self.check else None)

    def _open_list(self) -> Picker | None:
        """Return the focused picker if its list is open."""
        return self.focused if isinstance(self.focused, Picker) and self.focused.open else None

    def key(self, key: str) -> None:
        """Run Escape, Enter, a hotkey, paging or the dial, or else give the key to the field.

        The focus moves if the focused field is then `finished`, or did not use a navigation key.
        Enter and Tab do not leave a list whose filter is invalid.
        """
        self._clear_caches()
        warned, self._tried_to_submit, self._warned_of_discard = (
            self._warned_of_discard,
            False,
            False,
        )
        picker, dial = self._open_list(), self._dial_for(key)
        self._dialing = dial is not None or (self._dialing and key == "enter")
        hotkey = next((hot for hot in self.hotkeys if hot.key == key and hot.when()), None)
        if key in ("enter", "tab", "shift+tab") and picker and picker.query and picker.problem():
            self._tried_to_submit = True
        elif key == "escape" and picker and not picker.stop:
            picker.cancel()
        elif key == "escape":
            self._leave(warned)
        elif key == "enter":
            self._enter()
        elif hotkey:
            hotkey.run()
        elif key in ("pageup", "pagedown") and self._box.result.overflow:
            self._box.result.turn_page(key)
        elif dial:
            dial.key(key)
        elif self.focused and not self.focused.key(key):
            self._navigate(key)
        elif self.focused and self.focused.finished:
            self.focused.finished = False
            self._navigate("tab")

    def _dial_for(self, key: str) -> Field[Any] | None:
        """Return the `dial` field if this arrow key should adjust it, or else None.

        An arrow goes to the open list's filter instead while it has text to move through.
        """
        picker = self._open_list()
        if key not in ("left", "right") or not (picker and self.dial and self.dial.shown()):
            return None
        at_end = picker.filter.at == len(picker.query)
        free = not picker.query or self._dialing or (key == "right" and at_end)
        return self.dial if free else None

    def _leave(self, warned: bool) -> None:
        """Close the form, but warn first if it is `long` and has been edited."""
        if self.long and not warned and any(field.touched for field in self.fields()):
            self._warned_of_discard = True
            self.desk.say(_("Press Esc again to throw away what you typed."))
        else:
            self.desk.pop()

    def _navigate(self, key: str) -> None:
        """Move the focus by Tab, Up or Down, or to the next label that starts with a letter."""
        others = self._other_fields(-1 if key in ("up", "shift+tab") else 1)
        if len(key) == 1 and key.isalpha():
            others = [
                field
                for field in others
                if fold_for_search(field.label).startswith(fold_for_search(key))
            ]
        elif key not in ("up", "down", "tab", "shift+tab"):
            return
        if others:
            self._focus(others[0])

    def paste(self, text: str) -> None:
        """Paste the first 5000 characters into the focused field, if there is one."""
        self._clear_caches()
        if self.focused:
            self.focused.paste(text[:5000])

    def click(self, kind: str, which: str) -> None:
        """Focus and click a field, or click a list's entry. Choosing an entry acts as Enter."""
        self._clear_caches()
        fields, picker = self.fields(), self._open_list()
        if kind == "entry" and picker and int(which) < len(picker.matches()):
            if picker.click_entry(int(which)):
                self.key("enter")
        elif kind == "field" and int(which) < len(fields):
            self._focus(fields[int(which)])
            fields[int(which)].click()

    def wheel(self, step: int) -> None:
        """Move the open list's highlight by `step`, if a list is open."""
        if picker := self._open_list():
            picker.scroll(step)

    def _enter(self) -> None:
        """Stay on an invalid field, or move to the next stop or invalid field, or else submit."""
        self._tried_to_submit = True
        if self.focused and self.focused.problem():
            return
        if stop := self._next_stop():
            self._tried_to_submit = False
            self._focus(stop)
        elif faulty := next((field for field in self.fields() if field.problem()), None):
            self._focus(faulty)
        else:
            if (picker := self._open_list()) and not picker.stop:
                picker.blur()  # the form may stay open, on a refusal or under its dice
            self.submit()

    def submit(self) -> None:
        """Commit the command or open its dice, unless the form is invalid or it is refused.

        A form with no command calls `done` instead.
        """
        if self.problem():
            return
        if self.command is None:
            if self.done:
                self.done()
            return
        step = self.desk.preview(self.command())
        if isinstance(step, Refusal):
            return
        if step.outcome.rolls and self.rolling:
            self.rolling()
        elif self._commit:
            self._commit(step)
        else:
            self.desk.commit(step, self.done)

    def hints(self) -> list[Hint]:
        """Return the hints for Enter, Escape, the hotkeys, the dial, the focused field and Tab."""
        enter = _("next") if self._next_stop() else self.verb
        hints = [(key_name("enter"), enter), (key_name("escape"), _("back"))]
        hints += [(key_name(hot.key), hot.label) for hot in self.hotkeys if hot.when()]
        if dial := self._dial_for("right"):
            hints.append(("←→" if self._dial_for("left") else "→", dial.label))
        own = self.focused.hints() if self.focused else []
        between = [("tab", _("other fields"))] if len(self.fields()) > 1 else []
        return hints + own[:1] + between + own[1:]

    def more_hints(self) -> list[Hint]:
        """Return the hints for editing text and for moving between fields, where they apply."""
        hints = editing_hints() if self.editing else []
        if len(self.fields()) > 1:
            hints.append(("shift+tab", _("previous field")))
            if self.focused and self.focused.narrow:
                hints.append(("a-z", _("jump to a field by its first letter")))
        return hints

    def _preview_lines(self, cells: int, rows: int) -> list[Line]:
        """Return the lines under the fields: a problem, the odds, or the command's result.

        A command that is not refused also sets `verb` to “roll” or “apply”.
        """
        if problem := self.problem():
            loud = preview.refusal_lines(problem, cells)
            return loud if self._tried_to_submit else wrap(line((problem, QUIET)), cells)
        lines = (
            [row for text in self.info() for row in wrap(line(text), cells)] if self.info else []
        )
        if self.command is None:
            return lines
        step = self.desk.preview(self.command())
        if isinstance(step, Refusal):
            if step.reason.kind == "nothing_changed" and not self._tried_to_submit:
                return lines
            return preview.refusal_lines(sentences.refusal_sentence(step.reason), cells) + lines
        outcome = step.outcome
        self.verb = _("roll") if outcome.rolls else _("apply")
        if outcome.rolls:
            return preview.pre_roll_lines(outcome, cells) + lines
        if step.history.redo:  # an undo: its events are those of the step that it takes back
            return preview.event_preview_lines(outcome.events, cells, rows - len(lines)) + lines
        warnings = preview.warning_lines(outcome.warnings, cells)
        return (
            preview.outcome_preview_lines(outcome, cells, rows - len(warnings + lines))
            + warnings
            + lines
        )

    def panes(self, cells: int, rows: int) -> Dialog:
        """Drop the fields' caches, and lay out the fields, any open list and the preview."""
        self._clear_caches()
        content = FormContent(
            self.title, self.fields(), self.focused, self._open_list(), self._preview_lines
        )
        return self._box.lay_out(content, cells, rows)
