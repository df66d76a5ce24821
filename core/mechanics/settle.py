"""Applying the consequences of a command: who falls, which spells end, and who leaves."""

from msgspec.structs import replace

from core.mechanics.fight.conditions import detach_conditions_from
from core.mechanics.magic.effects import end_spell
from core.mechanics.magic.works import abandon_work
from core.mechanics.matrix.revealing import keeping_icons_hidden
from core.mechanics.matrix.upkeep import icons_leaving_with, settle_persona_and_plane
from core.model.auras import barrier_boxes
from core.model.combatant import Combatant, in_joining_order
from core.model.kinds import EventKind
from core.model.links import relink_casting, relink_combatant, relink_icon, relink_ids
from core.model.monitors import HealthState, fatal_overflow, health_state, is_conscious
from core.model.spell import Barrier
from core.model.time_units import MINUTE
from core.play.play import Play

EVENT_FOR_STATE: dict[HealthState, EventKind] = {
    "ok": "came_to",
    "unconscious": "passed_out",
    "dying": "dying",
    "stable": "stable",
    "dead": "died",
}


def _end_ongoing_magic(play: Play, id: str) -> None:
    """End someone's sustained spells, magical defense and long work."""
    for casting in play.encounter.sustained():
        if casting.caster == id:
            end_spell(play, casting.id)
    if play.get(id).defense:
        play.log("defense_ended", who=play.change(id, defense={}))
    if play.get(id).work:
        abandon_work(play, id)


def remove_from_encounter(play: Play, *ids: str) -> None:
    """Remove these combatants or icons, and clear every reference to them."""
    with keeping_icons_hidden(play):
        _remove_and_unlink(play, ids)


def _remove_and_unlink(play: Play, ids: tuple[str, ...]) -> None:
    """Delete these combatants or icons and the icons that go with them, and cut all links to them.

    Their spells, defense and works end first. A rigger whose machine goes returns to their body.
    """
    gone = {*ids, *icons_leaving_with(play.encounter, ids)}
    icons = {id: icon for id, icon in play.encounter.icons.items() if id not in gone}
    ids = tuple(id for id in ids if id in play.combatants)

    def staying(id: str) -> str | None:
        return None if id in gone else id

    awaited = {held.until for c in play.combatants.values() for held in c.conditions} & gone
    for id in ids:
        _end_ongoing_magic(play, id)
        if awaited:
            detach_conditions_from(play, id, gone)
    for id in ids:
        del play.combatants[id]
        play.announced[id] = "ok"  # for a newcomer who takes the id
    for c in list(play.combatants.values()):
        play.put(relink_combatant(c, staying))
        if c.machine in gone:
            play.log("back_in_body", who=c)
    if play.encounter.icons:
        play.set(icons={id: relink_icon(icon, staying) for id, icon in icons.items()})
    for casting in play.encounter.sustained():
        play.spells[casting.id] = relink_casting(casting, staying)
    turn = play.encounter.turn
    play.set(
        turn=turn and staying(turn), interrupted=relink_ids(play.encounter.interrupted, staying)
    )


def _last_logged_state(play: Play, id: str) -> HealthState:
    """Return someone's state of health as the log last reported it."""
    before = play.before.combatants.get(id)
    return play.announced.get(id) or (health_state(before) if before else "ok")


def _settle_health(play: Play, c: Combatant) -> None:
    """Update someone's death and bleeding, log a new state, and end what they cannot keep up."""
    if not c.dead and c.overflow >= fatal_overflow(c.sheet):
        c = play.change(c.id, dead=True)
    now = health_state(c)
    if now == "dying" and c.bleeds_at is None:
        play.put(replace(c, bleeds_at=play.encounter.clock + MINUTE))
    elif now != "dying" and (c.bleeds_at is not None or c.aid_hits):
        play.put(replace(c, bleeds_at=None, aid_hits=0))
    if now != _last_logged_state(play, c.id) and not c.spirit:
        play.log(EVENT_FOR_STATE[now], who=c)
    play.announced[c.id] = now
    if now != "ok":
        _end_ongoing_magic(play, c.id)
    if c.place or c.matrix:
        settle_persona_and_plane(play, c.id)


def _settle_spirits(play: Play, changed: list[Combatant]) -> None:
    """Remove those of the changed spirits that are knocked out or owe no more services."""
    spirits = [c for c in changed if c.spirit]
    held = play.encounter.spirits_being_bound() if spirits else set()
    for c in [play.get(one.id) for one in spirits]:
        assert c.spirit
        if not is_conscious(c):
            play.log("disrupted", spirit=c)
            remove_from_encounter(play, c.id)
        elif not (c.spirit.services or c.spirit.banished or c.id in held):
            play.log("spirit_done", spirit=c)
            remove_from_encounter(play, c.id)


def _settle_spells(play: Play) -> None:
    """End the sustained spells that have no target left, and the barriers that are broken."""
    for casting in play.encounter.sustained():
        barrier = isinstance(play.spell(casting.spell).effect, Barrier)
        if not casting.reaches or (barrier and casting.marked >= barrier_boxes(casting)):
            end_spell(play, casting.id)


def _spells_changed(play: Play) -> bool:
    """Return whether this command has changed the sustained spells or the spells' definitions."""
    return play.spells != play.before.spells or play.encounter.lore is not play.before.lore


def _has_nothing_to_settle(c: Combatant, before: Combatant) -> bool:
    """Return whether a combatant's changes are sure to have no consequences."""
    if c.place or c.matrix:
        return False
    return c.spirit is before.spirit and is_conscious(c) and is_conscious(before)


def _combatants_to_settle(play: Play) -> list[Combatant]:
    """Return those whose changes may have consequences, in joining order."""
    if play.unsettled is None:
        return play.encounter.everyone()
    changed = []
    while play.unsettled:
        c = play.combatants.get(play.unsettled.pop())
        before = c and play.before.combatants.get(c.id)
        if c and before and before.work is not c.work:  # a binding that ends lets its spirit go
            return play.encounter.everyone()
        if c and not (before and _has_nothing_to_settle(c, before)):
            changed.append(c)
    return in_joining_order(changed) if changed else []


def settle(play: Play) -> None:
    """Apply the consequences of the changes so far.

    One can cause another, so this repeats until nothing more is logged.
    """
    logged = -1
    while logged != len(play.events):
        logged = len(play.events)
        if changed := _combatants_to_settle(play):
            for c in changed:
                _settle_health(play, play.get(c.id))
            _settle_spirits(play, changed)
        if play.unsettled is None or _spells_changed(play):
            _settle_spells(play)
