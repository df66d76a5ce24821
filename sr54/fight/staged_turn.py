"""A player's whole turn while its main part is in the GM's form."""

from collections.abc import Sequence

from core.commands.fight.turns import Delay, Next
from core.model.encounter import Lore
from core.model.facts import Event
from core.play.command import Command
from core.play.outcomes import Refusal
from saves.timeline.history import History, Step
from sr54.fight.live_fight import LiveFight, Preview


class StagedTurn:
    """The parts that come `before` and `after` the one in the form. None is saved until all are.

    `author` is the id of the character whose turn it is. A part that is refused is left out.
    """

    def __init__(
        self, fight: LiveFight, author: str, before: Sequence[Command], after: Sequence[Command]
    ) -> None:
        self._fight, self._author, self._before, self._after = fight, author, before, after
        self._staged: tuple[History, History] | None = None
        self.last_events: list[Event] = []  # of the parts after the main one

    def _played(self, history: History, commands: Sequence[Command]) -> History:
        """Return the history after these parts. The turn is ended only if it is the author's."""
        self.last_events = []
        for command in commands:
            if isinstance(command, Next | Delay) and history.state.turn != self._author:
                continue
            if isinstance(step := history.play(command), Step):
                history = step.history
                self.last_events += step.outcome.events
        return history

    @property
    def history(self) -> History:
        """The fight after the parts that come first."""
        now = self._fight.history
        if self._staged is None or self._staged[0] is not now:
            self._staged = now, self._played(now, self._before)
        return self._staged[1]

    def preview(self, command: Command, lore: Lore) -> Step | Refusal:
        """Return what the main part would do after those that come first."""
        return self.history.play(command, lore)

    def completed(self, main: Preview) -> Preview:
        """Return the whole turn as one change to save, given its main part."""
        if main.base is not self.history:  # the fight has changed, and saving will say so
            return main
        whole = Step(self._played(main.history, self._after), main.outcome)
        return Preview.on(self._fight.history, whole, main.command)
