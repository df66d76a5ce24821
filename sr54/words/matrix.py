"""Describes the Matrix in short texts: the tree of icons, and each one's tags."""

from collections.abc import Iterator
from typing import NamedTuple

from core.mechanics.matrix.connection import noise_modifier
from core.model.armory import ARMORY, Weapon
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.matrix import Blueprint, Icon
from core.model.nodes import Node, all_nodes, find_node, icon_who, uses_a_deck, walk_node_tree
from core.model.visibility import ids_out_of_sight
from core.offers.matrix import DISTANCES
from sr54.words.i18n import _
from sr54.words.lines import CAUTION, DANGER, GOOD, MAGIC, PLAIN, QUIET, Span
from sr54.words.terms import name, signed, term, word


class Branch(NamedTuple):
    """One line of the tree. Its `tags` say what has happened to it, and `about` what it is."""

    depth: int
    node: Node
    label: str
    tags: list[Span]
    about: list[Span]


def node_name(encounter: Encounter, id: str) -> str:
    """Return the display name of the icon with this id, or else of the combatant."""
    if icon := encounter.icons.get(id):
        return name(icon_who(encounter, icon))
    return name(encounter.combatants[id])


def node_kind_text(node: Node) -> str:
    """Return the word for what a node is, such as "Host" or "Deck"."""
    if node.kind == "persona" and node.user:
        return word("field", "deck" if node.user.sheet.deck else "commlink")
    return word("icon", "machine" if node.icon and node.icon.is_machine else node.kind)


def whereabouts(encounter: Encounter, c: Combatant) -> str:
    """Return the plane or machine that someone is in, or "" if they are in their body."""
    if c.machine:
        return _("in {place}").format(place=node_name(encounter, c.machine))
    places = {"vr": _("VR"), "perceiving": _("perceives"), "projecting": _("projects")}
    return places[c.place.plane] if c.place else ""


def distance_label(meters: int) -> str:
    """Describe one of the distances that a Matrix action offers, with its noise."""
    labels = (
        _("20 m, or one node"),
        _("100 m, or the next node"),
        _("1 km, or one network"),
        _("10 km, or the next network"),
        _("further, or another grid"),
    )
    return f"{labels[DISTANCES.index(meters)]} ({signed(noise_modifier(meters))})"


def structure_text(machine: Icon) -> str:
    """Return a machine's damage as text, such as "Structure 2/8"."""
    return f"{word('field', 'structure')} {machine.marked}/{machine.structure_boxes}"


def weapon_names(weapons: tuple[str | Weapon, ...]) -> list[str]:
    """Return the names of weapons given whole or by id, skipping ids that the armory lacks."""
    known = (ARMORY.get(arm) if isinstance(arm, str) else arm for arm in weapons)
    return [term(arm.term) for arm in known if arm]


def node_summary(node: Node) -> str:
    """Describe an icon in one line, for a picker."""
    parts = [f"{node_kind_text(node)} {node.rating}", node.who.side]
    parts += [f"{node.working.boxes}/{node.size}"] if node.working.boxes else []
    parts += [structure_text(node.icon)] if node.icon and node.icon.is_machine else []
    parts += [term(node.trouble)] if node.trouble else []
    parts += [_("hidden")] if node.who.hidden else []
    return " · ".join(filter(None, parts))


def blueprint_summary(plans: tuple[Blueprint, ...]) -> str:
    """Describe a library entry of icons in one line, for a picker."""
    parts = []
    for plan in plans:
        kind = word("icon", "machine" if plan.structure is not None else plan.kind)
        parts += [f"{kind} {plan.rating}", *weapon_names(plan.weapons)]
    return ", ".join(parts)


def _hacker_tags(encounter: Encounter, c: Combatant, *, for_the_gm: bool) -> Iterator[Span]:
    """Yield the tags for a persona's Overwatch, the network that it is in, and its search."""
    persona = c.persona
    if for_the_gm and not c.ic and (c.sheet.deck or persona.overwatch):
        yield f"{word('field', 'overwatch')} {persona.overwatch}", CAUTION
    if persona.inside:
        yield _("in {place}").format(place=node_name(encounter, persona.inside[-1].network)), PLAIN
    if persona.search:
        found = f"{persona.search.hits}/{persona.search.threshold}"
        yield f"{word('hack', 'search')} {found}", PLAIN


def _state_tags(
    encounter: Encounter, node: Node, users: list[Combatant], *, for_the_gm: bool
) -> Iterator[Span]:
    """Yield the tags for what has happened to a node: damage, access, taps and so on."""
    if node.trouble:
        yield term(node.trouble).upper(), DANGER
    if node.user:
        yield from _hacker_tags(encounter, node.user, for_the_gm=for_the_gm)
    if node.icon and node.icon.marked and not node.icon.destroyed:
        yield structure_text(node.icon), DANGER
    for c in users:
        if level := c.persona.access.get(node.id):
            yield f"{name(c)} {word('level', level)}", GOOD
        if node.id in c.persona.taps:
            yield _("{who} taps").format(who=name(c)), GOOD
        if c.machine == node.id:
            yield _("{who} is in it").format(who=name(c)), PLAIN
    if for_the_gm and node.working.silence:
        yield f"{word('field', 'signature')} {node.signature}", PLAIN


def _description_tags(node: Node, *, hidden: bool, for_the_gm: bool) -> Iterator[Span]:
    """Yield the tags for what a node is: its kind, its cipher, its weapons and so on."""
    cipher, machine = node.working.cipher, node.icon if node.icon and node.icon.structure else None
    if hidden:
        yield _("hidden"), f"bold {MAGIC}"
    if cipher is not None:
        yield f"{word('field', 'cipher')} {cipher}" if for_the_gm else _("encrypted"), PLAIN
    if node.state == "armed":
        yield word("icon_state", "armed"), CAUTION
    if not node.who.belonging and (for_the_gm or node.kind != "persona"):
        yield node_kind_text(node), QUIET
    if machine and not machine.marked:
        yield structure_text(machine), QUIET
    if node.icon:
        yield from ((weapon, QUIET) for weapon in weapon_names(node.icon.weapons))


def icon_tree(encounter: Encounter, *, for_the_gm: bool) -> list[Branch]:
    """List the icons under their servers. A commlink that nobody has touched is left out.

    For the players, `encounter` is the one that they know.
    """
    nodes = all_nodes(encounter)
    users = [c for c in encounter.everyone() if c.matrix or c.machine]
    unseen = ids_out_of_sight(encounter, encounter.players_sides()) if for_the_gm else ()
    in_use = {node.on for node in nodes}
    in_use.update(id for c in users for id in (c.id, *c.persona.access, *c.persona.taps))
    listed = [
        node
        for node in nodes
        if node.kind != "persona" or node.id in in_use or (node.user and node.user.sheet.deck)
    ]
    return [
        Branch(
            depth,
            node,
            # Under what it belongs to, it need not name that.
            term(own.what) if (own := node.who.belonging) and depth else name(node.who),
            list(_state_tags(encounter, node, users, for_the_gm=for_the_gm)),
            list(_description_tags(node, hidden=node.id in unseen, for_the_gm=for_the_gm)),
        )
        for depth, node in walk_node_tree(listed)
    ]


def tree_in_play(encounter: Encounter, *, for_the_gm: bool) -> list[Branch]:
    """Return the tree of icons, or an empty list if this fight has no icons."""
    return icon_tree(encounter, for_the_gm=for_the_gm) if encounter.has_icons() else []


def access_and_taps(encounter: Encounter, c: Combatant) -> dict[str, list[str]]:
    """Return, by label, the icons that someone has access to, with its level, and those tapped."""
    access = sorted(c.persona.access.items())
    held = {
        word("field", "access"): [
            f"{node_name(encounter, id)} ({word('level', level)})" for id, level in access
        ],
        _("Taps"): [node_name(encounter, id) for id in c.persona.taps],
    }
    return {label: items for label, items in held.items() if items}


def shows_matrix_monitor(encounter: Encounter, c: Combatant) -> bool:
    """Return whether someone's Matrix monitor is worth showing."""
    is_active = bool(c.ic or c.matrix or uses_a_deck(encounter, c))
    return is_active and find_node(encounter, c.id) is not None
