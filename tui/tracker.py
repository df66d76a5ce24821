"""The GM's tracker: connects the desk to its keymap, screens and help."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from saves.campaign.party_file import Party
from saves.campaign.settings import Settings
from saves.files.disk import FileProblem, as_problem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import Step
from sr54.words import sentences
from tui.actions import ACTIONS
from tui.desk import Desk
from tui.forms.campaign import greeting
from tui.forms.on_demand import amending, opening, party, party_place
from tui.keymap import Keymap, check_remapped_ids
from tui.kit.panes import Frame
from tui.kit.view import OWN_THEMES, keys_in_hint
from tui.kit.view_stack import TypedInput
from tui.screens.board import Board
from tui.screens.on_demand import encounters, help, summary

if TYPE_CHECKING:
    from sr54.fight.dice_draft import DiceDraft

_QUIT = ("ctrl+c", "ctrl+q")
# Slow to import, and needed by most forms or steps
_PRELOADED = (
    "tui.forms.kit.asking", "tui.forms.rolls.rolled_form", "tui.forms.kit.choices", "filelock",
    "tui.forms.fight.attacks", "tui.forms.magic.casting", "tui.forms.fight.suggestion",
)  # fmt: skip


class Tracker(Desk):
    """The GM's console: a desk that routes keys and clicks to its views."""

    def __init__(self, file: EncounterFile | None, settings: Settings | None = None) -> None:
        super().__init__()
        self.settings = settings = settings or Settings()
        self.ascii = settings.ascii
        self._notes = greeting.NotesWatch()
        self.keymap = Keymap(ACTIONS, settings.keys)
        if settings.keys:
            check_remapped_ids(settings.keys, self.keymap, self.list_keymap)
        if file:
            self.open(file)
        else:
            self.list_encounters()

    @cached_property
    def list_keymap(self) -> Keymap:
        return encounters.keymap(self.settings.keys)

    @property
    def theme(self) -> str:
        """The theme that a view is trying on, or else the GM's, or else the default one."""
        tried = (view.theme for view in self.views)
        return next(filter(None, tried), self.settings.theme or OWN_THEMES[0])

    @property
    def mouse(self) -> bool:
        """Whether to use the mouse: by default yes, except over SSH.

        A connection that drops would leave the local terminal reporting clicks.
        """
        over_ssh = any(map(os.environ.get, ("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")))
        return not over_ssh if self.settings.mouse is None else self.settings.mouse

    @property
    def wants_paint_callback(self) -> bool:
        return self.phones is not None

    def warm_up(self) -> None:
        """Import what the first form and the first step would otherwise wait for."""
        for module in _PRELOADED:
            import_module(module)

    def painted(self) -> None:
        """Tell the views that the GM has seen them, and send the phones their pages."""
        for view in self.views:
            view.painted()
        if self.phones:
            self.phones.publish()

    def stop(self) -> None:
        """Close the phones' table, if it is open."""
        if self.phones:
            opening.close_table(self)

    def open_dice(self) -> "DiceDraft | None":
        drafts = (view.open_dice for view in reversed(self.views))
        return None if self.visit else next(filter(None, drafts), None)

    def first_screen(self) -> Board:
        return Board(self, self.keymap)

    def list_encounters(self, select: Path | None = None) -> None:
        self.close()
        self.visit = None
        self.fight, self.views = None, [encounters.EncounterList(self, self.list_keymap, select)]

    def show_summary(self) -> None:
        fight = self.today
        party_place.go_home(self)
        summary.show_fight(self, fight)

    def action_that_makes(self, do: str) -> str:
        action = self.keymap.by_command.get(do)
        return action.id if action else ""

    def keys_of(self, id: str) -> str:
        return self.keymap.by_id[id].shown_keys()

    def start_action(self, id: str) -> None:
        self.keymap.by_id[id].start(self)

    def greet(self) -> None:
        with self._reporting_file_errors():
            if self.state.place_of:
                party_place.welcome_home(self)
            said = greeting.opening_notices(self)
            if said and not self.notice:
                self.say(" ".join(said))
            self._notes = greeting.NotesWatch()
            self._notes.report_a_change(self)

    def confirm(self, step: Step, then: Callable[[], object] | None) -> None:
        amending.confirm(self, step, then)

    def ask_about_party(
        self, moved_on: Party, step: Step, then: Callable[[], object] | None
    ) -> None:
        party.ask_before_starting(self, moved_on, step, then)

    def key(self, key: str) -> None:
        self._handle_or_queue(TypedInput(key))

    def paste(self, text: str) -> None:
        self._handle_or_queue(TypedInput(text, pasted=True))

    def _handle_or_queue(self, typed: TypedInput) -> None:
        """Handle a key or a paste, or queue it, so that fast typing acts like slow typing."""
        if self.typed_ahead or self._has_to_wait(typed):
            self.typed_ahead.append(typed)
        else:
            self._handle_input(typed)

    def _has_to_wait(self, typed: TypedInput) -> bool:
        """Return whether the top view is busy. Esc and the keys that quit never wait."""
        leaves = not typed.pasted and typed.text in ("escape", *_QUIT)
        return self.views[-1].busy and not leaves

    def _handle_input(self, typed: TypedInput) -> None:
        if typed.pasted:
            super().paste(typed.text)
        else:
            self._handle_key(typed.text)

    def poll(self) -> bool:
        """Handle one queued key, or else look for outside changes. Return whether to redraw."""
        # A poll does a slice of a replay or one key, never both.
        if self.typed_ahead and not self.done and not self._has_to_wait(self.typed_ahead[0]):
            if not self.reload_if_changed():
                self._handle_input(self.typed_ahead.popleft())
            return True
        with self._reporting_file_errors():
            has_changed = super().poll() | self._notes.report_a_change(self)
            return has_changed | bool(self.phones and opening.report_trouble(self))
        return True  # the poll has failed, and there is an alarm to show

    def _handle_key(self, key: str) -> None:
        """Clear the notice, and quit, open the help, or pass the key to the top view."""
        self.notice = ()
        top = self.views[-1]
        if key in _QUIT:
            self.done = True
        elif key in ("alt+b", "alt+f") and not top.editing:
            # These are the same bytes as Esc and then the letter, which is what they mean here.
            self._handle_key("escape")
            self._handle_key(key[-1])
        elif (key == "f1" or (key == "?" and not top.typing)) and not top.is_help:
            self.push(help.Help(self, top))
        else:
            with self._reporting_file_errors():
                top.key(key)

    def click(self, target: str) -> None:
        """Type the keys of a clicked hint, or pass any other click to the top view."""
        kind, _colon, which = target.partition(":")
        if kind == "keys":
            for key in keys_in_hint(which):
                self.key(key)
        elif not self.busy:
            self.notice = ()
            with self._reporting_file_errors():
                self.views[-1].click(kind, which)

    def frame(self, cells: int, rows: int) -> Frame:
        """Return the frame to draw. A view that hits a file error is closed, with a notice."""
        while len(self.views) > 1:
            with self._reporting_file_errors():
                return super().frame(cells, rows)
            self.pop()
        return super().frame(cells, rows)

    def wheel(self, step: int) -> None:
        self.views[-1].wheel(step)

    @contextmanager
    def _reporting_file_errors(self) -> Iterator[None]:
        """Catch a file error, show it as a notice, and discard the keys typed ahead."""
        try:
            yield
        except (FileProblem, OSError) as error:
            self.alarm(sentences.file_problem_sentence(as_problem(error)))
            self.drop_keys()
