"""A combatant's sheet: the pools at a glance, and all of it with each number explained."""

from typing import get_args

from core.dice import Roll
from core.encounter import Combatant, Encounter
from core.limits import Attribute
from core.magic.auras import visual_signature
from core.magic.defense import defense_dice
from core.magic.effects import describe
from core.pools import Part, Pool, Purpose, build_pool, part, ratings
from core.rolling import can_dodge
from core.weapons.action_points import points_left
from core.weapons.wielding import aim_modifiers, usual_aim, wield
from tui.i18n import _, pgettext
from tui.screens.monitors import physical_bar, stun_bar
from tui.text import CAUTION, DANGER, MAGIC, QUIET, STRONG, Line, flow, joined, line, wrap
from tui.words import sentences, status
from tui.words.terms import name, term, word


def pools(encounter: Encounter, c: Combatant) -> dict[str, Pool]:
    """What they would roll right now: with the last aim, and with the defense dice ready."""

    def pool(purpose: Purpose, attribute: Attribute, skill: str, *modifiers: Part) -> Pool:
        base = ratings(encounter, c, attribute, skill)
        return build_pool(encounter, c, purpose, base, modifiers)

    magic: dict[str, tuple[Purpose, Attribute, str]] = {
        pgettext("pool", "Cast"): ("cast", "intelligence", "spellcasting"),
        pgettext("pool", "Dispel"): ("dispel", "intelligence", "counterspelling"),
        pgettext("pool", "Summon"): ("summon", "charisma", "summoning"),
    }
    found = {label: pool(*test) for label, test in magic.items() if c.sheet.trained(test[2])}
    if c.sheet.weapons or not found:
        weapon = wield(c, None)
        aim = aim_modifiers(weapon, *usual_aim(c, weapon))
        found[pgettext("pool", "Attack")] = pool("attack", "agility", weapon.skill, *aim)
    found[pgettext("pool", "Dodge")] = (
        pool("dodge", "reaction", "dodge") if can_dodge(c) else Pool()
    )
    defense = [part("defense", dice)] if (dice := defense_dice(encounter, c)) else []
    resistance = ratings(encounter, c, "charisma") + defense
    return found | {pgettext("pool", "Resist"): build_pool(encounter, c, "resist", resistance)}


def _figure(label: str, value: object) -> Line:
    return line((f"{label} ", QUIET), (str(value), STRONG))


def _pool_figures(encounter: Encounter, c: Combatant) -> list[Line]:
    return [_figure(label, pool.size) for label, pool in pools(encounter, c).items()]


def _resources(encounter: Encounter, c: Combatant) -> list[Line]:
    sheet = c.sheet
    figures = [_figure(word("field", "edge"), f"{c.edge_left}/{sheet.edge}")] * bool(sheet.edge)
    figures += [
        _figure(word("field", id), n)
        for id in ("armor", "body", "magic")
        if (n := getattr(sheet, id))
    ]
    points = _figure(_("Action points"), f"{points_left(encounter, c)}/{sheet.passes}")
    return figures + [points] * bool(sheet.passes)


def title(c: Combatant) -> Line:
    about = (c.side, status.bodily(c), status.wounds(c), _("rolls own dice") * c.sheet.player)
    return line((name(c), STRONG), ("".join(f" · {fact}" for fact in about if fact), QUIET))


def glance(encounter: Encounter, c: Combatant, cells: int) -> list[Line]:
    weapon = wield(c, None)
    held = [line((term(weapon.term), QUIET), f" {status.weapon(c, weapon)}")] * bool(
        c.sheet.weapons
    )
    extras = [line((status.condition(one), CAUTION)) for one in c.conditions] + [line(c.note)]
    figures = _pool_figures(encounter, c) + _resources(encounter, c) + held + extras
    return [line(" ", row) for row in flow(figures, cells - 2, 2)]


def page(encounter: Encounter, c: Combatant, cells: int, *, explained: bool) -> list[Line]:
    sheet = c.sheet

    def listed(label: str, items: list[str]) -> list[Line]:
        return wrap(line((f"{label} ", QUIET), ", ".join(items)), cells, 2) if items else []

    lines = [joined((physical_bar(c), stun_bar(c), line((status.bodily(c), DANGER))))]
    figures = [_figure(word("field", id), getattr(sheet, id)) for id in get_args(Attribute)]
    figures += [
        *_resources(encounter, c),
        _figure(word("field", "signature"), visual_signature(encounter, c)),
    ]
    figures += [_figure(word("field", "karma_spent"), c.karma_spent)] * bool(c.karma_spent)
    lines += [*flow(figures, cells, 2), ()]
    if explained:
        for label, pool in pools(encounter, c).items():
            total = sentences.pool_sum(
                Roll("test", c.who, pool, pool.size, 0, "rolled" if pool.base else "helpless")
            )
            lines += listed(label, [total])
    else:
        lines += flow(_pool_figures(encounter, c), cells, 2)
    lines.append(())
    lines += listed(
        _("Skills"), [f"{word('skill', id)}\u00a0{n}" for id, n in sheet.skills.items()]
    )
    for weapon in list(sheet.arms().values())[: len(sheet.weapons)]:
        lines += listed(term(weapon.term), [status.weapon(c, weapon)])
    lines += listed(
        word("field", "spells"), [term(encounter.spell(id).term) for id in sheet.spells]
    )
    if sheet.tradition:
        tradition = encounter.tradition(sheet.tradition)
        about = [word("spirit", t) for t in tradition.types] + [
            word("trait", t) for t in tradition.traits
        ]
        lines += listed(tradition.name or word("tradition", tradition.id), about)
    for field, favors in (("mentor", sheet.mentor), ("totem", sheet.totem)):
        named = (("category", favors.category), ("spirit", favors.type))
        lines += listed(word("field", field), [word(kind, id) for kind, id in named if id])

    now = [
        (f"{status.condition(one)} {status.condition_end(encounter, one)}", CAUTION)
        for one in c.conditions
    ]
    now += [
        (sentences.happened(describe(encounter, casting, reach)), MAGIC)
        for casting in encounter.sustained()
        for reach in casting.reaches
        if c.id in (casting.caster, reach.target)
    ]
    now += [(status.spirit(encounter, c, c.spirit), MAGIC)] if c.spirit else []
    now += [(status.work(encounter, c, c.work), MAGIC)] if c.work else []
    now += [(c.note, "")] * bool(c.note)
    return [*lines, (), *(row for text in now for row in wrap(line(text), cells, 2))]
