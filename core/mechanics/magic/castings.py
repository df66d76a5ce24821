"""What every casting needs: its DV, its id and a mentor's bonus."""

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.monitors import raw_wound_modifier
from core.model.spell import Spell
from core.play.play import Play

MENTOR_BONUS = 2


def spell_dv(encounter: Encounter, spell: Spell, patient: Combatant | None, toxin: int) -> int:
    """Return a spell's Drain Value before overcasting, with what a patient or a toxin adds."""
    added = toxin if spell.dv_plus == "toxin" else 0
    if patient and spell.dv_plus:
        wounds = -raw_wound_modifier(patient, encounter.house)
        by_rule = {"wounds": wounds, "physical": patient.physical, "overflow": patient.overflow}
        added = by_rule.get(spell.dv_plus, added)
    return max(0, spell.dv + added)


def new_casting_id(play: Play, wanted: str | None, stem: str, role: str = "casting") -> str:
    """Return an id that no sustained spell or ritual has: `wanted`, or one made from `stem`."""
    taken = {*play.spells, *(ritual.id for ritual in play.encounter.rituals())}
    return play.new_id(role, wanted, stem, taken)
