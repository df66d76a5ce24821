"""Describes the present state of a combatant, spell, spirit or long work in a few words."""

from typing import get_args

from core.mechanics.fight.clock import rounds_to_live
from core.mechanics.magic.spirits import spirit_tether
from core.mechanics.weapons.wielding import melee_reach, rounds_left, weapon_damage, weapon_range
from core.model.armory import Weapon
from core.model.auras import barrier_boxes
from core.model.combatant import Combatant
from core.model.conditions import Condition
from core.model.encounter import Encounter, Reminder
from core.model.facts import Who
from core.model.limits import WITHHELD, Attribute
from core.model.magic import Binding, Casting, Rite, Spirit, Study, Summoning, TargetResult, Work
from core.model.monitors import (
    fatal_overflow,
    health_state,
    is_crashed,
    matrix_boxes,
    physical_max,
    stun_max,
)
from core.model.sheet import Sheet
from core.model.spell import Barrier
from sr54.words.i18n import _, ngettext
from sr54.words.matrix import node_name
from sr54.words.terms import duration, name, number_or_withheld, signed, term, time_of_day, word


def body_state_text(c: Combatant) -> str:
    """Return someone's state, such as "dying 1/6", or "" if they are conscious."""
    now = health_state(c)
    if c.ic and is_crashed(c):
        return word("icon_state", "crashed")
    if now in ("dying", "stable"):
        return f"{word('state', now)} {c.overflow}/{fatal_overflow(c.sheet)}"
    return "" if now == "ok" else word("state", now)


def rounds_to_live_text(encounter: Encounter, c: Combatant) -> str:
    """Return how many rounds a dying person has left, or "" if there is no countdown."""
    rounds = rounds_to_live(encounter, c)
    if rounds is None:
        return ""
    return ngettext("{count} round left", "{count} rounds left", rounds).format(count=rounds)


def first_aid_text(c: Combatant) -> str:
    """Return the progress of first aid on someone, such as "aid 1/3", or "" with no hits yet."""
    text = _("aid {hits}/{needed}").format(hits=c.aid_hits, needed=max(1, c.overflow))
    return text if c.aid_hits else ""


def dying_summary(encounter: Encounter, c: Combatant) -> str:
    """Return someone's state, rounds left and first aid, in one text."""
    return ", ".join(
        filter(None, (body_state_text(c), rounds_to_live_text(encounter, c), first_aid_text(c)))
    )


def wounds_text(c: Combatant) -> str:
    """Return the marked boxes, such as "physical 3/12 stun 1/10", or "" if there are none."""
    counts = (
        (c.physical, physical_max(c.sheet), _("physical {boxes}/{size}")),
        (c.stun, stun_max(c.sheet), _("stun {boxes}/{size}")),
    )
    return " ".join(text.format(boxes=boxes, size=size) for boxes, size, text in counts if boxes)


def persona_damage_text(c: Combatant) -> str:
    """Return what is wrong with someone's persona, or "" if nothing is."""
    working = c.persona.working
    if c.ic:
        return ""
    if is_crashed(c):
        return _("persona crashed")
    if working.formatted is not None:
        return _("persona formatted")
    text = _("persona {boxes}/{size}")
    return (
        text.format(boxes=working.boxes, size=matrix_boxes(c.matrix_rating))
        if working.boxes
        else ""
    )


def combatant_summary(c: Combatant) -> str:
    """Describe a combatant's side and state in one line, for a picker."""
    parts = [
        c.side,
        body_state_text(c) or wounds_text(c),
        persona_damage_text(c),
        word("plane", c.plane) if c.place else "",
    ]
    if c.hidden:
        parts.append(_("hidden"))
    if c.reserve:
        parts.append(_("in reserve"))
    return " · ".join(filter(None, parts))


def condition_with_modifiers(held: Condition) -> str:
    """Return a condition's name, then its signed `modifier` and `against` unless they are zero."""
    figures = (signed(figure) for figure in (held.modifier, held.against) if figure)
    return " ".join((term(held.term), *figures))


def condition_end(encounter: Encounter, held: Condition) -> str:
    """Return when a condition ends, such as "until the round ends", or "" if it has no end."""
    if held.until is None:
        if held.round:
            return _("until round {round} starts").format(round=held.round)
        others = {"surprised": _("until the round ends"), "hiding": _("until they attack")}
        return others.get(held.kind, "")
    text = _("until {who}'s turn starts") if held.ends == "start" else _("until {who}'s turn ends")
    end = text.format(who=name(encounter.combatants[held.until]))
    return f"{end} ({_('round {round}').format(round=held.round)})" if held.round else end


def reminder_due(encounter: Encounter, reminder: Reminder) -> str:
    """Return when a reminder is due: "round 3", or "this round" if it is due or overdue."""
    if reminder.round <= encounter.round:
        return _("this round")
    return _("round {round}").format(round=reminder.round)


def wall_damage_text(encounter: Encounter, structure: str) -> str:
    """Return a wall's Structure, with its marked boxes if it has any."""
    marked = encounter.breaches.get(structure)
    return f"{_('Structure')} {structure}" + (f", {marked}/{structure}" if marked else "")


def running_spell_text(encounter: Encounter, running: Casting) -> str:
    """Describe a running spell: its targets, its successes on each, and its caster."""
    spell, caster = encounter.spell(running.spell), name(encounter.combatants[running.caster])
    title, by = term(spell.term), _("(by {who})").format(who=caster)
    if isinstance(spell.effect, Barrier) and running.successes != WITHHELD:
        size = barrier_boxes(running)
        return f"{title} {size - running.marked}/{size} {by}"

    def effect(reach: TargetResult) -> str:
        successes = "" if spell.cantrip else number_or_withheld(reach.successes)
        aim = reach.target or reach.machine
        on = _("on {who}").format(who=node_name(encounter, aim)) if aim else ""
        return f"{successes} {on}".strip()

    return " ".join(filter(None, (title, ", ".join(map(effect, running.reaches)), by)))


def countdown(encounter: Encounter, work: Work) -> str:
    """Return the time left until a long work is done."""
    if work.unit == "hours":
        return duration(work.due - encounter.clock)
    rounds = work.due - encounter.round
    if rounds <= 0:
        return _("next turn")
    return ngettext("{count} round", "{count} rounds", rounds).format(count=rounds)


def long_work_text(encounter: Encounter, c: Combatant, job: Work) -> str:
    """Describe a long work: who does what, when it is done, and its Drain."""
    match job.goal:
        case Summoning(id, ties):
            what = name(Who(id, "", type=ties.type, force=ties.force))
        case Binding(id):
            what = name(encounter.combatants[id]) if id else word("switch", "none")
        case Rite(ritual):
            what = term(encounter.spell(ritual.spell).term)
        case Study(cantrip):
            what = term(encounter.spell(cantrip).term)
    text = _("{who}: {work} ({what}), done in {left}, Drain {drain}")
    if job.unit == "rounds" and job.due <= encounter.round:
        text = _("{who}: {work} ({what}), done next turn, Drain {drain}")
    return text.format(
        who=name(c), work=term(job.term), what=what, left=countdown(encounter, job), drain=job.drain
    )


def services_owed_text(spirit: Spirit) -> str:
    """Return how many services a spirit owes, or "banished"."""
    if spirit.banished:
        return _("banished")
    count = 2 if spirit.services == WITHHELD else spirit.services
    return ngettext("{count} service", "{count} services", count).format(
        count=number_or_withheld(spirit.services)
    )


def _task_text(ties: Spirit) -> str:
    """Return a spirit's task in quotes, "on a service" if it has no words, or "" if it has none."""
    if ties.task is None:
        return ""
    return _("“{text}”").format(text=ties.task) if ties.task else _("on a service")


def spirit_summary(encounter: Encounter, c: Combatant, ties: Spirit, *, short: bool = False) -> str:
    """Describe a spirit: its master, services, task, range and expiry."""
    master = ""  # the players are not told of one who is out of sight
    if ties.master:
        whose = _("no master") if ties.master_left else name(encounter.combatants[ties.master])
        master = f" ({whose})"
    if ties.banished:
        parts = [_("banished, lingers through round {round}").format(round=ties.banished_until)]
    else:
        anchor, meters = spirit_tether(ties)
        leash = {
            "order": _("{meters} m from the order"),
            "domain": _("{meters} m in its domain"),
            "summoner": _("{meters} m from master"),
            "place": _("{meters} m from arrival"),
        }[anchor].format(meters=meters)
        leash = "" if short else leash
        expiry = _("until {time}").format(time=time_of_day(ties.expires or 0))
        parts = [
            services_owed_text(ties),
            _task_text(ties),
            _("remote") if ties.remote else _("on call") if c.reserve else leash,
            _("being bound")
            if c.id in encounter.spirits_being_bound()
            else _("bound")
            if ties.bound
            else expiry,
        ]
    return f"{name(c)}{master} {', '.join(filter(None, parts))}"


def weapon_stats_text(c: Combatant, arm: Weapon) -> str:
    """Describe a weapon in someone's hands: its damage, range, ammunition and so on."""
    parts = [_("damage {damage}").format(damage=weapon_damage(c, arm))]
    if arm.kind == "stun":
        parts.append(word("kind", "stun"))
    if arm.piercing:
        parts.append(_("armor piercing {piercing}").format(piercing=arm.piercing))
    if not arm.modes and melee_reach(c, arm):
        parts.append(_("reach {reach}").format(reach=melee_reach(c, arm)))
    if arm.bonus:
        parts.append(f"{word('part', 'sights')} {signed(arm.bonus)}")
    if arm.modes:
        parts.append(f"{weapon_range(c, arm)} m")
    if arm.rounds:
        parts.append(f"{rounds_left(c, arm)}/{arm.rounds}")
    if (left := rounds_left(c, arm, twin=True)) < arm.rounds:
        parts.append(_("second gun {left}/{rounds}").format(left=left, rounds=arm.rounds))
    return ", ".join(parts)


def maneuver_text(c: Combatant, maneuver: str) -> str:
    """Describe what an action point does for someone, if spent on this maneuver."""
    effects = {
        "quick": _("anything but an attack"),
        "anticipation": _("−{n} to ranged attacks on them"),
        "harassment": _("−{n} to one target's actions"),
        "zen": _("+{n} to their combat tests"),
    }
    return effects[maneuver].format(n=2 * c.passes)


def sheet_summary(known: Sheet) -> str:
    """Describe a sheet's ratings, weapons and attributes in one line, for a picker."""
    attributes = (f"{word('attribute', id)[:3]} {getattr(known, id)}" for id in get_args(Attribute))
    ratings = {"magic": known.magic, "armor": known.best_armor, "body": known.body}
    ratings |= {"deck": known.deck, "rig": known.rig}
    parts = [f"{word('field', field)} {rating}" for field, rating in ratings.items() if rating]
    parts += [term(arm.term) for arm in known.usable_weapons().values()][: len(known.weapons)]
    return ", ".join((*parts, *attributes))
