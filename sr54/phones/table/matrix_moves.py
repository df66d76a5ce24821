"""The moves that a player can propose in the Matrix or between planes, and their forms."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.commands.matrix.actions import ACTIONS
from core.commands.matrix.cybercombat import Cybercombat
from core.commands.matrix.hacking import Hack
from core.commands.people.planes import ChangePlane, machines_to_jump_into
from core.model.combatant import Combatant
from core.model.facts import Who
from core.model.limits import Name
from core.model.matrix import ACCESS_LEVELS, AccessLevel, HackAction, Plane
from core.model.monitors import is_online
from core.model.nodes import Node, all_nodes
from core.secrecy.view import PlayersView
from sr54.phones.table.move import Move, WhoIs, joined_names, reject, require_in_sight
from sr54.phones.table.page import FormChoice, MoveForm
from sr54.words import matrix
from sr54.words.i18n import _
from sr54.words.lines import clean
from sr54.words.terms import name, term, word

_ANY_GUN = "heavy_pistol"  # stands for another's weapon, which the players do not know


def _weapon_bearers(view: PlayersView) -> dict[str, str]:
    """Map a handle for each foe's weapon that has no icon yet to the handle of its bearer."""
    found = {icon.owner for icon in view.known.icons.values() if icon.weapon}
    foes = (view.known.combatants[s.who.id] for s in view.order if not s.own and s.rough != "dead")
    return {f"{c.id}w": c.id for c in foes if not (c.spirit or c.ic or c.id in found)}


def _weapon_label(bearer: Who) -> str:
    return _("{whose}'s {what}").format(whose=name(bearer), what=word("target", "weapon"))


class HackMove(Move, frozen=True, tag="hack"):
    """A Matrix action on an icon or a foe's weapon. `level` is the access that it seeks."""

    action: HackAction
    target: Name | None = None
    level: AccessLevel = "guest"

    def command(self, view: PlayersView, c: Combatant) -> Hack:
        """Return the hack, with no target if its action takes none. Reject an unseen target.

        A foe's weapon that has no icon yet is hacked through its bearer, as a stand-in gun.
        """
        persona, bearer = c.persona, _weapon_bearers(view).get(self.target or "")
        hack = Hack(
            who=c.id,
            action=self.action,
            level=self.level,
            distance=persona.distance,
            zone=persona.zone,
        )
        if not (self.target and ACTIONS[self.action].kinds):
            return hack
        if bearer:
            return replace(hack, target=bearer, weapon=_ANY_GUN)
        return replace(hack, target=require_in_sight(view, self.target))

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        """Describe the hack as "action: target", with the level if it seeks access."""
        action, hack = word("hack", self.action), self.command(view, c)
        action += f" ({word('level', self.level)})" if self.action == "access" else ""
        if hack.target is None:
            return action
        target = _weapon_label(who_is(hack.target)) if hack.weapon else name(who_is(hack.target))
        return _("{who}: {text}").format(who=action, text=target)


class CybercombatMove(Move, frozen=True, tag="cybercombat"):
    """An attack in the Matrix on a persona or an icon."""

    target: Name
    weak_spot: bool = False

    def command(self, view: PlayersView, c: Combatant) -> Cybercombat:
        """Return the attack from the persona's zone, or raise `Rejected` for an unseen target."""
        target, zone = require_in_sight(view, self.target), c.persona.zone
        return Cybercombat(attacker=c.id, target=target, weak_spot=self.weak_spot, zone=zone)

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        """Describe the attack as "Attack X (Cybercombat)", adding Weak spot if it is chosen."""
        how = [word("skill", "cybercombat")] + [word("maneuver", "weak_spot")] * self.weak_spot
        who = joined_names(who_is, [require_in_sight(view, self.target)])
        return _("Attack {who} ({how})").format(who=who, how=", ".join(how))


class PlaneMove(Move, frozen=True, tag="plane"):
    """A change of plane, or a rigger's jump into a `machine`."""

    to: Plane
    machine: Name | None = None

    def command(self, view: PlayersView, c: Combatant) -> ChangePlane:
        """Return the change, or raise `Rejected` for an unreachable plane or an unseen machine."""
        if self.to not in reachable_planes(c):
            reject(_("Your character cannot do that now."))
        return ChangePlane(
            who=c.id, to=self.to, machine=self.machine and require_in_sight(view, self.machine)
        )

    def words(self, view: PlayersView, c: Combatant, who_is: WhoIs) -> str:
        """Describe the change by the machine's name if there is one, else by the plane's."""
        place = word("destination", self.to)
        if self.machine:
            place = joined_names(who_is, [require_in_sight(view, self.machine)])
        return _("{who}: {text}").format(who=_("Change plane"), text=place)


def reachable_planes(c: Combatant) -> list[Plane]:
    """Return the planes that a character can change to. A rigger in VR can change machines."""
    sheet = c.sheet
    able: dict[Plane, object] = {
        "body": True,
        "vr": is_online(c) and (sheet.deck or sheet.rig),
        "perceiving": "astral_sight" in sheet.qualities,
        "projecting": "projection" in sheet.qualities,
    }
    return [to for to, can in able.items() if can and (to != c.plane or (to == "vr" and sheet.rig))]


def _icon_choice(view: PlayersView, node: Node) -> FormChoice:
    """Return a node as a target to pick, with its kind and any trouble as the detail."""
    kind = word("icon", "persona") if node.kind == "persona" else matrix.node_kind_text(node)
    detail = f"{kind}, {term(node.trouble)}" if node.trouble else kind
    ours = node.who.side in view.sides
    return FormChoice(node.id, clean(name(node.who)), detail, ours=ours, kinds=(node.kind,))


def _other_nodes(view: PlayersView, c: Combatant) -> list[Node]:
    """Return every node but this character's: others' icons, their personas, then friendly ones."""
    nodes = (node for node in all_nodes(view.known) if node.id != c.id)
    return sorted(nodes, key=lambda node: (node.who.side in view.sides, node.kind == "persona"))


def _hack_targets(view: PlayersView, c: Combatant) -> Iterator[FormChoice]:
    """Yield the targets of a hack: others' nodes, foes' weapons, then the players' own nodes."""
    icons = [_icon_choice(view, node) for node in _other_nodes(view, c)]
    yield from (icon for icon in icons if not icon.ours)
    for handle, bearer in _weapon_bearers(view).items():
        label = clean(_weapon_label(view.who(bearer)))
        yield FormChoice(handle, label, word("icon", "device"), kinds=("device",))
    yield from (icon for icon in icons if icon.ours)


def hack_form(view: PlayersView, c: Combatant) -> MoveForm:
    """Build the form of every Matrix action, with the levels of access and the targets."""
    levels = tuple(
        FormChoice(id, word("level", id), str(hits)) for id, hits in ACCESS_LEVELS.items()
    )
    actions = tuple(
        FormChoice(
            id,
            word("hack", id),
            word("hack_aim", id),
            options=levels if id == "access" else (),
            kinds=action.kinds,
        )
        for id, action in ACTIONS.items()
    )
    return MoveForm("hack", actions, tuple(_hack_targets(view, c)))


def cybercombat_form(view: PlayersView, c: Combatant) -> MoveForm:
    """Build the form whose targets are the other uncrashed nodes with a monitor, IC first."""
    foes = (node for node in _other_nodes(view, c) if node.size and not node.crashed)
    ordered = sorted(foes, key=lambda node: node.kind != "ic")
    return MoveForm("cybercombat", (), tuple(_icon_choice(view, node) for node in ordered))


def plane_form(view: PlayersView, c: Combatant) -> MoveForm:
    """Build the form of reachable planes, with any machines to jump into as options of VR."""
    machines = [_icon_choice(view, node) for node in machines_to_jump_into(view.known, c)]
    options = (*machines, FormChoice("", _("No machine"))) if machines else ()
    choices = (
        FormChoice(to, word("destination", to), options=options if to == "vr" else ())
        for to in reachable_planes(c)
    )
    return MoveForm("plane", tuple(choices))
