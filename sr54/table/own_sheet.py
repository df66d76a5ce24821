"""A seat's own character: monitors, resources, pools with their reasons, weapons and spells."""

from collections.abc import Iterator

from core.magic.defense import defense_dice
from core.matrix.machines import at_the_controls
from core.model.encounter import Combatant, Encounter
from core.model.grimoire import GRIMOIRE
from core.model.monitors import matrix_boxes
from core.model.spell import Spell
from core.rolls.usual_pools import usual_pools
from core.secrecy.reasons import known_reasons
from core.weapons.action_points import points_left
from core.weapons.wielding import rounds_left
from sr54.table import public
from sr54.table.outlook import Outlook
from sr54.table.page import Figure, Monitor, OwnSheet
from sr54.words import matrix, sentences, status
from sr54.words.i18n import _
from sr54.words.lines import clean
from sr54.words.spells import spell_dv_text
from sr54.words.terms import signed, term, word


def known_spells(outlook: Outlook, c: Combatant) -> list[Spell]:
    book = GRIMOIRE | outlook.state.lore.spells
    return [book[id] for id in dict.fromkeys(c.sheet.spells) if id in book]


def in_control(outlook: Outlook, c: Combatant) -> Combatant:
    """Give whoever holds their weapons: themselves, or the stand-in of the machine they are in."""
    machine = outlook.view.magic.icons.get(c.machine or "")
    return at_the_controls(c, machine) if machine else c


def _figures(outlook: Outlook, c: Combatant) -> Iterator[Figure]:
    known, dice, sheet = outlook.view.magic, outlook.view.dice[c.id], c.sheet
    yield Figure(_("Wounds"), signed(dice.wounds))
    if dice.modifier != dice.wounds:
        yield Figure(_("All tests"), signed(dice.modifier))
    if sheet.edge:
        yield Figure(word("field", "edge"), f"{c.edge_left}/{sheet.edge}")
    if defense := defense_dice(known, c):
        yield Figure(_("Defense dice"), str(defense))
    if c.passes:
        yield Figure(_("Action points"), f"{points_left(known, c)}/{c.passes}")


def _pools(outlook: Outlook, id: str) -> Iterator[Figure]:
    """Give the true pools, as `watch` does. Only their reasons are held back."""
    c = outlook.state.combatants[id]
    for purpose, pool in () if c.dead else usual_pools(outlook.state, c).items():
        why = sentences.sum_of(known_reasons(outlook.state, c, pool, outlook.sides))
        yield Figure(
            sentences.pool_label(purpose), str(pool.size), clean(why or _("cannot defend"))
        )


def _weapons(c: Combatant) -> Iterator[Figure]:
    for arm in list(c.sheet.arms().values())[: len(c.sheet.weapons)]:
        rounds = f"{rounds_left(c, arm)}/{arm.rounds}" if arm.rounds else ""
        about = status.weapon(c, arm).removesuffix(f", {rounds}")
        yield Figure(clean(term(arm.term)), rounds, about)


def _kept(known: Encounter, id: str) -> Iterator[str]:
    yield from (status.casting(known, one) for one in known.sustained() if one.caster == id)
    for c in known.everyone():
        if c.spirit and c.spirit.master == id:
            yield status.spirit(known, c, c.spirit)


def _monitors(known: Encounter, c: Combatant) -> Iterator[Monitor]:
    yield from public.monitors(c)
    if matrix.shows_a_monitor(known, c):
        yield Monitor(_("Matrix"), matrix_boxes(c.matrix_rating), c.persona.working.boxes)


def _holdings(known: Encounter, c: Combatant) -> Iterator[Figure]:
    for label, items in matrix.holdings(known, c).items():
        yield Figure(label, str(len(items)), clean(", ".join(items)))


def own_sheet(outlook: Outlook, id: str) -> OwnSheet:
    c = outlook.characters[id]
    spells = (Figure(clean(term(s.term)), spell_dv_text(s)) for s in known_spells(outlook, c))
    return OwnSheet(
        tuple(_monitors(outlook.view.magic, c)),
        public.tags(outlook.view, c),
        tuple(_figures(outlook, c)),
        tuple(_pools(outlook, id)),
        tuple(_weapons(in_control(outlook, c))),
        tuple(spells),
        tuple(Figure(clean(text), "") for text in _kept(outlook.view.magic, id)),
        tuple(_holdings(outlook.view.magic, c)),
    )
