"""Requirements of actions. Each returns why an action is unavailable, or None."""

from collections.abc import Callable

from core.mechanics.fight.reinforcements import due_reinforcements
from core.model.monitors import is_conscious
from core.model.nodes import NETWORKS, Node, all_nodes, armed_machines
from core.model.scene import Loot
from core.offers import matrix, spirits, weapons
from core.offers.magic import castings_to_act_through
from core.offers.personal import is_dying
from core.party import extract_party
from sr54.words.i18n import N_, _
from sr54.words.terms import word
from tui.desk import Desk
from tui.forms.campaign.greeting import why_no_party
from tui.forms.on_demand import proposals
from tui.who import CombatantFilter, anyone, next_group_attack, skilled

Need = Callable[[Desk], str | None]


def when(test: Callable[[Desk], object], otherwise: str) -> Need:
    """Return a need that is met when `test` passes, and otherwise gives that message."""
    return lambda desk: None if test(desk) else _(otherwise)


def some_combatant(where: CombatantFilter, otherwise: str, *, ic: bool = False) -> Need:
    """Return a need for a combatant who matches `where`. ICs count only if `ic` is set."""

    def is_here(desk: Desk) -> bool:
        return any(where(c) for c in desk.state.combatants.values() if ic or not c.ic)

    return when(is_here, otherwise)


def some_node(where: Callable[[Node], object], otherwise: str) -> Need:
    """Return a need for a Matrix node that matches `where`."""
    return when(lambda desk: any(map(where, all_nodes(desk.state))), otherwise)


def skill(id: str) -> Need:
    """Return a need for a conscious combatant who is trained in the skill."""

    def need(desk: Desk) -> str | None:
        if any(map(skilled(id), desk.state.combatants.values())):
            return None
        return _("Nobody conscious has {skill}.").format(skill=word("skill", id))

    return need


def both(first: Need, second: Need) -> Need:
    """Return a need that is met when both are."""
    return lambda desk: first(desk) or second(desk)


someone = some_combatant(anyone, N_("Nobody is here yet."))
someone_or_ic = some_combatant(anyone, N_("Nobody is here yet."), ic=True)
someone_conscious = some_combatant(is_conscious, N_("Nobody is conscious."))
magician = some_combatant(
    lambda c: is_conscious(c) and c.sheet.magic, N_("Nobody conscious has Magic.")
)
turn = when(lambda desk: desk.holder, N_("Nobody has the turn."))
delayed = some_combatant(lambda c: c.delayed, N_("Nobody has delayed their turn."), ic=True)
not_amending = when(
    lambda desk: not desk.visit, N_("Finish the amendment first, or leave it with Esc.")
)
undo = when(lambda desk: desk.history.undoable, N_("There is nothing more to undo."))
redo = when(lambda desk: desk.history.redo, N_("There is nothing to redo."))
spell = when(lambda desk: desk.state.spells, N_("No spell is running."))
spell_or_ritual = when(
    lambda desk: desk.state.spells or desk.state.rituals(), N_("No spell is running.")
)
usable_spell = when(
    lambda desk: castings_to_act_through(desk.state), N_("No running spell has such a use.")
)
defense = some_combatant(lambda c: c.defense or c.out_of_sight, N_("Nobody is protected."))
work = some_combatant(lambda c: c.work, N_("No summoning, binding or ritual is under way."))
spirit = some_combatant(spirits.is_spirit, N_("There is no spirit."))
spirit_owing_service = some_combatant(spirits.is_serving_spirit, N_("No spirit owes a service."))
spirit_on_task = some_combatant(spirits.is_on_task, N_("No service is in progress."))
banished = some_combatant(spirits.is_banished, N_("No banished spirit lingers."))
group_attack_to_repeat = when(next_group_attack, N_("No group that has attacked is up next."))
points = some_combatant(weapons.has_action_points, N_("Nobody has extra passes."))
automatic = some_combatant(
    weapons.has_automatic, N_("Nobody conscious carries an automatic weapon.")
)
dying = some_combatant(is_dying, N_("Nobody is dying."))
edge = some_combatant(lambda c: c.sheet.edge, N_("Nobody has Edge."))
condition = some_combatant(lambda c: c.conditions, N_("Nobody has a condition."), ic=True)
own_sheets = when(lambda desk: desk.library.sheets, N_("The library has no sheet of yours."))
reminder = when(lambda desk: desk.state.reminders, N_("There is no reminder."))
reinforcements = when(lambda desk: due_reinforcements(desk.state), N_("No reinforcements are due."))
scene = when(
    lambda desk: (scene := desk.state.scene) and (scene.text or scene.loot != Loot()),
    N_("This encounter has no scene. Scenes come from your notes."),
)
party: Need = why_no_party
a_fight = when(
    lambda desk: not desk.state.place_of, N_("This is the party's own screen: there is no fight.")
)
party_place = when(lambda desk: desk.state.place_of, N_("This is for the party's own screen."))
players = when(lambda desk: extract_party(desk.state), N_("Nobody is on the players' side."))
proposal = when(proposals.waiting_requests, N_("No proposal is waiting."))
online = some_combatant(
    matrix.has_a_persona, N_("Nobody is online with a deck or a commlink."), ic=True
)
operator = some_combatant(matrix.can_connect, N_("Nobody is online with a deck or a commlink."))
deck = some_combatant(matrix.has_a_deck, N_("No deck and no IC is online."), ic=True)
someone_in_network = some_combatant(
    lambda c: c.persona.inside, N_("Nobody is in a network."), ic=True
)
tap = some_combatant(lambda c: c.persona.taps, N_("No tap is open."), ic=True)
armed_machine = when(lambda desk: armed_machines(desk.state), N_("No machine has a weapon."))
node = some_node(lambda _node: True, N_("There is no icon."))
icon = some_node(lambda node: node.kind != "persona", N_("There is no icon."))
network = some_node(lambda node: node.kind in NETWORKS, N_("There is no network and no host."))
own_networks = when(lambda desk: desk.library.networks, N_("The library has no icon of yours."))
persona = when(
    lambda desk: desk.selected and desk.selected.matrix_rating,
    N_("The selected row has neither a deck nor a commlink."),
)
