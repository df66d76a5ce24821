"""Previews commands on the fight as it stood before a past step, in order to amend that step."""

from msgspec.structs import replace

from core.engine.replay import Replay
from core.model.encounter import Lore
from core.play.command import Command
from core.play.outcomes import Refusal
from saves.timeline.amending import replay_input_for
from saves.timeline.history import History, Step
from saves.timeline.rewinding import Past


class Visit:
    """The fight just before a past step, which the GM is replacing or inserting a step before.

    Every form works on it unchanged.
    """

    def __init__(self, today: History, past: Past, *, insert: bool) -> None:
        self.today, self.past, self.insert = today, past, insert
        self.step = past.steps[0].step
        self.history = History(past.state, today.log[: self.step - 1])

    def preview(self, command: Command, library: Lore) -> Step | Refusal:
        """Return what a command would do at this point. The later steps are not replayed."""
        take = replay_input_for(self.past, self.today.state, command, insert=self.insert)
        replay = Replay(self.past.state, library | self.today.state.lore, self.past.later)
        made = replay.play_new(take)
        if isinstance(made, Refusal):
            return made
        return Step(
            self.history.after(made.outcome, command), replace(made.outcome, step=self.step)
        )
