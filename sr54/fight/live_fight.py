"""The open encounter: every front end previews, commits and watches for changes through it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple, Protocol, Self

from msgspec import to_builtins

from core.engine.resolving import require_command
from core.model.encounter import Encounter, Lore
from core.model.facts import Event
from core.play.command import Command
from core.play.outcomes import Outcome, Refusal
from core.play.reporting import warning
from saves.campaign import folder, library, parties, places
from saves.campaign.party_file import Party
from saves.campaign.party_keeper import PartyKeeper
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History, Redo, Step, Undo
from sr54.words import sentences


class Preview(Step):
    """A step that is not saved yet, with the history that it was worked out on.

    An amendment that the GM has reviewed has no `command`.
    """

    base: History
    command: Command | None

    @classmethod
    def on(cls, base: History, step: Step, command: Command | None = None) -> Self:
        """Return `step` as a preview that records the history and command it came from."""
        preview = cls(*step)
        preview.base, preview.command = base, command
        return preview


def _as_preview(base: History, step: Step | Refusal, command: Command) -> Preview | Refusal:
    """Return a step as a `Preview` on `base`, or a refusal unchanged."""
    return step if isinstance(step, Refusal) else Preview.on(base, step, command)


class OtherMoment(Protocol):
    """A moment other than the saved one: the past, or the middle of a proposed turn."""

    @property
    def history(self) -> History: ...
    def preview(self, command: Command, lore: Lore) -> Step | Refusal: ...


class HistoryChange(NamedTuple):
    """A change of the history, as passed to listeners.

    `by` is whoever committed it, or None for a change from outside.
    """

    before: History
    by: object


class _CachedPreview(NamedTuple):
    """The last preview, with the inputs that it was computed from.

    `command` is a plain copy, since a form may go on changing a dict that it gave.
    """

    base: History
    lore: Lore
    command: object
    result: Preview | Refusal


class LiveFight:
    """An open encounter file, with its party and the listeners to its changes.

    `lore` returns the spells and traditions of the GM's library. A failed save raises
    `FileProblem`. `party` copies each step to the party's file; if it cannot, the step is still
    saved.
    """

    def __init__(
        self, file: EncounterFile, lore: Callable[[], Lore] = lambda: library.load().lore
    ) -> None:
        self.file, self._lore = file, lore
        self.listeners: list[Callable[[HistoryChange], object]] = []
        self.party, self._last_notified = PartyKeeper(file.path), file.history
        self._last: _CachedPreview | None = None

    @property
    def history(self) -> History:
        return self.file.history

    def preview(self, command: Command, elsewhere: OtherMoment | None = None) -> Preview | Refusal:
        """Return what a command would do, now or at another moment. Nothing is saved."""
        require_command(command)
        base, lore = elsewhere.history if elsewhere else self.history, self._lore()
        last, asked = self._last, to_builtins(command)
        # A form, its Enter key and its dice step all preview the same command.
        if last and last.base is base and last.lore is lore and last.command == asked:
            return last.result
        step = elsewhere.preview(command, lore) if elsewhere else base.play(command, lore)
        self._last = _CachedPreview(base, lore, asked, _as_preview(base, step, command))
        return self._last.result

    def cache_preview(self, command: Command, step: Step | Refusal) -> None:
        """Cache `step` as the result of the next `preview` of this command."""
        base = self.history
        self._last = _CachedPreview(
            base, self._lore(), to_builtins(command), _as_preview(base, step, command)
        )

    def outdated_party(self, preview: Preview) -> Party | None:
        """Return the party if this step starts a fight with an outdated copy of it, else None."""
        before = preview.base.state
        is_played = preview.command and not isinstance(preview.command, Undo | Redo)
        if is_played and preview.history.state.round and not before.round:
            with suppress(FileProblem, OSError):  # saving the step reports the same error
                found = parties.load().of(self.file.path, before)
                if found and not found.held and before.party != found.party.mark:
                    return found.party
        return None

    def commit(self, preview: Preview, by: object = None) -> None:
        """Save a previewed step and notify the listeners, naming `by` as its author.

        Raise `FileProblem` if the history has changed since, or if the write fails.
        """
        self._notify(None)
        if preview.base is not self.history:
            raise FileProblem("changed", self.file.path)
        try:
            self.file.commit(preview.history, self.party.saving)
        except FileProblem:
            self._notify(None)  # it may have read a change from outside
            raise
        self._note_playing(preview.base.state, self.history.state)
        self._notify(by)

    def play_all(self, commands: Iterable[Command | Refusal]) -> list[Outcome | Refusal]:
        """Play commands on the file's latest state, up to the first refusal, and save once.

        In a party's place, the party is brought back from its last fight first.
        """
        self.bring_party_home()
        before = self.history.state
        try:
            results = self.file.play(commands, self._lore(), self.party.saving)
            if states := [one.encounter for one in results if isinstance(one, Outcome)]:
                self._note_playing(before, *states)
        finally:
            self._notify(None)
        return results

    def bring_party_home(self, by: object = None) -> None:
        """If this is a party's place, and the party has changed elsewhere, bring it back here."""
        if command := places.homecoming(self.file.path, self.history.state):
            preview = self.preview(command)
            if isinstance(preview, Refusal):
                raise FileProblem("flawed", self.file.path, preview.reason)
            self.commit(preview, by)

    def party_warnings(self) -> list[Event]:
        """Return a warning if the last steps were not copied to the party's file."""
        if fault := self.party.problem:
            return [warning("party_not_kept", cause=sentences.file_problem_sentence(fault))]
        passed_over = self.party.passed_over
        return [warning("party_not_held", name=passed_over.holder.title)] if passed_over else []

    def undo(self, steps: int = 1) -> Outcome | Refusal:
        return self.play_all([Undo(steps=steps)])[0]

    def follow(self) -> None:
        """Reload the file if it was changed from outside, and notify the listeners."""
        self.file.refresh()
        self._notify(None)

    def _note_playing(self, *states: Encounter) -> None:
        """Record this file as the fight being played, if any of the states is in combat."""
        if any(state.round for state in states):
            folder.note_playing(self.file.path)

    def _notify(self, by: object) -> None:
        """Call the listeners if the history has changed since they were last called."""
        before, self._last_notified = self._last_notified, self.history
        if before is not self.history:
            for listener in list(self.listeners):
                listener(HistoryChange(before, by))
