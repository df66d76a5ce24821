"""The GM's desk: the stack of views over the live fight, and what a step or a reload does to it."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from core.mechanics.people.sides import is_players_side_in_doubt
from core.model.combatant import Combatant
from core.model.encounter import Encounter, Lore
from core.model.facts import Event
from core.model.telling import kinds_with
from core.play.command import Command
from core.play.outcomes import Refusal
from saves.campaign import folder, library
from saves.campaign.library import Library
from saves.campaign.party_file import Party
from saves.campaign.settings import Settings
from saves.files.disk import DAMAGE, FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History, Step
from sr54.fight.answers import Answers
from sr54.fight.dice_draft import DiceDraft
from sr54.fight.live_fight import Change, LiveFight, Preview
from sr54.fight.visit import Visit
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, DANGER, Line, joined, line
from tui.kit.panes import Dialog, Frame, Shape
from tui.kit.text import wrap
from tui.kit.view import Console, Hint, View, hint_line, key_name

if TYPE_CHECKING:  # a tracker whose table is closed starts faster without them
    from sr54.phones.open_table import Phones
    from sr54.phones.table.proposals import Proposal

MOST_DROPPED_QUIETLY = 3  # undone steps that a new one may drop without asking
_NO_ENCOUNTER = History(Encounter())


def _ids(state: Encounter) -> set[tuple[str, str]]:
    groups: dict[str, Iterable[str]] = {
        "combatant": [f"{c.id} {c.person}" for c in state.combatants.values()],
        "icon": [f"{icon.id} {icon.person}" for icon in state.icons.values()],
        "casting": state.spells,
        "ritual": [ritual.id for ritual in state.rituals()],
        "spell": state.lore.spells,
    }
    return {(group, id) for group, ids in groups.items() for id in ids}


def _due(events: Sequence[Event]) -> list[Event]:
    """What a new turn brings that the GM must not miss."""
    if all(said.kind != "turn" for said in events):
        return []
    return [said for said in events if said.kind in kinds_with("due")]


class Typed(NamedTuple):
    """A key, or a text that was pasted."""

    text: str
    pasted: bool = False


class Desk(Console):
    def __init__(self) -> None:
        self.fight: LiveFight | None = None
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
        self.phones: Phones | None = None
        self.proposed: tuple[View, Proposal] | None = None  # the last form opened on a proposal
        self.answers, self._answered_in = Answers(), Path()
        self._reloaded = False  # since the last poll

    @property
    def busy(self) -> bool:
        return bool(self.typed_ahead) or self.views[-1].busy

    @property
    def file(self) -> EncounterFile | None:
        return self.fight.file if self.fight else None

    @property
    def history(self) -> History:
        """What is on screen, which during an amendment is the past."""
        return self.visit.history if self.visit else self.today

    @property
    def today(self) -> History:
        return self.fight.history if self.fight else _NO_ENCOUNTER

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

    def seated(self) -> Collection[str]:
        """Give the ids of those who have a phone. The past asks them nothing."""
        return self.phones.feed.seated() if self.phones and not self.visit else ()

    def open_proposal(self) -> "Proposal | None":
        return self.proposed[1] if self.proposed and self.proposed[0] in self.views else None

    def open_dice(self) -> DiceDraft | None:
        raise NotImplementedError

    def wake(self) -> None:
        if self.on_wake:
            self.on_wake()

    def first_screen(self) -> View:
        raise NotImplementedError

    def list_encounters(self) -> None:
        raise NotImplementedError

    def show_summary(self) -> None:
        raise NotImplementedError

    def action_that_makes(self, do: str) -> str:
        """Give the id of the action whose form makes this command, or nothing."""
        raise NotImplementedError

    def keys_of(self, id: str) -> str:
        """Give the keys of an action of the main screen, as they are shown."""
        raise NotImplementedError

    def start_action(self, id: str) -> None:
        raise NotImplementedError

    def confirm(self, step: Step, then: Callable[[], object] | None) -> None:
        """Ask about a step that would amend the past, or drop several undone ones."""
        raise NotImplementedError

    def ask_about_party(
        self, moved_on: Party, step: Step, then: Callable[[], object] | None
    ) -> None:
        """Ask about a step that starts a fight whose party has moved on."""
        raise NotImplementedError

    def open(self, file: EncounterFile) -> None:
        self.close()
        self.visit, self.ticked = None, frozenset()
        self.fight = LiveFight(file, lambda: self.library.lore)
        self.fight.listeners += [self._pass_on_to_the_answers, self._hear]
        if file.path != self._answered_in:
            self.answers, self._answered_in = Answers(), file.path
        self.views, self.cursor, self.unsaved = [self.first_screen()], None, False
        folder.note_opened(file)
        self.load_library()
        self.greet()
        if self.today.state.round and is_players_side_in_doubt(self.today.state):
            self.say_if_no_players_side()

    def greet(self) -> None:
        """Say what an encounter that has just opened has to offer."""

    def say_if_no_players_side(self) -> None:
        if self.today.state.combatants and self.today.state.players_side() is None:
            unknown = _("The players see nobody's numbers until {key} sets their side.")
            self.say(unknown.format(key=self.keys_of("players")))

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
        """Work out what a command gives on the fight that is on screen."""
        return self.fight.preview(command, self.visit) if self.fight else self.today.play(command)

    def foresee(self, command: Command, step: Step | Refusal) -> None:
        """Take the answer to the next `preview`, from whoever has worked it out already."""
        if self.fight:
            self.fight.foresee(command, step)

    def commit(self, step: Step, then: Callable[[], object] | None = None) -> bool:
        """Save a previewed step, unless it has to be confirmed. `then` runs once it is saved."""
        drops = len(self.today.redo) > MOST_DROPPED_QUIETLY and not step.history.redo
        if self.visit or drops:
            self.confirm(step, then)
            return False
        return self.save(step, then)

    def save(self, step: Step, then: Callable[[], object] | None = None) -> bool:
        """Write the step, unless the GM must first say what becomes of the party."""
        if (
            self.fight
            and isinstance(step, Preview)
            and (party := self.fight.party_left_behind(step))
        ):
            self.ask_about_party(party, step, then)
            return False
        return self.write(step, then)

    def write(self, step: Step, then: Callable[[], object] | None = None) -> bool:
        """Write the step, and close the open forms. Return False if the write fails.

        The screen shows a step only once it is on disk. One that is no preview, such as an
        amendment, must have been made for today's fight.
        """
        assert self.fight
        before = self.today.state
        try:
            preview = step if isinstance(step, Preview) else Preview.on(self.today, step)
            self.fight.commit(preview, by=self)
        except FileProblem as fault:
            self._failed(fault)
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
        self._warn_of_the_party()
        return True

    def _warn_of_the_party(self) -> None:
        assert self.fight
        for said in map(sentences.warning, self.fight.party_warnings()):
            if self.fight.party.problem:
                self.alarm(said)
            else:
                self.notice = joined((self.notice, line((said, CAUTION))))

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
        self._warn_of_the_party()
        return step

    def _failed(self, fault: FileProblem) -> None:
        message = sentences.problem(fault)
        if fault.kind in (*DAMAGE, "newer"):
            message += " " + _("Mend it, or carry on in a copy (command palette).")
        self.alarm(message)
        self.unsaved = fault.kind != "changed"
        self.drop_keys()

    def drop_keys(self) -> None:
        """Forget the keys typed ahead: they were meant for another screen than this one."""
        self.stale_keys = True
        self.typed_ahead.clear()

    def say_amendment_dropped(self) -> None:
        self.say(_("The save was changed from outside: this amendment and later keys are dropped."))

    def _pass_on_to_the_answers(self, change: Change) -> None:
        draft = self.open_dice()
        self.answers.follow(change.before, self.today, draft.occasion if draft else None)

    def _hear(self, change: Change) -> None:
        """Take in another's step. What was typed stays, unless it may be about what is gone."""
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
        if not _ids(change.before.state) <= _ids(self.state):
            self.back_to_screen()

    def poll(self) -> bool:
        reloaded = self.follow_the_file()
        changed = [view for view in list(self.views) if view.poll()]
        return reloaded or bool(changed)

    def follow_the_file(self) -> bool:
        """Take in changes from outside, and say whether there is something new to draw."""
        if self.fight is None:
            return False
        file, was_readable = self.fight.file, self.fight.file.readable
        file.keep_copy()
        try:
            self.fight.follow()
        except FileProblem as fault:
            self._failed(fault)
            return True
        reloaded, self._reloaded = self._reloaded, False
        if not reloaded and file.readable and not was_readable:
            self.unsaved = False
            self.say(_("The save is whole again."))
            return True
        return reloaded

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
