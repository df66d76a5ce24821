"""A player's moves in the Matrix and between the planes, and what their forms offer."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.matrix.actions import ACTIONS
from core.matrix.cybercombat import Cybercombat
from core.matrix.hacking import Hack
from core.matrix.icons import hackable_weapons
from core.model.encounter import Combatant
from core.model.limits import Name
from core.model.matrix import LEVELS, HackAction, Level, Plane
from core.model.monitors import is_online
from core.model.nodes import Node, all_nodes
from core.people.planes import ChangePlane, machines_to_jump_into
from core.weapons.wielding import wield
from sr54.table.move import Move, id_of, names_of, reject
from sr54.table.outlook import Outlook
from sr54.table.page import Choice, MoveForm
from sr54.words import matrix
from sr54.words.i18n import _
from sr54.words.lines import clean
from sr54.words.terms import name, term, word

_ANY_GUN = "heavy_pistol"  # stands for another's weapon, which the players do not know


def _bearers(outlook: Outlook) -> dict[str, Combatant]:
    """Give those whose weapon can be hacked, by the handle of that weapon."""
    cast = outlook.view.magic.combatants
    others = (cast[s.who.id] for s in outlook.view.order if s.own is None and s.rough != "dead")
    return {
        outlook.handle("weapon", outlook.handles[c.id]): c for c in others if not (c.spirit or c.ic)
    }


def _weapon_of(outlook: Outlook, c: Combatant) -> str:
    return _("{whose}'s {what}").format(whose=names_of(outlook, [c.id]), what=_("weapon"))


class HackMove(Move, frozen=True, tag="hack"):
    action: HackAction
    target: Name | None = None
    level: Level = "guest"

    def known_command(self, outlook: Outlook, c: Combatant) -> Hack:
        persona, bearer = c.persona, _bearers(outlook).get(self.target or "")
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
            return replace(hack, target=bearer.id, weapon=_ANY_GUN)
        return replace(hack, target=id_of(outlook, self.target))

    def command(self, outlook: Outlook, c: Combatant) -> Hack:
        """Aim at the weapon that its bearer has in hand, and go on with any search."""
        hack = self.known_command(outlook, c)
        if hack.weapon and hack.target:
            bearer = outlook.state.combatants[hack.target]
            held, carried = wield(bearer, None), hackable_weapons(bearer)
            return replace(hack, weapon=(held if held in carried or not carried else carried[0]).id)
        search = outlook.state.combatants[c.id].persona.search
        return replace(hack, threshold=search.threshold) if search else hack

    def words(self, outlook: Outlook, c: Combatant) -> str:
        action, hack = word("hack", self.action), self.known_command(outlook, c)
        action += f" ({word('level', self.level)})" if self.action == "access" else ""
        if hack.target is None:
            return action
        bearer = _bearers(outlook).get(self.target or "")
        target = _weapon_of(outlook, bearer) if bearer else names_of(outlook, [hack.target])
        return _("{who}: {text}").format(who=action, text=target)


class CybercombatMove(Move, frozen=True, tag="cybercombat"):
    target: Name
    weak_spot: bool = False

    def command(self, outlook: Outlook, c: Combatant) -> Cybercombat:
        target, zone = id_of(outlook, self.target), c.persona.zone
        return Cybercombat(attacker=c.id, target=target, weak_spot=self.weak_spot, zone=zone)

    def words(self, outlook: Outlook, c: Combatant) -> str:
        how = [word("skill", "cybercombat")] + [word("maneuver", "weak_spot")] * self.weak_spot
        who = names_of(outlook, [id_of(outlook, self.target)])
        return _("Attack {who} ({how})").format(who=who, how=", ".join(how))


class PlaneMove(Move, frozen=True, tag="plane"):
    to: Plane
    machine: Name | None = None

    def command(self, outlook: Outlook, c: Combatant) -> ChangePlane:
        if self.to not in planes_of(c):
            reject(_("Your character cannot do that now."))
        return ChangePlane(
            who=c.id, to=self.to, machine=self.machine and id_of(outlook, self.machine)
        )

    def words(self, outlook: Outlook, c: Combatant) -> str:
        place = word("destination", self.to)
        if self.machine:
            place = names_of(outlook, [id_of(outlook, self.machine)])
        return _("{who}: {text}").format(who=_("Change plane"), text=place)


def planes_of(c: Combatant) -> list[Plane]:
    """List where their sheet lets them go. A rigger in VR can still change machines."""
    sheet = c.sheet
    able: dict[Plane, object] = {
        "body": True,
        "vr": is_online(c) and (sheet.deck or sheet.rig),
        "perceiving": "astral_sight" in sheet.qualities,
        "projecting": "projection" in sheet.qualities,
    }
    return [to for to, can in able.items() if can and (to != c.plane or (to == "vr" and sheet.rig))]


def _icon(outlook: Outlook, node: Node) -> Choice:
    kind = word("icon", "persona") if node.kind == "persona" else matrix.kind_of(node)
    detail = f"{kind}, {term(node.trouble)}" if node.trouble else kind
    handle, ours = outlook.handles[node.id], node.who.side in outlook.sides
    return Choice(handle, clean(name(node.who)), detail, ours=ours, kinds=(node.kind,))


def _nodes(outlook: Outlook, c: Combatant) -> list[Node]:
    """List the others' icons, then their personas, then all that is of the players' side."""
    nodes = (node for node in all_nodes(outlook.view.magic) if node.id != c.id)
    return sorted(nodes, key=lambda node: (node.who.side in outlook.sides, node.kind == "persona"))


def _hack_targets(outlook: Outlook, c: Combatant) -> Iterator[Choice]:
    icons = [_icon(outlook, node) for node in _nodes(outlook, c)]
    yield from (icon for icon in icons if not icon.ours)
    for handle, bearer in _bearers(outlook).items():
        yield Choice(
            handle, clean(_weapon_of(outlook, bearer)), word("icon", "device"), kinds=("device",)
        )
    yield from (icon for icon in icons if icon.ours)


def hack_form(outlook: Outlook, c: Combatant) -> MoveForm:
    levels = tuple(Choice(id, word("level", id), str(hits)) for id, hits in LEVELS.items())
    actions = tuple(
        Choice(
            id,
            word("hack", id),
            word("hack_aim", id),
            options=levels if id == "access" else (),
            kinds=action.kinds,
        )
        for id, action in ACTIONS.items()
    )
    return MoveForm("hack", actions, tuple(_hack_targets(outlook, c)))


def cybercombat_form(outlook: Outlook, c: Combatant) -> MoveForm:
    foes = (node for node in _nodes(outlook, c) if node.size and not node.crashed)
    ordered = sorted(foes, key=lambda node: node.kind != "ic")
    return MoveForm("cybercombat", (), tuple(_icon(outlook, node) for node in ordered))


def plane_form(outlook: Outlook, c: Combatant) -> MoveForm:
    machines = [_icon(outlook, node) for node in machines_to_jump_into(outlook.view.magic, c)]
    options = (*machines, Choice("", _("No machine"))) if machines else ()
    choices = (
        Choice(to, word("destination", to), options=options if to == "vr" else ())
        for to in planes_of(c)
    )
    return MoveForm("plane", tuple(choices))
