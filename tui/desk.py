"""The GM's desk: the open encounter, the stack of views, and the one way to commit."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec import to_builtins

from core.engine.play import Command, Refusal
from core.model.encounter import Combatant, Encounter, Lore
from core.model.facts import Event
from saves.campaign import folder, library
from saves.campaign.library import Library
from saves.campaign.settings import Settings
from saves.files.disk import DAMAGE, FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History, Step
from sr54.visit import Visit
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, DANGER, Line, line
from tui.kit.panes import Dialog, Frame, Shape
from tui.kit.text import wrap
from tui.kit.view import Console, Hint, View, hint_line, key_name

MOST_DROPPED_QUIETLY = 3  # undone steps that a new one may drop without asking
_NO_ENCOUNTER = History(Encounter())


def _ids(state: Encounter) -> set[tuple[str, str]]:
    groups: dict[str, Iterable[str]] = {
        "combatant": state.combatants,
        "casting": state.spells,
        "ritual": [ritual.id for ritual in state.rituals()],
        "spell": state.lore.spells,
    }
    return {(group, id) for group, ids in groups.items() for id in ids}


def _due(events: Sequence[Event]) -> list[Event]:
    """What a new turn brings that the GM must not miss."""
    if all(said.kind != "turn" for said in events):
        return []
    return [said for said in events if said.kind in ("reminder", "condition_ended", "spell_ended")]


class Typed(NamedTuple):
    """A key, or a text that was pasted."""

    text: str
    pasted: bool = False


class _Preview(NamedTuple):
    """`command` is a plain copy, since a form may go on changing a dict that it gave."""

    on: History | Visit
    lore: Lore
    command: object
    step: Step | Refusal


class Desk(Console):
    def __init__(self) -> None:
        self.file: EncounterFile | None = None
        self.views: list[View] = []
        self.library = Library()
        self.settings = Settings()
        self.notice: Line = ()
        self.cursor: str | None = None
        self.ticked: frozenset[str] = frozenset()  # rows for the next step, which unticks them
        self.unsaved = False
        self.visit: Visit | None = None
        self.folded: bool | None = None  # None folds groups only when room is short
        self.typed_ahead: deque[Typed] = deque()  # what waits for a busy view
        self._previewed: _Preview | None = None

    @property
    def busy(self) -> bool:
        return bool(self.typed_ahead) or self.views[-1].busy

    @property
    def history(self) -> History:
        """What is on screen, which during an amendment is the past."""
        return self.visit.history if self.visit else self.today

    @property
    def today(self) -> History:
        return self.file.history if self.file else _NO_ENCOUNTER

    @property
    def state(self) -> Encounter:
        return self.history.state

    @property
    def lore(self) -> Lore:
        """The GM's spells and traditions; where both have one, the encounter's counts."""
        return self.library.lore | self.state.lore

    @property
    def holder(self) -> Combatant | None:
        """Whoever has the turn."""
        return self.state.combatants.get(self.state.turn or "")

    @property
    def selected(self) -> Combatant | None:
        chosen = self.state.combatants.get(self.cursor or "") or self.holder
        return chosen or next(iter(self.state.everyone()), None)

    def first_screen(self) -> View:
        raise NotImplementedError

    def list_encounters(self) -> None:
        raise NotImplementedError

    def show_summary(self) -> None:
        raise NotImplementedError

    def action_that_makes(self, do: str) -> str:
        """Give the id of the action whose form makes this command, or nothing."""
        raise NotImplementedError

    def start_action(self, id: str) -> None:
        raise NotImplementedError

    def confirm(self, step: Step, then: Callable[[], object] | None) -> None:
        """Ask about a step that would amend the past, or drop several undone ones."""
        raise NotImplementedError

    def open(self, file: EncounterFile) -> None:
        self.close()
        self.visit, self.ticked = None, frozenset()
        self.file, self.views, self.cursor, self.unsaved = file, [self.first_screen()], None, False
        folder.note_opened(file)
        self.load_library()
        self.greet()

    def greet(self) -> None:
        """Say what an encounter that has just opened has to offer."""

    def load_library(self) -> None:
        try:
            self.library = library.load()
        except FileProblem as fault:
            self.alarm(sentences.problem(fault))

    def push(self, view: View) -> None:
        self.views.append(view)

    def pop(self) -> None:
        self.views.pop().leave()

    def back_to_screen(self) -> None:
        while len(self.views) > 1:
            self.pop()

    def come_back(self) -> None:
        """From the past, to the fight as it stands."""
        self.visit = self.cursor = None
        self.ticked = frozenset()
        self.back_to_screen()

    def log_guard(self) -> Callable[[], str | None]:
        """A check for what was picked from the log: it says so once the log has changed."""
        picked = self.today
        return lambda: (
            None if self.today is picked else _("The log has changed: pick the line again.")
        )

    def say(self, text: str, style: str = CAUTION) -> None:
        self.notice = line((text, style))

    def alarm(self, text: str) -> None:
        self.say(text, DANGER)

    def preview(self, command: Command) -> Step | Refusal:
        """The last answer is kept, since a form, its Enter and its dice all ask the same."""
        last, asked = self._previewed, to_builtins(command)
        on, lore = self.visit or self.history, self.library.lore
        if last and last.on is on and last.lore is lore and last.command == asked:
            return last.step
        step = on.preview(command, lore) if isinstance(on, Visit) else on.play(command, lore)
        self._previewed = _Preview(on, lore, asked, step)
        return step

    def foresee(self, command: Command, step: Step | Refusal) -> None:
        """Take the answer to the next `preview`, from whoever has worked it out already."""
        self._previewed = _Preview(self.today, self.library.lore, to_builtins(command), step)

    def commit(self, step: Step, then: Callable[[], object] | None = None) -> bool:
        """Save a previewed step, unless it has to be confirmed. `then` runs once it is saved."""
        drops = len(self.today.redo) > MOST_DROPPED_QUIETLY and not step.history.redo
        if self.visit or drops:
            self.confirm(step, then)
            return False
        return self.save(step, then)

    def save(self, step: Step, then: Callable[[], object] | None = None) -> bool:
        """The screen shows a step only once it is on disk."""
        assert self.file
        before = self.today.state
        try:
            self.file.commit(step.history)
        except FileProblem as fault:
            self._failed(fault, before)
            return False
        folder.note_played(self.file, before)
        self.unsaved, self.ticked = False, frozenset()
        if self.visit:
            self.come_back()
        newcomers = [c.id for c in self.state.everyone() if c.id not in before.combatants]
        if (before.turn, before.round) != (self.state.turn, self.state.round):
            self.cursor = None
        elif newcomers:
            self.cursor = newcomers[0]
        self.back_to_screen()
        if then:
            then()
        return True

    def play(self, command: Command) -> Step | None:
        """Commit a command that needs no modal, or say why not."""
        step = self.preview(command)
        if isinstance(step, Refusal):
            self.say(sentences.refusal(step.reason))
            return None
        if not self.commit(step):
            return None
        due = map(sentences.happened, _due(step.outcome.events))
        self.say(" ".join((*due, *map(sentences.warning, step.outcome.warnings))))
        return step

    def _failed(self, fault: FileProblem, before: Encounter) -> None:
        message = sentences.problem(fault)
        if fault.kind in (*DAMAGE, "newer"):
            message += " " + _("Mend it, or carry on in a copy (command palette).")
        self.alarm(message)
        self.unsaved = fault.kind != "changed"
        self._reloaded(before)

    def drop_keys(self) -> None:
        """Forget the keys typed ahead: they were meant for another screen than this one."""
        self.stale_keys = True
        self.typed_ahead.clear()

    def say_amendment_dropped(self) -> None:
        self.say(_("The save was changed from outside: this amendment and later keys are dropped."))

    def _reloaded(self, before: Encounter) -> None:
        """What was typed stays, unless it may be about someone or something that is gone."""
        self.drop_keys()
        self.ticked = self.ticked.intersection(self.state.combatants)
        if self.visit and self.visit.today is not self.today:
            self.come_back()
        elif not _ids(before) <= _ids(self.today.state):
            self.back_to_screen()

    def poll(self) -> bool:
        reloaded = self.follow_the_file()
        changed = [view for view in list(self.views) if view.poll()]
        return reloaded or bool(changed)

    def follow_the_file(self) -> bool:
        if self.file is None:
            return False
        self.file.keep_copy()
        before, was_readable = self.today.state, self.file.readable
        try:
            changed = self.file.refresh()
        except FileProblem as fault:
            self._failed(fault, before)
            return True
        if changed:
            self.unsaved = False
            if self.visit:
                self.say_amendment_dropped()
            else:
                self.say(_("The save was changed from outside, and is reloaded."))
            self._reloaded(before)
        elif self.file.readable and not was_readable:
            self.unsaved = False
            self.say(_("The save is whole again."))
            return True
        return changed

    def close(self) -> None:
        for view in self.views:
            view.leave()
        if self.file:
            self.file.keep_copy()

    def paste(self, text: str) -> None:
        self.views[-1].paste(" ".join(text.split()))

    def help_key(self) -> str:
        return "F1" if self.views[-1].typing else "?"

    def spelled(self, hints: Iterable[Hint]) -> list[Hint]:
        """Many fonts have no sign for Enter."""
        return [(key_name("enter") if keys == "⏎" else keys, label) for keys, label in hints]

    def frame(self, cells: int, rows: int) -> Frame:
        top = self.views[-1]
        screen = next(view for view in reversed(self.views) if not view.modal)
        notice = [row for row in wrap(self.notice, cells - 2)[:4] if row]
        form = None
        if top.modal:
            box = top.panes(Shape.of(cells, rows).main_cells(cells), rows - len(notice) - 2)
            assert isinstance(box, Dialog)
            form = box
        screen.covered = form.rows + len(notice) if form else 0
        last = ("", "") if top.busy else (self.help_key(), _("help"))
        hints = hint_line(self.spelled(top.hints()), last, cells)
        return Frame(screen.screen, screen.panes(cells, rows - 1), hints, notice, form)
