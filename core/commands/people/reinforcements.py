"""Having reinforcements wait for a round, and bringing them in."""

from core.mechanics.fight.reinforcements import due_reinforcements
from core.mechanics.magic.spirits import sync_spirits_reserve
from core.model.limits import Count, Name
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


class Reinforce(Command, frozen=True, kw_only=True, tag="reinforce"):
    """Keep these people in reserve until a `round`, when the GM is told that they are due."""

    targets: tuple[Name, ...]
    round: Count

    def apply(self, play: Play) -> None:
        if not self.targets:
            refuse("no_target")
        if self.round < max(1, play.encounter.round):
            refuse("round_is_past", round=self.round)
        for c in play.get_all(self.targets):
            sync_spirits_reserve(play, play.change(c.id, reserve=True, arrives=self.round))
        play.log("reinforcements_set", who=play.get_all(self.targets), round=self.round)


class Arrive(Command, frozen=True, kw_only=True, tag="arrive"):
    """Bring people out of reserve and into sight: by default, the reinforcements that are due.

    One who is hidden until they act stays hidden.
    """

    targets: tuple[Name, ...] = ()

    def apply(self, play: Play) -> None:
        coming = play.get_all(self.targets) or due_reinforcements(play.encounter)
        if not coming:
            refuse("nobody_is_due")
        for c in coming:
            sync_spirits_reserve(play, play.change(c.id, reserve=False, arrives=0, hidden=c.lurks))
        seen = [play.get(c.id) for c in coming if not c.lurks]
        if seen:
            play.log("arrived", who=seen, count=len(seen))
        if unseen := [play.get(c.id) for c in coming if c.lurks]:
            play.log("joined", who=unseen, count=len(unseen))
