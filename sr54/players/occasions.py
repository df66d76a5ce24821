"""Describes what a roll is for, in words that its player may read."""

from core.dice.rolls import Roll
from core.model.facts import Event, Who
from sr54.words import sentences
from sr54.words.i18n import N_, _
from sr54.words.lines import clean
from sr54.words.terms import name, term

_OPPOSED_TITLES = {
    "dodge": (N_("Defend against {who}"), N_("Defend yourself")),
    "parry": (N_("Fight back against {who}"), N_("Fight back")),
    "defense": (N_("Defend your persona against {who}"), N_("Defend your persona")),
    "resist": (N_("Resist {who}"), N_("Resist")),
    "counter": (N_("Counter {who}"), N_("Counter the spell")),
}
_ACTION_TITLES = {
    "attack": N_("Attack"),
    "cast": N_("Cast a spell"),
    "dispel": N_("Dispel"),
    "summon": N_("Summon a spirit"),
    "banish": N_("Banish a spirit"),
    "bind": N_("Bind a spirit"),
    "hack": N_("Matrix action"),
    "cybercombat": N_("Cybercombat"),
    "footing": N_("Keep your footing"),
}


def announcement_text(announced: Event | None) -> str:
    """Return the sentence of the announced action, or "" if there is none."""
    return sentences.event_sentence(announced) if announced else ""


def roll_title(roll: Roll, announced: Event | None) -> str:
    """Return a roll's title for its player, such as "Defend against Hex"."""
    if roll.purpose in _OPPOSED_TITLES:
        named, unnamed = _OPPOSED_TITLES[roll.purpose]
        actor = announced.facts.get("who") if announced else None
        return clean(_(named).format(who=name(actor))) if isinstance(actor, Who) else _(unnamed)
    if roll.purpose in _ACTION_TITLES:
        return _(_ACTION_TITLES[roll.purpose])
    own = [part for part in roll.pool.base if part.source.kind == "attribute"]
    rated = [roll.pool.skill] if roll.pool.skill else own
    return clean(" + ".join(term(part.source) for part in rated)) or _("Roll a test")
