"""Lists the moves that a character can propose, and builds the form for each."""

from collections.abc import Callable, Iterator

from core.mechanics.magic.astral import is_astral
from core.mechanics.weapons.wielding import choose_weapon, default_mode_and_range
from core.model.armory import Weapon
from core.model.combatant import Combatant
from core.model.limits import MOST_RATING
from core.model.monitors import is_conscious, is_online
from core.model.spell import Spell
from core.model.traditions import SPIRIT_TYPES
from core.secrecy.view import PlayersView
from sr54.phones.table.matrix_moves import cybercombat_form, hack_form, plane_form, reachable_planes
from sr54.phones.table.moves import ASTRAL, LONGEST_LINE, spells_to_dispel
from sr54.phones.table.own_sheet import known_spells, weapon_holder
from sr54.phones.table.page import FormChoice, MoveForm
from sr54.words import status
from sr54.words.i18n import _, pgettext
from sr54.words.lines import clean
from sr54.words.spells import spell_dv_text, spell_text
from sr54.words.terms import name, signed, term, word


def move_title(do: str) -> str:
    """Return the translated title of the move whose tag is `do`."""
    titles = {
        "attack": pgettext("move", "Attack"),
        "cast": _("Cast a spell"),
        "dispel": _("Dispel"),
        "defend": _("Magical defense"),
        "summon": _("Summon a spirit"),
        "hack": _("Matrix action"),
        "cybercombat": word("skill", "cybercombat"),
        "plane": _("Change plane"),
        "reload": _("Reload"),
        "step_in": _("Step in"),
        "delay": _("Delay the turn"),
        "next": _("End the turn"),
        "note": _("Something else"),
    }
    return titles[do]


def available_moves(view: PlayersView, c: Combatant) -> tuple[str, ...]:
    """Return the `do` tag of each move that this character can propose now.

    One who is not conscious can only write a note.
    """
    if not is_conscious(c):
        return ("note",)
    sheet = c.sheet
    possible = {
        "attack": True,
        "cast": sheet.trained("spellcasting") and sheet.spells,
        "dispel": sheet.trained("counterspelling"),
        "defend": sheet.trained("counterspelling"),
        "summon": sheet.trained("summoning"),
        "hack": is_online(c),
        "cybercombat": is_online(c) and sheet.deck,
        "plane": reachable_planes(c),
        "reload": any(arm.rounds for arm in weapon_holder(view, c).sheet.usable_weapons().values()),
        "step_in": c.delayed,
        "delay": not c.delayed,
        "next": not c.delayed,
        "note": True,
    }
    return tuple(do for do, able in possible.items() if able)


def _people_choices(view: PlayersView) -> tuple[FormChoice, ...]:
    """Return a choice for each person in sight: the fallen last, and foes before friends."""
    bodies = (s for s in view.order if not view.known.combatants[s.who.id].ic)
    order = sorted(bodies, key=lambda s: (s.rough in ("down", "dead"), bool(s.own)))
    return tuple(
        FormChoice(who.id, clean(name(who)), word("rough", rough), ours=bool(own))
        for who, rough, own in order
    )


def _target_choices(view: PlayersView) -> tuple[FormChoice, ...]:
    """Return a choice for each person in sight, then for each machine that is not destroyed."""
    machines = (one for one in view.known.machines() if not one.destroyed)
    return _people_choices(view) + tuple(
        FormChoice(
            one.id,
            clean(name(view.who(one.id))),
            word("icon", "machine"),
            ours=one.side in view.sides,
        )
        for one in machines
    )


def _attack_switches(passes: int, arm: Weapon) -> Iterator[FormChoice]:
    """Yield the checkboxes that an attack offers, given the weapon and the extra passes."""
    if "full" in arm.modes:
        yield FormChoice("suppress", _("Suppressive fire"), many=True)
    if arm.one_handed:
        yield FormChoice("two_weapons", word("maneuver", "two_weapons"))
    if passes:
        yield FormChoice("weak_spot", word("maneuver", "weak_spot"))
    if passes > 1:
        yield FormChoice("tornado", word("maneuver", "tornado"), many=True)


def _weapon_choice(c: Combatant, arm: Weapon, passes: int) -> FormChoice:
    """Return a weapon as a choice, with its checkboxes and its fire modes, the usual first."""
    usual = default_mode_and_range(c, arm)[0]
    modes = sorted(arm.fire_modes, key=lambda mode: mode != usual)
    return FormChoice(
        arm.id,
        clean(term(arm.term)),
        status.weapon_stats_text(c, arm),
        many=arm.blast,
        options=tuple(FormChoice(m, word("mode", m), signed(arm.mode_bonus(m))) for m in modes),
        switches=tuple(_attack_switches(passes, arm)),
    )


def _carried_weapons(c: Combatant) -> list[Weapon]:
    """Return a character's weapons, the one in hand first."""
    return sorted(c.sheet.usable_weapons().values(), key=lambda arm: arm != choose_weapon(c, None))


def _attack_form(view: PlayersView, c: Combatant) -> MoveForm:
    """Build the form of weapons and targets, leaving out the attacker and their machine.

    Astral combat comes first for someone astral, and is the only choice while projecting.
    """
    bearer = weapon_holder(view, c)
    own = c.id, bearer.id
    arms = (arm for arm in _carried_weapons(bearer) if bearer is c or arm.id != "bare_hands")
    weapons = (
        [] if c.plane == "projecting" else [_weapon_choice(bearer, arm, c.passes) for arm in arms]
    )
    if is_astral(c):
        weapons.insert(0, FormChoice(ASTRAL, word("skill", ASTRAL)))
    return MoveForm(
        "attack", tuple(weapons), tuple(t for t in _target_choices(view) if t.id not in own)
    )


def _cast_form(view: PlayersView, c: Combatant) -> MoveForm:
    """Build the form of known spells and targets, with overcasting limited to Magic."""

    def about(spell: Spell) -> str:
        dv = spell_dv_text(spell)
        return dv if spell.name else f"{dv} · {spell_text(spell)}"

    spells = tuple(
        FormChoice(
            spell.id,
            clean(term(spell.term)),
            about(spell),
            many=spell.allows_many_targets,
            ours=spell.helpful,
        )
        for spell in known_spells(view, c)
    )
    return MoveForm("cast", spells, _target_choices(view), most=c.sheet.magic)


def _dispel_form(view: PlayersView, _c: Combatant) -> MoveForm:
    """Build the form of the spells that the players may try to dispel."""
    spells = spells_to_dispel(view, view.who).items()
    return MoveForm("dispel", tuple(FormChoice(handle, clean(text)) for handle, text in spells))


def _summon_form(view: PlayersView, c: Combatant) -> MoveForm:
    """Build the form of Force and of the spirit types that tradition and totem allow, if any."""
    sheet = c.sheet
    types = view.known.tradition(sheet.tradition).types if sheet.tradition else SPIRIT_TYPES
    allowed = (type for type in types if sheet.totem.type in (None, type))
    choices = tuple(FormChoice(type, clean(word("spirit", type))) for type in allowed)
    note = _("Over Force {magic}, the Drain is physical.").format(magic=sheet.magic)
    return MoveForm("summon", choices, (), MOST_RATING, sheet.magic, note)


def _defend_form(view: PlayersView, c: Combatant) -> MoveForm:
    """Build the form that shares defense dice among living friends and those already protected."""
    sheet, owned = c.sheet, c.sheet.skill("counterspelling")
    given = {id: share.dice for id, share in c.defense.items()}
    dead = {seen.who.id for seen in view.order if seen.rough == "dead"}
    living = (one for one in _people_choices(view) if one.id not in dead)
    wards = (one for one in living if one.ours or one.id in given)
    targets = tuple(FormChoice(one.id, one.label, str(given.get(one.id, 0))) for one in wards)
    note = _("You have {owned} to share: at most {magic} each, to at most {magic} people.")
    note = note.format(owned=owned, magic=sheet.magic)
    return MoveForm("defend", (), targets, min(owned, sheet.magic), note=note)


def _reload_form(view: PlayersView, operator: Combatant) -> MoveForm:
    """Build the form of the weapons that take ammunition: a rigger's machine's, else their own."""
    c = weapon_holder(view, operator)
    guns = (arm for arm in _carried_weapons(c) if arm.rounds)
    choices = (
        FormChoice(arm.id, clean(term(arm.term)), status.weapon_stats_text(c, arm)) for arm in guns
    )
    return MoveForm("reload", tuple(choices))


FORMS: dict[str, Callable[[PlayersView, Combatant], MoveForm]] = {
    "attack": _attack_form,
    "cast": _cast_form,
    "dispel": _dispel_form,
    "summon": _summon_form,
    "defend": _defend_form,
    "hack": hack_form,
    "cybercombat": cybercombat_form,
    "plane": plane_form,
    "reload": _reload_form,
    "note": lambda _view, _c: MoveForm("note", most=LONGEST_LINE),
}
