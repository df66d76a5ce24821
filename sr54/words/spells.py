"""Describes a spell for the grimoire: its effect, its DV and its traits."""

from core.model import spell as fx
from core.model.spell import Spell
from sr54.words.grimoire import GRIMOIRE_TEXT
from sr54.words.i18n import N_, _, pgettext
from sr54.words.terms import number, signed, word

# What a GM can build a spell on, with the book's spell that shows how each works
EFFECTS: dict[type[fx.Effect], tuple[str, str]] = {
    fx.Damage: (N_("Damage"), "manabolt"),
    fx.Modifier: (N_("Modifier"), "chaos"),
    fx.Story: (N_("Story only"), "mask"),
    fx.Weakening: (N_("Lower an attribute"), "decrease_agility"),
    fx.Knockdown: (N_("Knock down"), "ice_sheet"),
    fx.Healing: (N_("Healing"), "heal"),
    fx.Stabilizing: (N_("Stabilizing"), "stabilize"),
    fx.Relief: (N_("Pain relief"), "resist_pain"),
    fx.Antitoxin: (N_("Against a toxin"), "antidote"),
    fx.Detection: (N_("Detection"), "detect_individual"),
    fx.Sense: (N_("New sense"), "clairvoyance"),
    fx.Probe: (N_("Probe"), "mind_probe"),
    fx.Concealment: (N_("Concealment"), "invisibility"),
    fx.Barrier: (N_("Barrier"), "physical_barrier"),
    fx.Hands: (N_("Remote hands"), "magic_fingers"),
    fx.Control: (N_("Control"), "control_thoughts"),
    fx.Storm: (N_("Storm of objects"), "poltergeist"),
    fx.Levitation: (N_("Levitation"), "levitate"),
}


def _effect_text(effect: fx.Effect) -> str:
    """Describe an effect by its figures, else by a book spell like it. A story one gives ""."""
    match effect:
        case fx.Damage(damage):
            return _("Damage {damage} + margin.").format(damage=damage)
        case fx.Modifier(each, skill):
            what = word("skill", skill) if skill else _("all tests")
            return _("{each} × S to {what}.").format(each=signed(each), what=what)
        case fx.Weakening(attribute):
            return _("{attribute} counts S lower.").format(attribute=word("attribute", attribute))
        case fx.Story():
            return ""
    return _("Works as {spell} does.").format(spell=word("spell", EFFECTS[type(effect)][1]))


def spell_text(spell: Spell) -> str:
    """Describe what a spell does, with the book's text or from a custom spell's effect."""
    if spell.name or spell.id not in GRIMOIRE_TEXT:
        return f"{_effect_text(spell.effect)} {spell.text}".strip()
    return pgettext("effect", GRIMOIRE_TEXT[spell.id][1])


def spell_dv_text(spell: Spell) -> str:
    """Return a spell's Drain Value, such as "DV 4" or "DV toxin − 2", or else "cantrip"."""
    if spell.cantrip:
        return _("cantrip")
    if spell.dv_plus is None:
        return _("DV {dv}").format(dv=spell.dv)
    sources = {
        "toxin": _("toxin"),
        "wounds": _("wound modifier"),
        "physical": _("physical boxes"),
        "overflow": _("overflow"),
    }
    rest = f" {'−' if spell.dv < 0 else '+'} {number(abs(spell.dv))}" if spell.dv else ""
    return _("DV {dv}").format(dv=sources[spell.dv_plus] + rest)


def spell_traits(spell: Spell) -> str:
    """Return a spell's traits joined by commas, then "sustained" and "cantrip" if they apply."""
    traits = [word("trait", trait) for trait in spell.traits]
    if spell.sustained:
        traits.append(_("sustained"))
    if spell.cantrip:
        traits.append(_("cantrip"))
    return ", ".join(traits)
