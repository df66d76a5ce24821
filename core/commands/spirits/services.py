"""A spirit's services: ordering, completing, releasing, and keeping it on call."""

from msgspec.structs import replace

from core.mechanics.magic.spirits import add_spirit, get_serving_spirit, get_spirit, make_spirit
from core.mechanics.people.joining import taken_ids
from core.mechanics.rolling import get_conscious
from core.mechanics.settle import remove_from_encounter
from core.model.limits import Name, Note, Positive
from core.play.command import Command
from core.play.play import Play
from core.play.reporting import refuse


class Order(Command, frozen=True, kw_only=True, tag="order"):
    """Order a service. A spirit on call comes back for it."""

    spirit: Name
    service: Note = ""
    remote: bool = False

    def apply(self, play: Play) -> None:
        c, spirit = get_serving_spirit(play, self.spirit)
        if spirit.master_left:
            refuse("master_left", spirit=c)
        master = get_conscious(play, spirit.master)
        if spirit.task is not None:
            refuse("service_in_progress", spirit=c, service=spirit.task)
        if self.remote and not spirit.bound:
            refuse("remote_needs_binding", spirit=c)
        spirit = replace(spirit, task=self.service, remote=self.remote)
        c = play.change(c.id, spirit=spirit, reserve=False)
        if self.remote:
            play.log("ordered_remote", who=master, spirit=c, service=self.service)
        else:
            play.log("ordered", who=master, spirit=c, service=self.service)


class Complete(Command, frozen=True, kw_only=True, tag="complete"):
    """Count the service in progress as done."""

    spirit: Name

    def apply(self, play: Play) -> None:
        c, spirit = get_serving_spirit(play, self.spirit)
        if spirit.task is None:
            refuse("no_service", spirit=c)
        services = max(0, spirit.services - 1)
        play.change(c.id, spirit=replace(spirit, services=services, task=None, remote=False))
        play.log("completed", spirit=c, services=services)


class Release(Command, frozen=True, kw_only=True, tag="release"):
    """Free a spirit from all that it owes."""

    spirit: Name

    def apply(self, play: Play) -> None:
        c, _ = get_spirit(play, self.spirit)
        play.log("released", spirit=c)
        remove_from_encounter(play, c.id)


class OnCall(Command, frozen=True, kw_only=True, tag="on_call"):
    """Take a spirit out of the order until its next service."""

    spirit: Name

    def apply(self, play: Play) -> None:
        c, spirit = get_serving_spirit(play, self.spirit)
        if spirit.task is not None:
            refuse("service_in_progress", spirit=c, service=spirit.task)
        play.log("on_call", spirit=c)
        play.change(c.id, reserve=True, spirit=replace(spirit, waits_with_master=False))


class DeclareSpirit(Command, frozen=True, kw_only=True, tag="declare_spirit"):
    """Put a spirit in play with no roll and no Drain."""

    master: Name
    type: Name
    force: Positive
    services: Positive = 1
    bound: bool = False
    id: Name | None = None

    def apply(self, play: Play) -> None:
        master = play.get(self.master)
        id = play.new_id("spirit", self.id, self.type, taken_ids(play.encounter))
        spirit = make_spirit(play, master, self.type, self.force, self.services)
        add_spirit(play, id, replace(spirit, bound=self.bound), master)
