"""Finishing a long work at once, or giving it up."""

from core.mechanics.magic.works import abandon_work, finish_work
from core.model.limits import Name
from core.play.command import Command
from core.play.play import Play


class Finish(Command, frozen=True, kw_only=True, tag="finish"):
    """Finish a long work now, without advancing the clock."""

    worker: Name

    def apply(self, play: Play) -> None:
        finish_work(play, self.worker)


class Abandon(Command, frozen=True, kw_only=True, tag="abandon"):
    """Give up a long work: no effect, and its Drain now."""

    worker: Name

    def apply(self, play: Play) -> None:
        abandon_work(play, self.worker)
