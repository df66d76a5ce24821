"""The differences between two states of one fight, as "before → after" lines."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from core.mechanics.magic.defense import defense_dice
from core.mechanics.people.differences import field_differences
from core.mechanics.weapons.wielding import rounds_left
from core.model.auras import wound_modifier
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import health_state
from core.play.journal import gauge_of
from core.play.reporting import event
from sr54.words import matrix, sentences, status
from sr54.words.i18n import _
from sr54.words.lines import DANGER, GOOD, MAGIC, QUIET, STRONG, Line, line
from sr54.words.terms import day_and_time, name, signed, term, word
from tui.kit.text import fit, fitted_name, flow, width, wrap
from tui.parts.monitors import gauge_bar
from tui.parts.sides import side_style, sides_of


def _on_or_off(flag: bool) -> str:
    """Return the translated word "yes" or "no"."""
    return word("switch", "on" if flag else "off")


def _combatant_facts(encounter: Encounter, c: Combatant) -> dict[str, str]:
    """Return a combatant's state as text by label, apart from their sheet and boxes."""
    none = word("switch", "none")
    facts = {
        word("part", "wounds"): signed(wound_modifier(encounter, c)),
        word("field", "overflow"): str(c.overflow),
        _("Conditions"): ", ".join(map(status.condition_with_modifiers, c.conditions)) or none,
        _("Defense"): str(defense_dice(encounter, c)),
        word("field", "edge_left"): str(c.edge_left),
        word("field", "karma_spent"): str(c.karma_spent),
        word("field", "karma"): str(c.karma or 0),
        word("field", "alias"): c.alias or none,
        word("field", "side"): c.side,
        word("field", "note"): c.note or none,
        **{word("field", id): _on_or_off(getattr(c, id)) for id in ("hidden", "reserve", "astral")},
        _("Works"): status.long_work_text(encounter, c, c.work).partition(": ")[2]
        if c.work
        else none,
        _("Plane"): matrix.whereabouts(encounter, c) or word("plane", "body"),
        word("field", "services"): status.services_owed_text(c.spirit) if c.spirit else none,
    }
    guns = (arm for arm in c.sheet.usable_weapons().values() if arm.rounds)
    return facts | {term(arm.term): f"{rounds_left(c, arm)}/{arm.rounds}" for arm in guns}


def _icon_facts(encounter: Encounter) -> dict[str, tuple[str, list[str]]]:
    """Return each icon's name and the details that the Matrix pane shows, by id."""
    found = {}
    for branch in matrix.tree_in_play(encounter, for_the_gm=True):
        node, tags = branch.node, (text for text, _style in (*branch.tags, *branch.about))
        boxes = f"{node.working.boxes}/{node.size}" if node.size else ""
        figures = f"{word('field', 'rating')} {node.rating}", boxes
        found[node.id] = name(node.who), [*filter(None, (*figures, *tags))]
    return found


def _matrix_changes(before: Encounter, after: Encounter) -> Iterator[Line]:
    """Yield a line for each icon that differs, with the details that it lost and gained."""
    old, new = _icon_facts(before), _icon_facts(after)

    def only_in(these: list[str], those: list[str]) -> str:
        return ", ".join(one for one in these if one not in those) or word("switch", "none")

    for id, (label, _about) in (old | new).items():
        was, now = old[id][1] if id in old else [], new[id][1] if id in new else []
        if was != now:
            yield _change_line(label, only_in(was, now), only_in(now, was))


def _spells(encounter: Encounter) -> list[str]:
    return [status.running_spell_text(encounter, casting) for casting in encounter.sustained()]


def _encounter_facts(encounter: Encounter) -> dict[str, str]:
    """Return the state that belongs to no combatant, such as the round, as text by label."""
    holder = encounter.combatants.get(encounter.turn or "")
    walls = (status.wall_damage_text(encounter, structure) for structure in encounter.breaches)
    return {
        _("A door or a wall"): ", ".join(walls) or word("switch", "none"),
        _("Reminder"): ", ".join(one.text for one in encounter.reminders) or word("switch", "none"),
        _("Allies"): ", ".join(map(" + ".join, encounter.allies.items())) or word("switch", "none"),
        _("Bystanders"): ", ".join(encounter.bystanders) or word("switch", "none"),
        _("Round"): str(encounter.round),
        _("Turn"): name(holder) if holder else word("switch", "none"),
        _("Time"): day_and_time(encounter.clock, seconds=True),
    }


def _change_line(label: str, old: str, new: str, style: str = STRONG) -> Line:
    """Return "label old → new", with the new value in `style`."""
    return line((f"{label} " if label else "", QUIET), f"{old} → ", (new, style))


def _fact_changes(old: dict[str, str], new: dict[str, str]) -> list[Line]:
    return [
        _change_line(key, old[key], new[key]) for key in new if old.get(key, new[key]) != new[key]
    ]


def _field_changes(old: Struct, new: Struct, *only: str) -> Iterator[Line]:
    """Yield a line for each field that differs between two structs, among `only` if given."""
    for field, was, now in field_differences(old, new, *only):
        said = sentences.event_sentence(event("setting", field=field, old=was, new=now))
        yield line(said.removesuffix("."))


def _combatant_changes(before: Encounter, after: Encounter, id: str, cells: int) -> list[Line]:
    """Return lines for a combatant's changed boxes, state and sheet, or that they came or left."""
    if id not in before.combatants or id not in after.combatants:
        presence = _("is now here") if id in after.combatants else _("is no longer here")
        return [line((presence, STRONG))]
    old, new = before.combatants[id], after.combatants[id]
    lines = []
    for kind in ("physical", "stun"):
        was, now = getattr(old, kind), getattr(new, kind)
        if was != now:
            bars = gauge_bar(gauge_of(old), kind), line("  →  "), gauge_bar(gauge_of(new), kind)
            lines += flow(
                [_change_line(word("field", kind), str(was), str(now)), line(*bars)], cells
            )
    facts = _fact_changes(_combatant_facts(before, old), _combatant_facts(after, new))
    if health_state(old) != health_state(new):
        style = GOOD if health_state(new) == "ok" else DANGER
        facts.insert(
            0,
            _change_line(
                "", word("state", health_state(old)), word("state", health_state(new)), style
            ),
        )
    return lines + flow([*facts, *_field_changes(old.sheet, new.sheet)], cells)


def change_lines(before: Encounter, after: Encounter, cells: int) -> list[Line]:
    """Return lines for all that differs: combatants, icons, spells and the encounter."""
    people = before.combatants | after.combatants
    sides = sides_of(people.values())
    changed = [
        c
        for c in sorted(people.values(), key=lambda c: c.joined)
        if before.combatants.get(c.id) != after.combatants.get(c.id)
    ]
    names = min(max((width(line(name(c))) for c in changed), default=0), cells // 4)
    lines: list[Line] = []
    for c in changed:
        who = line((fitted_name(c, names), side_style(sides, c.side)))
        for index, row in enumerate(_combatant_changes(before, after, c.id, cells - names - 2)):
            lines.append(fit(() if index else who, names + 2) + row)
    lines += [row for one in _matrix_changes(before, after) for row in wrap(one, cells, 2)]
    before = replace(before, combatants=people)  # a new name changes no spell and no turn
    old, new = _spells(before), _spells(after)
    spells = [_("No longer running: {spell}").format(spell=one) for one in old if one not in new]
    spells += [_("Now running: {spell}").format(spell=one) for one in new if one not in old]
    rest = [line((text, MAGIC)) for text in spells]
    rest += _fact_changes(_encounter_facts(before), _encounter_facts(after))
    rest += _field_changes(before, after, "name", "house")
    return lines + flow(rest, cells)
