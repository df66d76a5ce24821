"""The desk: the stack of views over the live fight, and how steps are saved and reloaded."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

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
from sr54.fight.answers import Answers, Moment
from sr54.fight.live_fight import HistoryChange, LiveFight, OtherMoment, Preview
from sr54.fight.turn_timer import TurnTimer
from sr54.fight.visit import Visit
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, Line, joined, line
from tui.kit.panes import Stack
from tui.kit.view import View
from tui.kit.view_stack import ViewStack

if TYPE_CHECKING:  # the tracker starts faster without them
    from sr54.fight.dice_draft import DiceDraft
    from sr54.fight.staged_turn import StagedTurn
    from sr54.phones.open_table import Phones
    from sr54.phones.played_parts import OpenedProposal
    from sr54.phones.table.proposals import Proposal
    from sr54.phones.table.sheets.queue import ProposedSheet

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


@dataclass
class OpenTurn:
    """A phone's proposal in the GM's `form`, which is None while that is being built.

    `summary` names its author, and lists the turn's parts.
    """

    opened: "OpenedProposal"
    staged: "StagedTurn"
    summary: Line
    form: View | None = None


class Desk(ViewStack):
    """The state that all views share: the fight, the selection, the view stack and the notice.

    `Tracker` implements the abstract methods, which need the screens and forms.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fight: LiveFight | None = None
        self.library = Library()
        self.settings = Settings()
        self.cursor: str | None = None
        self.ticked: frozenset[str] = frozenset()  # ids of ticked rows; a step clears them
        self.unsaved = False
        self.visit: Visit | None = None
        self.folded: bool | None = None  # None folds groups only when room is short
        self.phones: Phones | None = None
        self.last_opened_turn: OpenTurn | None = None
        self.last_opened_sheet: tuple[ProposedSheet, View] | None = None
        self._draws_the_screen = False
        self.timer = TurnTimer()
        self.answers, self._answers_path = Answers(), Path()
        self._reloaded = False  # since the last poll

    @property
    def file(self) -> EncounterFile | None:
        """The open encounter's save, or None if no encounter is open."""
        return self.fight.file if self.fight else None

    @property
    def history(self) -> History:
        """The history that forms work on: the current one, unless they are at another moment."""
        moment = self._other_moment()
        return moment.history if moment else self.today

    @property
    def open_turn(self) -> OpenTurn | None:
        """The phone's proposal whose form is open or being built, if any."""
        turn = self.last_opened_turn
        return turn if turn and (turn.form is None or turn.form in self.views) else None

    def _other_moment(self) -> OtherMoment | None:
        """Return the past during an amendment, or a proposed turn after its first parts."""
        turn = None if self._draws_the_screen else self.open_turn
        return self.visit or (turn.staged if turn else None)

    def screen_panes(self, screen: View, cells: int, rows: int) -> Stack:
        """Return the screen's panes. They show no part of a proposed turn until it is saved."""
        self._draws_the_screen = True
        try:
            return screen.panes(cells, rows)
        finally:
            self._draws_the_screen = False

    def standing_notice(self) -> Line:
        return self.open_turn.summary if self.open_turn else super().standing_notice()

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
        """Return the ids of the combatants who play by phone, or none during an amendment."""
        return self.phones.feed.seated() if self.phones and not self.visit else ()

    def open_proposal(self) -> "Proposal | None":
        """Return the phone's proposal whose form is open, if any."""
        return self.open_turn.opened.proposal if self.open_turn else None

    def open_sheet(self) -> "ProposedSheet | None":
        """Return the sheet from a phone whose form is open, if any."""
        sheet, form = self.last_opened_sheet or (None, None)
        return sheet if form in self.views else None

    def open_dice(self) -> "DiceDraft | None":
        """Return the dice draft of the topmost view that has one, if any."""
        raise NotImplementedError

    def first_screen(self) -> View:
        """Return a new view for the bottom of the stack, when an encounter opens."""
        raise NotImplementedError

    def list_encounters(self, select: Path | None = None) -> None:
        """Close the encounter, and show the list on that save, or else on the last one opened."""
        raise NotImplementedError

    def show_summary(self) -> None:
        """Show the summary of the fight that has just ended, over the party's place."""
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
        self.fight.listeners += [self._update_phones, self._on_outside_change]
        self.timer = TurnTimer(self.settings.turn_seconds, file.history.state)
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

    def preview(self, command: Command) -> Step | Refusal:
        """Return the result of a command on the fight on screen, without saving it."""
        if self.fight is None:
            return self.today.play(command)
        return self.fight.preview(command, self._other_moment())

    def cache_preview(self, command: Command, step: Step | Refusal) -> None:
        """Cache an already computed result for the next `preview` of this command."""
        if self.fight:
            self.fight.cache_preview(command, step)

    def commit(self, step: Step, then: Callable[[], object] | None = None) -> bool:
        """Save a previewed step, or ask for confirmation first. Return whether it is saved.

        `then` runs once it is saved. The main part of a proposed turn brings the other parts along.
        """
        if (turn := self.open_turn) and isinstance(step, Preview):
            step = turn.staged.completed(step)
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

        It also unticks the rows, ends any amendment, and runs `then`.
        The screen shows a step only once it is on disk. A step that is not a `Preview`, such as an
        amendment, must have been made for the current history.
        """
        assert self.fight
        before, turn = self.today.state, self.open_turn
        try:
            preview = step if isinstance(step, Preview) else Preview.on(self.today, step)
            self.fight.commit(preview, by=self)
        except FileProblem as fault:
            self._report_file_problem(fault)
            return False
        self.unsaved, self.ticked = False, frozenset()
        if turn:
            self.say(" ".join(map(sentences.event_sentence, _due_events(turn.staged.last_events))))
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

    def say_amendment_dropped(self) -> None:
        self.say(_("The save was changed from outside: this amendment and later keys are dropped."))

    def _update_phones(self, change: HistoryChange) -> None:
        """Bring the timer, and the phones' answers and proposals, up to date with the history.

        A proposed turn's form is closed, since its other parts were staged on the old history.
        """
        turn, draft, self.last_opened_turn = self.open_turn, self.open_dice(), None
        self.timer.follow(self.today.state)
        was = Moment.of(change.before.state)
        self.answers.follow(was, self.today, draft.occasion if draft else None)
        if self.phones:
            opened = turn.opened if turn and change.by is self else None
            self.phones.follow_steps(change.before, opened)
        if turn and change.by is not self:
            self.back_to_screen()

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
