"""The moves in the Matrix and between planes."""

from collections.abc import Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from core.commands.matrix.actions import ACTIONS
from core.commands.matrix.connection import Enter, Leave, Untap
from core.commands.matrix.cybercombat import Cybercombat
from core.commands.matrix.hacking import Hack
from core.commands.people.planes import ChangePlane
from core.model.facts import Who
from core.model.limits import Measure, Name
from core.model.matrix import ACCESS_LEVELS, AccessLevel, HackAction, Plane
from core.model.monitors import is_conscious
from core.model.nodes import Node, icon_node
from core.offers import matrix as offers
from core.offers.weapons import can_afford, can_attack
from core.secrecy.view import LastAction
from sr54.phones.table.moves.forms import (
    FormChoice,
    FormField,
    choice,
    icon_choice,
    one_of,
    targets_field,
)
from sr54.phones.table.moves.move import Move, WhoIs, checked_target, reject
from sr54.players.handout import SeatedCharacter
from sr54.words import matrix
from sr54.words.i18n import N_, _
from sr54.words.lines import clean
from sr54.words.terms import name, word

_ANY_GUN = "heavy_pistol"  # stands for another's weapon, which the players do not know


def _is_online(me: SeatedCharacter) -> bool:
    """Return whether a character can act in the Matrix. One who is projecting cannot."""
    return offers.can_connect(me.own) and me.own.plane != "projecting"


def _weapon_bearers(me: SeatedCharacter) -> dict[str, str]:
    """Map a handle for each foe's weapon that has no icon yet to the handle of its bearer."""
    found = {icon.owner for icon in me.known.icons.values() if icon.weapon}
    foes = (me.known.combatants[seen.who.id] for seen in me.view.order if not seen.own)
    return {f"{c.id}w": c.id for c in foes if not (c.spirit or c.ic or c.dead or c.id in found)}


def _weapon_label(bearer: Who) -> str:
    return _("{whose}'s {what}").format(whose=name(bearer), what=word("target", "weapon"))


def _other_nodes(me: SeatedCharacter) -> list[Node]:
    """List the icons, and the personas of the living but the character's, the likeliest first."""
    nodes = offers.ranked_nodes(me.known, me.own)
    return [n for n in nodes if n.id != me.own.id and not (n.user and n.user.dead)]


def distance_field(me: SeatedCharacter) -> FormField:
    """Return the field of the distance that a Matrix action is made from."""
    usual = offers.distance_band(me.own.persona.distance)
    listed = (
        FormChoice(matrix.distance_label(meters), {"distance": meters}, picked=meters == usual)
        for meters in offers.DISTANCES
    )
    return one_of(_("Distance"), listed)


class HackMove(Move, frozen=True, tag="hack"):
    """A Matrix action on an icon or a foe's weapon, from a `distance` in meters.

    `level` is the access that it seeks. To `spot` with no target is to look for hidden icons.
    """

    TITLE = N_("Matrix action")

    action: HackAction
    target: Name | None = None
    level: AccessLevel = "guest"
    distance: Measure | None = None

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return _is_online(me)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        c = me.own
        return 7 if c.sheet.deck and not c.machine and (c.plane == "vr" or me.known.icons) else 0

    @classmethod
    def _target_choices(
        cls, me: SeatedCharacter, actions: list[HackAction]
    ) -> Iterator[FormChoice]:
        """Yield each icon, persona and foe's weapon, for those of the actions that take it."""
        last, nodes = me.own.persona.last_hack, _other_nodes(me)
        aimed = [(at, action) for at, action in enumerate(actions) if action != "spot"]

        def node_choice(node: Node) -> FormChoice:
            only = tuple(at for at, action in aimed if offers.can_be_hacked(action, node))
            picked = bool(last and last.target == node.id)
            return replace(icon_choice(me, node, target=node.id), only=only, picked=picked)

        yield from (node_choice(node) for node in nodes if node.kind != "persona")
        on_devices = tuple(
            at for at, one in aimed if "device" in ACTIONS[one].kinds and one != "decrypt"
        )
        for handle, bearer in _weapon_bearers(me).items():
            label = clean(_weapon_label(me.view.who(bearer)))
            yield FormChoice(label, {"target": handle}, word("icon", "device"), only=on_devices)
        yield from (node_choice(node) for node in nodes if node.kind == "persona")

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        every, last = list(ACTIONS), me.own.persona.last_hack
        aimed = {at for one in cls._target_choices(me, every) for at in one.only or ()}
        actions = [a for at, a in enumerate(every) if at in aimed or not ACTIONS[a].needs_a_target]
        listed = (
            FormChoice(
                _("Look for hidden icons") if action == "spot" else word("hack", action),
                {"action": action},
                word("hack_aim", action),
                picked=bool(last and last.action == action),
            )
            for action in actions
        )
        levels = (
            FormChoice(
                f"{word('level', id)} ({hits})",
                {"level": id},
                picked=bool(last and last.level == id),
            )
            for id, hits in ACCESS_LEVELS.items()
        )
        accessing = tuple(at for at, action in enumerate(actions) if action == "access")
        return [
            one_of(_("Action"), listed),
            targets_field(cls._target_choices(me, actions)),
            one_of(_("Level"), levels, accessing),
            distance_field(me),
        ]

    @classmethod
    def repeating(cls, me: SeatedCharacter, last: LastAction) -> Self | None:
        hack = me.own.persona.last_hack
        return cls(hack.action, hack.target, hack.level) if last.kind == "hack" and hack else None

    def command(self, me: SeatedCharacter) -> Hack:
        """Return the hack, with no target if its action takes none. Reject an unseen target.

        A foe's weapon that has no icon yet is hacked through its bearer, as a stand-in gun.
        """
        persona, bearer = me.own.persona, _weapon_bearers(me).get(self.target or "")
        distance = persona.distance if self.distance is None else self.distance
        hack = Hack(
            who=me.own.id,
            action=self.action,
            level=self.level,
            distance=distance,
            zone=persona.zone,
        )
        if not (self.target and ACTIONS[self.action].kinds):
            return hack
        if bearer:
            return replace(hack, target=bearer, weapon=_ANY_GUN)
        return replace(hack, target=checked_target(me, self.target))

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        """Describe the hack as "action: target", with the level if it seeks access."""
        action, hack = word("hack", self.action), self.command(me)
        action += f" ({word('level', self.level)})" if self.action == "access" else ""
        if hack.target is None:
            return _("Look for hidden icons") if self.action == "spot" else action
        target = _weapon_label(who_is(hack.target)) if hack.weapon else name(who_is(hack.target))
        return _("{who}: {text}").format(who=action, text=target)


class CybercombatMove(Move, frozen=True, tag="cybercombat"):
    """An attack in the Matrix on a persona or an icon."""

    NEEDS_A_FIGHT = True
    target: Name
    weak_spot: bool = False

    @classmethod
    def title(cls) -> str:
        return word("skill", "cybercombat")

    @classmethod
    def _foes(cls, me: SeatedCharacter) -> list[Node]:
        """List the nodes that can be attacked, IC first."""
        foes = (node for node in _other_nodes(me) if offers.can_be_fought(me.own, node))
        return sorted(foes, key=lambda node: node.kind != "ic")

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        c = me.own
        return _is_online(me) and offers.has_a_deck(c) and can_attack(c) and cls._foes(me)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 6 if any(c.ic for c in me.known.combatants.values()) else 0

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        last = me.own.persona.last_foe
        foes = (
            replace(icon_choice(me, n, target=n.id), picked=n.id == last) for n in cls._foes(me)
        )
        weak_spot = choice(word("maneuver", "weak_spot"), weak_spot=True)
        switches = (weak_spot,) if can_afford(me.known, me.own) else ()
        return [targets_field(foes), FormField("switches", _("Action points"), switches)]

    @classmethod
    def repeating(cls, me: SeatedCharacter, last: LastAction) -> Self | None:
        return cls(last.targets[0]) if last.kind == "cybercombat" and last.targets else None

    def command(self, me: SeatedCharacter) -> Cybercombat:
        c, target = me.own, checked_target(me, self.target)
        return Cybercombat(
            attacker=c.id, target=target, weak_spot=self.weak_spot, zone=c.persona.zone
        )

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        how = [self.title()] + [word("maneuver", "weak_spot")] * self.weak_spot
        return _("Attack {who} ({how})").format(who=name(who_is(self.target)), how=", ".join(how))


class PlaneMove(Move, frozen=True, tag="plane"):
    """A change of plane, or a rigger's jump into a `machine`."""

    TITLE = N_("Change plane")

    to: Plane
    machine: Name | None = None

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return is_conscious(me.own) and offers.destinations(me.known, me.own)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 3 if me.own.place or me.own.sheet.rig else 0

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        listed = (
            choice(name(me.view.who(machine)), word("destination", to), to=to, machine=machine)
            if machine
            else choice(word("destination", to), to=to)
            for to, machine in offers.destinations(me.known, me.own)
        )
        return [one_of(_("Where to"), listed)]

    def command(self, me: SeatedCharacter) -> ChangePlane:
        if all(self.to != plane for plane, _machine in offers.destinations(me.known, me.own)):
            reject()
        machine = self.machine and checked_target(me, self.machine)
        return ChangePlane(who=me.own.id, to=self.to, machine=machine)

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return self.titled(
            name(who_is(self.machine)) if self.machine else word("destination", self.to)
        )


class EnterMove(Move, frozen=True, tag="enter"):
    """Going into a `network` or a host."""

    TITLE, PLACE = N_("Enter a network"), "free"

    network: Name

    @classmethod
    def _networks(cls, me: SeatedCharacter) -> list[Node]:
        nodes = (icon_node(me.known, icon) for icon in me.known.all_icons())
        return [node for node in nodes if offers.can_be_entered(me.own, node)]

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return _is_online(me) and cls._networks(me)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 5 if me.own.sheet.deck and not me.own.persona.inside else 0

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        listed = (icon_choice(me, node, network=node.id) for node in cls._networks(me))
        return [one_of(word("icon", "network"), listed)]

    def command(self, me: SeatedCharacter) -> Enter:
        return Enter(who=me.own.id, network=checked_target(me, self.network))

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return _("Enter {network}").format(network=name(who_is(self.network)))


class LeaveMove(Move, frozen=True, tag="leave"):
    """Leaving the network that was entered last."""

    TITLE, PLACE = N_("Leave a network"), "free"

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return is_conscious(me.own) and me.own.persona.inside

    def command(self, me: SeatedCharacter) -> Leave:
        return Leave(who=me.own.id)

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        network = name(who_is(me.own.persona.inside[-1].network))
        return _("Leave {network}").format(network=network)


class UntapMove(Move, frozen=True, tag="untap"):
    """Closing the tap on a `target`."""

    TITLE, PLACE = N_("Close a tap"), "free"

    target: Name

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return is_conscious(me.own) and me.own.persona.taps

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        taps = me.own.persona.taps
        return [one_of(_("Target"), (choice(name(me.view.who(id)), target=id) for id in taps))]

    def command(self, me: SeatedCharacter) -> Untap:
        is_open = self.target in me.own.persona.taps
        return Untap(who=me.own.id, target=self.target) if is_open else reject()

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return self.titled(name(who_is(self.target)))
