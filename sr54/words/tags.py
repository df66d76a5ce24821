"""Builds the short status tags on a combatant's row."""

from core.model.auras import active_auras
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.nodes import host_is_down, persona_node
from sr54.words import status
from sr54.words.i18n import _, ngettext
from sr54.words.lines import CAUTION, DANGER, GOOD, MAGIC, PLAIN, QUIET, Span
from sr54.words.matrix import whereabouts
from sr54.words.terms import number_or_withheld, signed, term, word


def _matrix_tags(encounter: Encounter, c: Combatant) -> list[Span]:
    """Return the tags for the state of a persona or an IC.

    An IC gets none for its boxes or a crash, which its row already shows.
    """
    if c.matrix is None and c.ic is None:
        return []
    node, boxes = persona_node(c), c.persona.working.boxes
    if c.ic:
        stopped = term(node.trouble) if node.trouble and not node.crashed else ""
        if not node.trouble and host_is_down(encounter, c):
            stopped = _("host down")
        return [(stopped, DANGER), (f"{word('icon', 'ic')} {node.rating}", PLAIN)]
    if node.trouble:
        return [(_("persona {state}").format(state=term(node.trouble)), DANGER)]
    return [(f"{_('Matrix')} {boxes}/{node.size}", CAUTION)] if boxes else []


def status_tags(encounter: Encounter, c: Combatant) -> list[Span]:
    """Return a combatant's status tags, the most urgent first."""
    now = encounter.round
    own = sum(casting.caster == c.id for casting in encounter.spells.values())
    early = now and c.action_round == now and (c.turn_round < now or c.id == encounter.turn)
    tags = [
        (status.body_state_text(c).upper(), QUIET if c.dead else DANGER),
        (status.rounds_to_live_text(encounter, c), DANGER),
        (status.first_aid_text(c), GOOD),
    ]
    if c.hidden:
        tags.append((_("lurking") if c.lurks else _("hidden"), f"bold {MAGIC}"))
    tags += [(whereabouts(encounter, c), f"bold {GOOD}"), *_matrix_tags(encounter, c)]
    if c.arrives:
        arrival = _("due now") if c.arrives <= now else _("due in round {round}")
        tags.append((arrival.format(round=c.arrives), CAUTION))
    elif c.reserve:
        tags.append((_("on call") if c.spirit else _("in reserve"), QUIET))
    if c.delayed:
        tags.append((_("delayed"), CAUTION))
    tags += [
        (status.condition_with_modifiers(one), CAUTION)
        for one in c.conditions_in_force
        if one != encounter.light
    ]
    if c.work:
        tags.append((f"{term(c.work.term)} {status.countdown(encounter, c.work)}", MAGIC))
    tags += [
        (f"{term(a.spell.term)} {number_or_withheld(a.successes)}", MAGIC)
        for a in active_auras(encounter, c.id)
    ]
    if c.suppresses:
        tags.append((_("fire zone {modifier}").format(modifier=signed(-c.suppresses)), CAUTION))
    if c.spirit:
        tags.append((status.services_owed_text(c.spirit), PLAIN))
    if own:
        sustained = ngettext("sustains {count} spell", "sustains {count} spells", own)
        tags.append((sustained.format(count=own), PLAIN))
    if c.alias:
        tags.append((_("“{text}”").format(text=c.alias), PLAIN))
    if c.astral:
        tags.append((_("astral"), PLAIN))
    if c.first_round >= max(1, now):
        tags.append((_("acts first"), GOOD))
    if early:
        tags.append((_("has acted"), QUIET))
    tags.append((c.note, QUIET))
    # The light applies to everyone, so it comes last and never pushes out a personal tag.
    tags += [
        (status.condition_with_modifiers(one), CAUTION)
        for one in c.conditions_in_force
        if one == encounter.light
    ]
    return [tag for tag in tags if tag[0]]
