"""What ships with the tracker: the stock sheets and icons, and the demo fights."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from core.commands.fight.turns import Start
from core.commands.magic.defense import Defend
from core.commands.magic.sustaining import DeclareSpell
from core.commands.people.roster import Add
from core.commands.spirits.services import DeclareSpirit, Order
from core.engine.resolving import resolve
from core.model.matrix import Blueprint
from core.model.sheet import Sheet
from core.play.command import Command
from core.play.outcomes import Refusal
from core.play.reporting import Refused
from saves.campaign.folder import blank_history
from saves.timeline.history import History

DEMO_PERSON_PREFIX = "demo:"  # starts the `person` of everyone in a demo


@cache
def stock_sheets() -> dict[str, Sheet]:
    """Return the sheets that ship with the tracker, by id. The dict is cached and shared."""
    data = Path(__file__).with_name("stock_sheets.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, Sheet])


@cache
def stock_networks() -> dict[str, tuple[Blueprint, ...]]:
    """Return the networks that ship with the tracker, by id. The dict is cached and shared."""
    data = Path(__file__).with_name("stock_networks.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, tuple[Blueprint, ...]])


def demo(name: str, service: str, seed: int | None = None) -> History:
    """Build the demo fight, on its first turn. `service` is the text of the spirit's order.

    Only Paul rolls his own dice, so one person can try it alone.
    """
    stock = stock_sheets()
    # With their stock gear the runners win 1 rehearsal in 4. With this, they win 3.
    paul = replace(stock["paul"], weapons=("assault_rifle", "heavy_pistol"))
    brick = replace(stock["bruiser"], name="Brick", armor=0)
    ganger = replace(stock["ganger"], weapons=("light_pistol",))
    # This fight stays in the physical world.
    elsa = replace(stock["elsamilie"], player=False, qualities=())
    ni = replace(stock["ni"], player=False, qualities=(), deck=0, deck_passes=0)
    commands = (
        Add(id="elsa", side="runners", sheet=elsa),
        Add(id="paul", side="runners", sheet=paul),
        Add(id="ni", side="runners", sheet=ni),
        Add(id="hex", side="gang", sheet=replace(stock["shaman"], name="Hex", edge=2)),
        Add(id="brick", side="gang", sheet=brick),
        Add(side="gang", sheet=ganger, count=3),
        DeclareSpirit(id="fire", master="elsa", type="fire", force=4, services=2),
        Order(spirit="fire", service=service),
        DeclareSpell(caster="elsa", spell="invisibility", successes={"ni": 3}),
        DeclareSpell(caster="hex", spell="chaos", successes={"paul": 2}),
        Defend(caster="elsa", dice={"paul": 3, "ni": 1}),
        Defend(caster="hex", dice={"brick": 3, "hex": 2}),
        Start(),
    )
    return build_demo(name, seed, commands)


def build_demo(name: str, seed: int | None, commands: Iterable[Command]) -> History:
    """Build a demo fight by playing commands on an empty encounter. Its log stays empty.

    Raise `Refused` if a command is refused.
    """
    state = blank_history(name, seed).state
    for command in commands:
        outcome = resolve(state, command)
        if isinstance(outcome, Refusal):
            raise Refused(outcome.reason)
        state = outcome.encounter
    # Every demo has the same people, so that all copies share one recognizable party.
    combatants = {
        id: replace(c, person=DEMO_PERSON_PREFIX + id) for id, c in state.combatants.items()
    }
    return History(replace(state, combatants=combatants))
