"""A visit to the past: the fight as it stood before a step, where the GM plays its amendment."""

from msgspec.structs import replace

from core.engine.replay import Replay
from core.model.encounter import Lore
from core.play.command import Command
from core.play.outcomes import Refusal
from saves.timeline.amending import take_for
from saves.timeline.history import History, Step
from saves.timeline.rewinding import Past


class Visit:
    """Every form works here unchanged. A preview plays one step, and never the later ones."""

    def __init__(self, today: History, past: Past, *, insert: bool) -> None:
        self.today, self.past, self.insert = today, past, insert
        self.step = past.steps[0].step
        self.history = History(past.state, today.log[: self.step - 1])

    def preview(self, command: Command, library: Lore) -> Step | Refusal:
        take = take_for(self.past, self.today.state, command, insert=self.insert)
        replay = Replay(self.past.state, library | self.today.state.lore, self.past.later)
        made = replay.anew(take)
        if isinstance(made, Refusal):
            return made
        return Step(
            self.history.after(made.outcome, command), replace(made.outcome, step=self.step)
        )
