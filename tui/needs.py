"""Requirements of actions. Each returns why an action is unavailable, or None."""

from collections.abc import Callable

from core.model.monitors import conscious
from core.model.nodes import NETWORKS, Node, all_nodes, armed_machines
from core.party import party_in
from saves.campaign import parties
from sr54.words.i18n import N_, _
from sr54.words.terms import word
from tui.desk import Desk
from tui.forms.campaign.greeting import why_none
from tui.forms.on_demand import (
    arsenal,
    attacks,
    controls,
    hacking,
    proposals,
    skill_tests,
    spirits,
    sustaining,
)
from tui.who import Where, anyone, follower, skilled

Need = Callable[[Desk], str | None]


def when(test: Callable[[Desk], object], otherwise: str) -> Need:
    """Return a need that is met when `test` passes, and otherwise gives that message."""
    return lambda desk: None if test(desk) else _(otherwise)


def anybody(where: Where, otherwise: str, *, ic: bool = False) -> Need:
    """Return a need for a combatant who matches `where`. ICs count only if `ic` is set."""

    def is_here(desk: Desk) -> bool:
        return any(where(c) for c in desk.state.combatants.values() if ic or not c.ic)

    return when(is_here, otherwise)


def an_icon(where: Callable[[Node], object], otherwise: str) -> Need:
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


someone = anybody(anyone, N_("Nobody is here yet."))
a_row = anybody(anyone, N_("Nobody is here yet."), ic=True)
awake = anybody(conscious, N_("Nobody is conscious."))
magician = anybody(lambda c: conscious(c) and c.sheet.magic, N_("Nobody conscious has Magic."))
turn = when(lambda desk: desk.holder, N_("Nobody has the turn."))
delayed = anybody(lambda c: c.delayed, N_("Nobody is holding a turn."), ic=True)
present = when(lambda desk: not desk.visit, N_("Finish the amendment first, or leave it with Esc."))
undo = when(lambda desk: desk.history.undoable, N_("There is nothing more to undo."))
redo = when(lambda desk: desk.history.redo, N_("There is nothing to redo."))
spell = when(lambda desk: desk.state.spells, N_("No spell is running."))
spell_or_ritual = when(
    lambda desk: desk.state.spells or desk.state.rituals(), N_("No spell is running.")
)
usable_spell = when(sustaining.usable, N_("No running spell can be acted through."))
defense = anybody(lambda c: c.defense or c.out_of_sight, N_("Nobody is protected."))
work = anybody(lambda c: c.work, N_("No long work is under way."))
spirit = anybody(spirits.is_spirit, N_("There is no spirit."))
servant = anybody(spirits.serves, N_("No spirit owes a service."))
task = anybody(spirits.on_task, N_("No service is in progress."))
banished = anybody(spirits.is_banished, N_("No banished spirit lingers."))
group = when(follower, N_("No group that has attacked is up next."))
points = anybody(attacks.has_points, N_("Nobody has extra passes."))
automatic = anybody(arsenal.has_automatic, N_("Nobody conscious carries an automatic weapon."))
dying = anybody(skill_tests.is_dying, N_("Nobody is dying."))
edge = anybody(lambda c: c.sheet.edge, N_("Nobody has Edge."))
condition = anybody(lambda c: c.conditions, N_("Nobody has a condition."), ic=True)
own_sheets = when(lambda desk: desk.library.sheets, N_("The library has no sheet of yours."))
reminder = when(lambda desk: desk.state.reminders, N_("There is no reminder."))
party: Need = why_none
any_party = when(lambda _desk: parties.first(), N_("No party has fought yet."))
players = when(lambda desk: party_in(desk.state), N_("Nobody is on the players' side."))
proposal = when(proposals.waiting, N_("No proposal is waiting."))
online = anybody(hacking.has_a_persona, N_("Nobody is online with a deck or a commlink."), ic=True)
operator = anybody(controls.can_connect, N_("Nobody is online with a deck or a commlink."))
deck = anybody(hacking.has_a_deck, N_("No deck and no IC is online."), ic=True)
inside = anybody(hacking.is_inside, N_("Nobody is in a network."), ic=True)
tap = anybody(hacking.has_a_tap, N_("No tap is open."), ic=True)
armed_machine = when(lambda desk: armed_machines(desk.state), N_("No machine has a weapon."))
node = an_icon(lambda _node: True, N_("There is no icon."))
icon = an_icon(lambda node: node.kind != "persona", N_("There is no icon."))
network = an_icon(lambda node: node.kind in NETWORKS, N_("There is no network and no host."))
own_networks = when(lambda desk: desk.library.networks, N_("The library has no icon of yours."))
persona = when(
    lambda desk: desk.selected and desk.selected.matrix_rating,
    N_("The selected row has neither a deck nor a commlink."),
)
