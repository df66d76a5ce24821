"""The desk: the stack of views over the live fight, and how steps are saved and reloaded."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from core.mechanics.people.sides import is_players_side_in_doubt
from core.model.combatant import Combatant
from core.model.encounter import Encounter, Lore
from core.model.facts import Event
from core.model.telling import kinds_with_role
from core.play.command import Command
from core.play.outcomes import Refusal
from saves.campaign import folder, library
from saves.campaign.library import Library
from saves.campaign.party_file import Party
from saves.campaign.settings import Settings
from saves.files.disk import DAMAGED_FILE_KINDS, FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History, Step
from sr54.fight.answers import Answers
from sr54.fight.live_fight import HistoryChange, LiveFight, Preview
from sr54.fight.visit import Visit
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, DANGER, Line, joined, line
from tui.kit.panes import Dialog, Frame, ScreenShape
from tui.kit.text import wrap
from tui.kit.view import Console, Hint, View, hint_line, key_name

if TYPE_CHECKING:  # the tracker starts faster without them
    from sr54.fight.dice_draft import DiceDraft
    from sr54.phones.open_table import Phones
    from sr54.phones.table.proposals import Proposal

MOST_DROPPED_QUIETLY = 3  # undone steps that a new one may drop without asking
_NO_ENCOUNTER = History(Encounter())


def _referable_ids(state: Encounter) -> set[tuple[str, str]]:
    """Return a (kind, id) pair for everything in the encounter that a form can refer to."""
    groups: dict[str, Iterable[str]] = {
        "combatant": [f"{c.id} {c.person}" for c in state.combatants.values()],
        "icon": [f"{icon.id} {icon.person}" for icon in state.icons.values()],
        "casting": state.spells,
        "ritual": [ritual.id for ritual in state.rituals()],
        "spell": state.lore.spells,
    }
    return {(group, id) for group, ids in groups.items() for id in ids}


def _due_events(events: Sequence[Event]) -> list[Event]:
    """Return the events that the GM must not miss, if `events` start a new turn."""
    if all(said.kind != "turn" for said in events):
        return []
    return [said for said in events if said.kind in kinds_with_role("due")]


class TypedInput(NamedTuple):
    """A key, or a text that was pasted."""

    text: str
    pasted: bool = False


class Desk(Console):
    """The state that all views share: the fight, the selection, the view stack and the notice.

    `Tracker` implements the abstract methods, which need the screens and forms.
    """

    def __init__(self) -> None:
        self.fight: LiveFight | None = None
        self.views: list[View] = []
        self.library = Library()
        self.settings = Settings()
        self.notice: Line = ()
        self.cursor: str | None = None
        self.ticked: frozenset[str] = frozenset()  # ids of ticked rows; a step clears them
        self.unsaved = False
        self.visit: Visit | None = None
        self.folded: bool | None = None  # None folds groups only when room is short
        self.typed_ahead: deque[TypedInput] = deque()  # input queued while a view is busy
        self.phones: Phones | None = None
        self.proposed: tuple[View, Proposal] | None = None  # the last form opened on a proposal
        self.answers, self._answers_path = Answers(), Path()
        self._reloaded = False  # since the last poll

    @property
    def busy(self) -> bool:
        """Whether the top view is still working, or input typed ahead is waiting."""
        return bool(self.typed_ahead) or self.views[-1].busy

    @property
    def file(self) -> EncounterFile | None:
        """The open encounter's save, or None if no encounter is open."""
        return self.fight.file if self.fight else None

    @property
    def history(self) -> History:
        """The history on screen: a past one during an amendment, or else the current one."""
        return self.visit.history if self.visit else self.today

    @property
    def today(self) -> History:
        """The fight's current history, even during an amendment."""
        return self.fight.history if self.fight else _NO_ENCOUNTER

    @property
    def state(self) -> Encounter:
        return self.history.state

    @property
    def lore(self) -> Lore:
        """The spells and traditions of the library and the encounter, whose version wins."""
        return self.library.lore | self.state.lore

    @property
    def holder(self) -> Combatant | None:
        """The combatant who has the turn."""
        return self.state.combatants.get(self.state.turn or "")

    @property
    def selected(self) -> Combatant | None:
        """The combatant under the cursor, or else the one with the turn, or else the first."""
        chosen = self.state.combatants.get(self.cursor or "") or self.holder
        return chosen or next(iter(self.state.everyone()), None)

    def seated(self) -> Collection[str]:
        """Return the ids of the combatants who have a phone, or none during an amendment."""
        return self.phones.feed.seated() if self.phones and not self.visit else ()

    def open_proposal(self) -> "Proposal | None":
        """Return the phone's proposal whose form is open, if any."""
        return self.proposed[1] if self.proposed and self.proposed[0] in self.views else None

    def open_dice(self) -> "DiceDraft | None":
        """Return the dice draft of the topmost view that has one, if any."""
        raise NotImplementedError

    def wake(self) -> None:
        """Ask the app to repaint."""
        if self.on_wake:
            self.on_wake()

    def first_screen(self) -> View:
        """Return a new view for the bottom of the stack, when an encounter opens."""
        raise NotImplementedError

    def list_encounters(self) -> None:
        """Close the encounter, and show the list of encounters."""
        raise NotImplementedError

    def show_summary(self) -> None:
        raise NotImplementedError

    def action_that_makes(self, do: str) -> str:
        """Return the id of the action whose form makes the command tagged `do`, or ""."""
        raise NotImplementedError

    def keys_of(self, id: str) -> str:
        """Return the keys of the fight screen's action `id`, as they are displayed."""
        raise NotImplementedError

    def start_action(self, id: str) -> None:
        raise NotImplementedError

    def confirm(self, step: Step, then: Callable[[], object] | None) -> None:
        """Ask the GM to confirm a step that amends the past or drops several undone steps."""
        raise NotImplementedError

    def ask_about_party(
        self, moved_on: Party, step: Step, then: Callable[[], object] | None
    ) -> None:
        """Ask what to do before starting a fight whose party has since changed elsewhere."""
        raise NotImplementedError

    def open(self, file: EncounterFile) -> None:
        """Close the current encounter, and open `file` on the fight screen.

        It also bookmarks the file, reloads the library, and shows any opening notices.
        """
        self.close()
        self.visit, self.ticked = None, frozenset()
        self.fight = LiveFight(file, lambda: self.library.lore)
        self.fight.listeners += [self._update_answers, self._on_outside_change]
        if file.path != self._answers_path:
            self.answers, self._answers_path = Answers(), file.path
        self.views, self.cursor, self.unsaved = [self.first_screen()], None, False
        folder.note_opened(file)
        self.load_library()
        self.greet()
        if self.today.state.round and is_players_side_in_doubt(self.today.state):
            self.say_if_no_players_side()

    def greet(self) -> None:
        """Show suggestions for the encounter that has just opened."""

    def say_if_no_players_side(self) -> None:
        """Show a warning if the encounter has combatants but no players' side."""
        if self.today.state.combatants and self.today.state.players_side() is None:
            unknown = _("The players see nobody's numbers until {key} sets their side.")
            self.say(unknown.format(key=self.keys_of("players")))

    def load_library(self) -> None:
        """Reload the GM's library. If that fails, keep the old one and show the error."""
        try:
            self.library = library.load()
        except FileProblem as fault:
            self.alarm(sentences.file_problem_sentence(fault))

    def push(self, view: View) -> None:
        self.views.append(view)

    def pop(self) -> None:
        self.views.pop().leave()

    def back_to_screen(self) -> None:
        """Close every view but the bottom one."""
        while len(self.views) > 1:
            self.pop()

    def come_back(self) -> None:
        """Leave the amendment, and return to the current fight."""
        self.visit = self.cursor = None
        self.ticked = frozenset()
        self.back_to_screen()

    def make_log_change_check(self) -> Callable[[], str | None]:
        """Return a check that gives an error message if the log has changed since this call."""
        picked = self.today
        return lambda: (
            None if self.today is picked else _("The log has changed: pick the line again.")
        )

    def say(self, text: str, style: str = CAUTION) -> None:
        """Show `text` in the notice line."""
        self.notice = line((text, style))

    def alarm(self, text: str) -> None:
        """Show `text` in the notice line, as an error."""
        self.say(text, DANGER)

    def preview(self, command: Command) -> Step | Refusal:
        """Return the result of a command on the fight on screen, without saving it."""
        return self.fight.preview(command, self.visit) if self.fight else self.today.play(command)

    def cache_preview(self, command: Command, step: Step | Refusal) -> None:
        """Cache an already computed result for the next `preview` of this command."""
        if self.fight:
            self.fight.cache_preview(command, step)

    def commit(self, step: Step, then: Callable[[], object] | None = None) -> bool:
        """Save a previewed step, or ask for confirmation first. Return whether it is saved.

        `then` runs once it is saved.
        """
        drops = len(self.today.redo) > MOST_DROPPED_QUIETLY and not step.history.redo
        if self.visit or drops:
            self.confirm(step, then)
            return False
        return self.save(step, then)

    def save(self, step: Step, then: Callable[[], object] | None = None) -> bool:
        """Write the step, or ask about its party first. Return whether it is written."""
        if self.fight and isinstance(step, Preview) and (party := self.fight.outdated_party(step)):
            self.ask_about_party(party, step, then)
            return False
        return self.write(step, then)

    def write(self, step: Step, then: Callable[[], object] | None = None) -> bool:
        """Write the step, and close the open forms. If that fails, show why and return False.

        It also unticks the rows, ends any amendment, settles the open proposal, and runs `then`.
        The screen shows a step only once it is on disk. A step that is not a `Preview`, such as an
        amendment, must have been made for the current history.
        """
        assert self.fight
        before = self.today.state
        try:
            preview = step if isinstance(step, Preview) else Preview.on(self.today, step)
            self.fight.commit(preview, by=self)
        except FileProblem as fault:
            self._report_file_problem(fault)
            return False
        self.unsaved, self.ticked = False, frozenset()
        if self.phones and (proposal := self.open_proposal()):
            self.phones.table.proposals.settle(proposal, "applied")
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
        elif self.state.round and not before.round and is_players_side_in_doubt(self.state):
            self.start_action("players")
        self.show_party_warnings()
        return True

    def show_party_warnings(self) -> None:
        """Show a notice if the last steps were not copied to the party's file."""
        assert self.fight
        for said in map(sentences.warning_sentence, self.fight.party_warnings()):
            if self.fight.party.problem:
                self.alarm(said)
            else:
                self.notice = joined((self.notice, line((said, CAUTION))))

    def play(self, command: Command) -> Step | None:
        """Preview and commit a command. Return its step if saved, and show any refusal."""
        step = self.preview(command)
        if isinstance(step, Refusal):
            self.say(sentences.refusal_sentence(step.reason))
            return None
        if not self.commit(step):
            return None
        due = map(sentences.event_sentence, _due_events(step.outcome.events))
        self.say(" ".join((*due, *map(sentences.warning_sentence, step.outcome.warnings))))
        self.show_party_warnings()
        return step

    def _report_file_problem(self, fault: FileProblem) -> None:
        """Show a file error, and discard the keys typed ahead.

        The fight is marked as unsaved, unless the error is only a change from outside.
        """
        message = sentences.file_problem_sentence(fault)
        if fault.kind in (*DAMAGED_FILE_KINDS, "newer"):
            message += " " + _("Mend it, or carry on in a copy (command palette).")
        self.alarm(message)
        self.unsaved = fault.kind != "changed"
        self.drop_keys()

    def drop_keys(self) -> None:
        """Discard the keys typed ahead, which were meant for a screen that has changed."""
        self.stale_keys = True
        self.typed_ahead.clear()

    def say_amendment_dropped(self) -> None:
        self.say(_("The save was changed from outside: this amendment and later keys are dropped."))

    def _update_answers(self, change: HistoryChange) -> None:
        """Bring the phones' stored answers to rolls up to date after the history has changed."""
        draft = self.open_dice()
        self.answers.follow(change.before, self.today, draft.occasion if draft else None)

    def _on_outside_change(self, change: HistoryChange) -> None:
        """Update the screen after someone else has changed the fight.

        Open forms stay open, unless something that they may refer to is gone.
        """
        if change.by is self:
            return
        self.unsaved, self._reloaded = False, True
        self.drop_keys()
        self.ticked = self.ticked.intersection(self.state.combatants)
        if self.visit:
            self.say_amendment_dropped()
            self.come_back()
            return
        self.say(_("The save was changed from outside, and is reloaded."))
        if not _referable_ids(change.before.state) <= _referable_ids(self.state):
            self.back_to_screen()

    def poll(self) -> bool:
        """Reload the save if it has changed, and poll every view. Return whether to redraw."""
        reloaded = self.reload_if_changed()
        changed = [view for view in list(self.views) if view.poll()]
        return reloaded or bool(changed)

    def reload_if_changed(self) -> bool:
        """Update the backup, and reload the save if it has changed. Return whether to redraw.

        A file error is shown, not raised.
        """
        if self.fight is None:
            return False
        file, was_readable = self.fight.file, self.fight.file.readable
        file.update_backup()
        try:
            self.fight.follow()
        except FileProblem as fault:
            self._report_file_problem(fault)
            return True
        reloaded, self._reloaded = self._reloaded, False
        if not reloaded and file.readable and not was_readable:
            self.unsaved = False
            self.say(_("The save is whole again."))
            return True
        return reloaded

    def close(self) -> None:
        """Tell every view that it is being left, and update the save's backup."""
        for view in self.views:
            view.leave()
        if self.file:
            self.file.update_backup()

    def paste(self, text: str) -> None:
        """Pass pasted text to the top view, as one line with single spaces."""
        self.views[-1].paste(" ".join(text.split()))

    def help_key(self) -> str:
        """Return the key that opens the help: "F1" while text is being typed, or else "?"."""
        return "F1" if self.views[-1].typing else "?"

    def spelled(self, hints: Iterable[Hint]) -> list[Hint]:
        """Return the hints with "⏎" spelled out, since many fonts lack that sign."""
        return [(key_name("enter") if keys == "⏎" else keys, label) for keys, label in hints]

    def frame(self, cells: int, rows: int) -> Frame:
        """Return what to draw: the topmost screen, any dialog over it, the notice and the hints."""
        top = self.views[-1]
        screen = next(view for view in reversed(self.views) if not view.modal)
        notice = [row for row in wrap(self.notice, cells - 2)[:4] if row]
        form = None
        if top.modal:
            box = top.panes(ScreenShape.of(cells, rows).main_cells(cells), rows - len(notice) - 2)
            assert isinstance(box, Dialog)
            form = box
        screen.covered = form.rows + len(notice) if form else 0
        last = ("", "") if top.busy else (self.help_key(), _("help"))
        hints = hint_line(self.spelled(top.hints()), last, cells)
        return Frame(screen.screen, screen.panes(cells, rows - 1), hints, notice, form)
