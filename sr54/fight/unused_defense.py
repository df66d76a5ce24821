"""Says why a protected target of a spell gets no defense dice."""

from core.commands.magic.casting import Sorcery
from core.dice.rolls import Roll
from core.mechanics.magic.defense import defense_dice
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from sr54.fight.dice_draft import DiceDraft
from sr54.words.i18n import _


def _why_no_defense(encounter: Encounter, roll: Roll, protectors: list[Combatant]) -> str:
    """Return why this roll has no spell defense dice, or "" if nothing needs explaining."""
    id = roll.who.id
    shares = [(c, c.defense[id]) for c in protectors if id in c.defense]
    if roll.purpose == "dodge" and not encounter.house.defense_joins_dodge:
        target = encounter.combatants[id]
        ready = defense_dice(encounter, target) if shares else target.sheet.adept_defense
        return _("No defense dice for {who}: an Indirect spell is dodged.") if ready else ""
    drawn = any(part.source.id == "defense" for part in roll.pool.base)
    if drawn or not shares or roll.source == "helpless":
        return ""
    if all(id in protector.out_of_sight for protector, _share in shares):
        return _("No defense dice for {who}: out of the protector's sight.")
    if any(share.left for _protector, share in shares):
        return _("No defense dice for {who}: held back.")
    return _("No defense dice for {who}: used up until the protector's turn.")


def missing_defenses(draft: DiceDraft) -> list[tuple[Roll, str]]:
    """Return each roll in which a protected target gets no spell defense dice, and why.

    The sentence has `{who}` left in it, since it often holds for several targets.
    """
    if not isinstance(draft.command(), Sorcery):
        return []
    encounter = draft.fight.history.state
    protectors = [c for c in encounter.combatants.values() if c.defense]
    against = (roll for roll in draft.result.rolls if roll.purpose in ("resist", "dodge"))
    return [
        (roll, why) for roll in against if (why := _why_no_defense(encounter, roll, protectors))
    ]
