"""Builds the sheet of a seat's character: monitors, resources, pools, weapons and spells."""

from collections.abc import Iterator

from core.mechanics.magic.defense import defense_dice
from core.mechanics.matrix.machines import machine_stand_in
from core.mechanics.weapons.action_points import action_points_left
from core.mechanics.weapons.wielding import rounds_left
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import matrix_boxes
from core.model.nodes import icon_who
from core.offers.magic import known_spells
from core.secrecy.view import PlayersView
from sr54.phones.table import public
from sr54.phones.table.page import Figure, Monitor, OwnSheet
from sr54.words import matrix, sentences, status
from sr54.words.i18n import _
from sr54.words.lines import clean
from sr54.words.spells import spell_dv_text
from sr54.words.terms import name, signed, term, word


def _resource_figures(view: PlayersView, c: Combatant) -> Iterator[Figure]:
    """Yield the wound modifier, then any overall modifier, Edge, defense dice and action points."""
    known, dice, sheet = view.known, view.dice[c.id], c.sheet
    yield Figure(_("Wounds"), signed(dice.wounds))
    if dice.modifier != dice.wounds:
        yield Figure(_("All tests"), signed(dice.modifier))
    if sheet.edge:
        yield Figure(word("field", "edge"), f"{c.edge_left}/{sheet.edge}")
    if defense := defense_dice(known, c):
        yield Figure(_("Defense dice"), str(defense))
    if c.passes:
        yield Figure(_("Action points"), f"{action_points_left(known, c)}/{c.passes}")


def _pool_figures(view: PlayersView, c: Combatant) -> Iterator[Figure]:
    """Yield each dice pool's size with the sum behind it, or nothing for the dead."""
    for purpose, (size, reasons) in () if c.dead else view.dice[c.id].pools.items():
        why = sentences.parts_as_sum(reasons) or _("cannot defend")
        yield Figure(sentences.pool_label(purpose), str(size), clean(why))
    if (astral := view.dice[c.id].astral) and not c.dead:
        why = sentences.parts_as_sum(astral.reasons)
        yield Figure(word("skill", "astral_combat"), str(astral.size), clean(why))


def _weapon_figures(c: Combatant) -> Iterator[Figure]:
    """Yield each weapon on the sheet, with its ammunition left and its other figures."""
    for arm in list(c.sheet.usable_weapons().values())[: len(c.sheet.weapons)]:
        rounds = f"{rounds_left(c, arm)}/{arm.rounds}" if arm.rounds else ""
        about = status.weapon_stats_text(c, arm).removesuffix(f", {rounds}")
        yield Figure(clean(term(arm.term)), rounds, about)


def _machine_figures(known: Encounter, c: Combatant) -> Iterator[Figure]:
    """Yield each machine that a character owns or is in, with its Structure and its rounds."""
    for machine in known.machines():
        if machine.owner == c.id or machine.id == c.machine:
            guns = _weapon_figures(machine_stand_in(c, machine))
            rounds = ", ".join(f"{gun.label} {gun.value}".strip() for gun in guns)
            is_ours = machine.side == c.side  # another side's Structure is not known
            structure = matrix.structure_text(machine) if is_ours else ""
            yield Figure(clean(name(icon_who(known, machine))), structure, rounds)


def _spells_and_spirits(known: Encounter, id: str) -> Iterator[str]:
    """Yield a line for each spell that this character sustains, and each of their spirits."""
    yield from (
        status.running_spell_text(known, one) for one in known.sustained() if one.caster == id
    )
    for c in known.everyone():
        if c.spirit and c.spirit.master == id:
            yield status.spirit_summary(known, c, c.spirit)


def _monitors(known: Encounter, c: Combatant) -> Iterator[Monitor]:
    """Yield the body's monitors, then the Matrix monitor if it is worth showing."""
    yield from public.body_monitors(c)
    if matrix.shows_matrix_monitor(known, c):
        yield Monitor(_("Matrix"), matrix_boxes(c.matrix_rating), c.persona.working.boxes)


def _access_and_tap_figures(known: Encounter, c: Combatant) -> Iterator[Figure]:
    """Yield the count and names of the icons that a character has access to, or taps."""
    for label, items in matrix.access_and_taps(known, c).items():
        yield Figure(label, str(len(items)), clean(", ".join(items)))


def build_own_sheet(view: PlayersView, c: Combatant) -> OwnSheet:
    """Build the sheet that a player's phone shows."""
    spells = (Figure(clean(term(s.term)), spell_dv_text(s)) for s in known_spells(view.known, c))
    return OwnSheet(
        tuple(_monitors(view.known, c)),
        public.player_tags(view, c),
        tuple(_resource_figures(view, c)),
        tuple(_pool_figures(view, c)),
        tuple(_weapon_figures(c)),
        tuple(spells),
        tuple(Figure(clean(text), "") for text in _spells_and_spirits(view.known, c.id)),
        tuple(_access_and_tap_figures(view.known, c)),
        tuple(_machine_figures(view.known, c)),
    )
