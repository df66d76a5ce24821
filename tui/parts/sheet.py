"""Draws a combatant's sheet, as a short summary or as a full page."""

import re
from typing import get_args

from core.dice.pools import Pool
from core.dice.rolls import Roll
from core.mechanics.magic.effects import describe_spell_effect
from core.mechanics.usual_pools import usual_pools
from core.mechanics.weapons.action_points import action_points_left
from core.mechanics.weapons.wielding import choose_weapon
from core.model.auras import active_auras, visual_signature
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.ledger import latest_first
from core.model.limits import Attribute
from core.model.monitors import matrix_boxes, physical_max, stun_max
from core.model.sheet import FULL_ESSENCE
from sr54.words import matrix, sentences, status
from sr54.words.amounts import amount, item_texts, ledger_line_texts
from sr54.words.i18n import _, pgettext
from sr54.words.lines import CAUTION, DANGER, GOOD, MAGIC, PLAIN, QUIET, STRONG, Line, joined, line
from sr54.words.sentences import pool_label
from sr54.words.terms import name, number, term, word
from tui.kit.text import fit, flow, width, wrap
from tui.parts.monitors import matrix_bar, physical_bar, stun_bar


def pools(encounter: Encounter, c: Combatant) -> dict[str, Pool]:
    """Return the combatant's usual dice pools, by label."""
    return {pool_label(purpose): pool for purpose, pool in usual_pools(encounter, c).items()}


def _figure(label: str, value: object) -> Line:
    return line((f"{label} ", QUIET), (str(value), STRONG))


def pool_figures(encounter: Encounter, c: Combatant) -> list[Line]:
    """Return each usual pool's label and size, or [] for the dead."""
    found = {} if c.dead else pools(encounter, c)
    return [_figure(label, pool.size) for label, pool in found.items()]


def pool_lines(encounter: Encounter, c: Combatant, cells: int) -> list[Line]:
    """Return the lines for each usual pool, with the parts that add up to it, or [] if dead."""
    found = {} if c.dead else pools(encounter, c)
    labels = max(map(len, found), default=0)
    lines = []
    for label, pool in found.items():
        roll = Roll("test", c.who, pool, pool.size, 0, "rolled" if pool.base else "helpless")
        head = line(label.ljust(labels), (f"{pool.size:>3}  ", STRONG))
        parts = sentences.pool_parts(roll)
        if width(head + line(parts)) > cells:
            parts = sentences.pool_parts(roll, short=True)
        terms = (line((text, QUIET)) for text in re.split(" (?=[+−] )", parts))
        for index, row in enumerate(flow(terms, cells - width(head), 1)):
            lines.append((line(" " * width(head)) if index else head) + row)
    return lines


def resources(encounter: Encounter, c: Combatant) -> list[Line]:
    """Return the labeled figures for Edge, armor, Body, Magic, Matrix gear and action points."""
    sheet, figures = c.sheet, []
    if sheet.edge:
        figures.append(_figure(word("field", "edge"), f"{c.edge_left}/{sheet.edge}"))
    ratings = {"armor": sheet.best_armor, "body": sheet.body, "magic": sheet.magic}
    if matrix.shows_matrix_monitor(encounter, c):
        ratings |= {"deck": sheet.deck, "rig": sheet.rig, "overwatch": c.persona.overwatch}
    figures += [_figure(word("field", id), rating) for id, rating in ratings.items() if rating]
    if c.passes:
        figures.append(
            _figure(_("Action points"), f"{action_points_left(encounter, c)}/{c.passes}")
        )
    return figures


def attributes(c: Combatant) -> list[Line]:
    """Return a labeled figure for each attribute, or only the rating for an IC."""
    if c.ic:
        return [_figure(word("field", "rating"), c.ic.rating)]
    return [_figure(word("field", id), getattr(c.sheet, id)) for id in get_args(Attribute)]


def monitor_lines(c: Combatant, *, in_the_matrix: bool = False) -> list[Line]:
    """Return a line with a label, bar and count for each monitor.

    `in_the_matrix` adds the Matrix monitor, which is the only one that an IC has.
    """
    size = physical_max(c.sheet)
    if c.ic:
        monitors = []
    elif c.sheet.monitors == "single":
        monitors = [(_("Boxes"), physical_bar(c), c.physical + c.stun, size)]
    else:
        monitors = [
            (word("field", "physical"), physical_bar(c), c.physical, size),
            (pgettext("column", "Stun"), stun_bar(c), c.stun, stun_max(c.sheet)),
        ]
    if c.ic or in_the_matrix:
        boxes = c.persona.working.boxes
        monitors.append((_("Matrix"), matrix_bar(c), boxes, matrix_boxes(c.matrix_rating)))
    labels = max(len(label) for label, *_rest in monitors)
    bars = max(width(bar) for _label, bar, *_rest in monitors)
    return [
        line((label.ljust(labels + 1), QUIET), fit(bar, bars, right=True), f" {marked:>2}/{size}")
        for label, bar, marked, size in monitors
    ]


def _listed(label: str, items: list[str], cells: int) -> list[Line]:
    """Return a label and its comma-separated items, wrapped, or [] without items."""
    return wrap(line((f"{label} ", QUIET), ", ".join(items)), cells, 2) if items else []


def weapon_lines(c: Combatant, cells: int) -> list[Line]:
    """Return the wrapped lines for each weapon on the sheet, with its figures."""
    carried = list(c.sheet.usable_weapons().values())[: len(c.sheet.weapons)]
    return [
        row
        for w in carried
        for row in _listed(term(w.term), [status.weapon_stats_text(c, w)], cells)
    ]


def skill_lines(c: Combatant, cells: int) -> list[Line]:
    """Return the wrapped lists of skills and qualities, or [] for an IC."""
    if c.ic:
        return []
    skills = [f"{word('skill', id)}\u00a0{n}" for id, n in c.sheet.skills.items()]
    qualities = [word("quality", id) for id in c.sheet.qualities]
    return [
        *_listed(_("Skills"), skills, cells),
        *_listed(word("field", "knowledges"), list(c.sheet.knowledges), cells),
        *_listed(word("field", "qualities"), qualities, cells),
    ]


def item_lines(c: Combatant, cells: int) -> list[Line]:
    """Return the wrapped list of someone's items, or [] if they have none."""
    return _listed(word("field", "items"), item_texts(c.items), cells)


def _balances(c: Combatant) -> list[Line]:
    """Return the labeled figures for karma and nuyen, less those that were never counted."""
    figures = [] if c.karma is None else [_figure(word("field", "karma"), number(c.karma))]
    return figures + ([_figure(word("field", "nuyen"), amount(c.nuyen))] if c.nuyen else [])


def ledger_lines(c: Combatant, cells: int) -> list[Line]:
    """Return what someone has gained and spent lately, the latest first."""
    texts = map(ledger_line_texts, latest_first(c.ledger))
    rows = (joined((line(figures), line((about, QUIET))), " ") for about, figures in texts)
    return [row for text in rows for row in wrap(text, cells, 2)]


def belongings_card(c: Combatant, cells: int) -> list[Line]:
    """Return someone's karma, nuyen and items, and what they have gained and spent lately."""
    return flow(_balances(c), cells, 2) + item_lines(c, cells) + ledger_lines(c, cells)


def gear_lines(c: Combatant, cells: int) -> list[Line]:
    """Return the wrapped lists of gear (Matrix, implanted armor, resistances) and skillwires."""
    sheet, ratings = c.sheet, ("deck", "deck_passes", "commlink", "rig", "implanted_armor")
    gear = [f"{word('field', id)}\u00a0{n}" for id in ratings if (n := getattr(sheet, id))]
    gear += [word("field", "trodes")] if sheet.trodes else []
    gear += [f"{word('resistance', id)}\u00a0{n}" for id, n in sheet.resistances.items() if n]
    wires = [word("skill", id) for id in sheet.skillwires]
    return _listed(_("Gear"), gear, cells) + _listed(word("field", "skillwires"), wires, cells)


def spell_lines(encounter: Encounter, c: Combatant, cells: int) -> list[Line]:
    """Return the wrapped list of the spells on the sheet, or [] if there are none."""
    spells = [term(encounter.spell(id).term) for id in c.sheet.spells]
    return _listed(word("field", "spells"), spells, cells)


def _lore_lines(encounter: Encounter, c: Combatant, cells: int) -> list[Line]:
    """Return the lines for the combatant's tradition, mentor and totem."""
    sheet, lines = c.sheet, []
    if sheet.tradition:
        tradition = encounter.tradition(sheet.tradition)
        about = [word("spirit", type) for type in tradition.types]
        about += [word("trait", trait) for trait in tradition.traits]
        lines += _listed(tradition.name or word("tradition", tradition.id), about, cells)
    for field, favors in (("mentor", sheet.mentor), ("totem", sheet.totem)):
        named = (("category", favors.category), ("spirit", favors.type))
        lines += _listed(word("field", field), [word(kind, id) for kind, id in named if id], cells)
    return lines


def current_effect_lines(encounter: Encounter, c: Combatant, cells: int) -> list[Line]:
    """Return the lines for what affects someone now and what they sustain, and their note."""
    now = [(status.dying_summary(encounter, c), DANGER)]
    now += [
        (f"{status.condition_with_modifiers(one)} {status.condition_end(encounter, one)}", CAUTION)
        for one in c.conditions
    ]
    now += [
        (sentences.event_sentence(describe_spell_effect(encounter, casting, reach)), MAGIC)
        for casting in encounter.sustained()
        for reach in casting.reaches
        if c.id in (casting.caster, reach.target)
    ]
    if c.spirit:
        now.append((status.spirit_summary(encounter, c, c.spirit), MAGIC))
    if c.work:
        now.append((status.long_work_text(encounter, c, c.work), MAGIC))
    held = matrix.access_and_taps(encounter, c).items()
    now += [(f"{label} {', '.join(items)}", GOOD) for label, items in held]
    now.append((c.note, PLAIN))
    return [row for text in now if text[0] for row in wrap(line(text), cells, 2)]


def title(c: Combatant) -> Line:
    """Return a sheet's title: the name, side, state and wounds, and whether they roll own dice."""
    about = [
        c.side,
        word("metatype", c.sheet.metatype or ""),
        status.body_state_text(c),
        status.wounds_text(c),
    ]
    if c.sheet.player:
        about.append(_("rolls own dice"))
    return line((name(c), STRONG), ("".join(f" · {fact}" for fact in about if fact), QUIET))


def brief_sheet_lines(encounter: Encounter, c: Combatant, cells: int) -> list[Line]:
    """Return a short summary of a sheet: pools, resources, weapon, conditions and spells."""
    held = []
    if c.sheet.weapons:
        weapon = choose_weapon(c, None)
        held.append(line((term(weapon.term), QUIET), f" {status.weapon_stats_text(c, weapon)}"))
    extras = [
        line((status.condition_with_modifiers(one), CAUTION)) for one in c.conditions_in_force
    ]
    extras += [
        line((f"{term(a.spell.term)} {a.successes}", MAGIC)) for a in active_auras(encounter, c.id)
    ]
    extras += [line(text) for text in (*item_texts(c.items), c.note)]
    return flow(pool_figures(encounter, c) + resources(encounter, c) + held + extras, cells, 2)


def page(encounter: Encounter, c: Combatant, cells: int, *, explained: bool) -> list[Line]:
    """Return the whole sheet. With `explained`, each pool is broken down into its parts."""
    figures = attributes(c) + resources(encounter, c)
    figures.append(_figure(word("field", "signature"), visual_signature(encounter, c)))
    if c.sheet.metatype or c.sheet.essence != FULL_ESSENCE:
        figures.append(_figure(word("field", "essence"), c.sheet.essence))
    figures += _balances(c)
    if c.karma_spent:
        figures.append(_figure(word("field", "karma_spent"), c.karma_spent))
    sections = (
        monitor_lines(c, in_the_matrix=matrix.shows_matrix_monitor(encounter, c)),
        current_effect_lines(encounter, c, cells),
        pool_lines(encounter, c, cells)
        if explained
        else flow(pool_figures(encounter, c), cells, 2),
        flow(figures, cells, 2),
        skill_lines(c, cells) + weapon_lines(c, cells) + gear_lines(c, cells),
        spell_lines(encounter, c, cells) + _lore_lines(encounter, c, cells),
        item_lines(c, cells) + ledger_lines(c, cells),
        [row for text in c.sheet.background.splitlines() for row in wrap(line(text), cells)],
    )
    return [row for section in sections if section for row in (*section, ())][:-1]
