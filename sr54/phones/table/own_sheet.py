"""Builds the sheet of a seat's character: monitors, ratings, pools, gear, money and items."""

from collections.abc import Iterator
from typing import get_args

from core.mechanics.magic.defense import defense_dice
from core.mechanics.matrix.machines import machine_stand_in
from core.mechanics.weapons.action_points import action_points_left
from core.mechanics.weapons.wielding import rounds_left
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.ledger import latest_first
from core.model.limits import Attribute
from core.model.monitors import matrix_boxes
from core.model.nodes import icon_who
from core.model.sheet import Sheet
from core.offers.magic import known_spells
from core.secrecy.view import PlayersView
from sr54.phones.table import public
from sr54.phones.table.page import Figure, Monitor, OwnSheet
from sr54.players.handout import SeatedCharacter
from sr54.words import matrix, sentences, status
from sr54.words.amounts import ledger_line_texts, sorted_items
from sr54.words.i18n import _
from sr54.words.lines import clean, fold_for_search
from sr54.words.spells import spell_dv_text
from sr54.words.terms import name, signed, term, word

_SPECIAL_RATINGS = "edge", "magic", "essence", "body", "armor", "passes", "deck", "commlink", "rig"


def _resource_figures(view: PlayersView, c: Combatant) -> Iterator[Figure]:
    """Yield the wound modifier, then any overall modifier, Edge, defense dice and action points."""
    known, dice, sheet = view.known, view.dice[c.id], c.sheet
    yield Figure(_("Wound modifier"), signed(dice.wounds))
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


def _attribute_figures(sheet: Sheet) -> Iterator[Figure]:
    """Yield the four attributes, then each special rating that is not 0."""
    ratings = {id: getattr(sheet, id) for id in (*get_args(Attribute), *_SPECIAL_RATINGS)}
    ratings["armor"] = sheet.best_armor
    yield from (Figure(word("field", id), str(n)) for id, n in ratings.items() if n)


def _skill_figures(me: SeatedCharacter) -> list[Figure]:
    """List each skill and its rating, with its pool and the sum behind that."""
    figures = (
        Figure(
            clean(f"{word('skill', id)} {me.own.sheet.skill(id)}"),
            str(size),
            clean(sentences.parts_as_sum(reasons)),
        )
        for id, (size, reasons) in me.skills.items()
    )
    return sorted(figures, key=lambda figure: fold_for_search(figure.label))


def _about_figures(known: Encounter, sheet: Sheet) -> Iterator[Figure]:
    """Yield the parts of a sheet that are words, each under its label."""
    tradition = known.tradition(sheet.tradition) if sheet.tradition else None
    texts = {
        "metatype": word("metatype", sheet.metatype or ""),
        "qualities": ", ".join(word("quality", id) for id in sheet.qualities),
        "tradition": (tradition.name or word("tradition", tradition.id)) if tradition else "",
        "knowledges": ", ".join(sheet.knowledges),
        "skillwires": ", ".join(word("skill", id) for id in sheet.skillwires),
        "background": "\n".join(map(clean, sheet.background.splitlines())),
    }
    yield from (Figure(word("field", id), "", text) for id, text in texts.items() if text)


def build_own_sheet(me: SeatedCharacter) -> OwnSheet:
    """Build the sheet that a player's phone shows."""
    view, c = me.view, me.own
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
        attributes=tuple(_attribute_figures(c.sheet)),
        skills=tuple(_skill_figures(me)),
        about=tuple(_about_figures(view.known, c.sheet)),
        karma=c.karma or 0,
        nuyen=c.nuyen,
        items=tuple(Figure(clean(item), str(count)) for item, count in sorted_items(c.items)),
        ledger=tuple(Figure(*ledger_line_texts(line)) for line in latest_first(c.ledger)),
    )
