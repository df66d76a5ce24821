"""Limits on the length of lists and maps.

They apply only to commands and to growth, so that any older save still opens.
"""

from msgspec import Struct
from msgspec.structs import asdict

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.limits import MOST_LISTED, MOST_PER_COMBATANT
from core.play.play import Play
from core.play.reporting import refuse

_CONTAINERS = (Struct, tuple, list, dict, bytes, bytearray, memoryview)


def check_fields(value: object, field: str = "") -> None:
    """Refuse a list or a map that is too long, and bytes, which JSON would turn into other text."""
    if isinstance(value, bytes | bytearray | memoryview):
        refuse("invalid", detail=f"Expected `str`, got `bytes` - at `$.{field}`")
    if isinstance(value, Struct) and not isinstance(value, Encounter):
        for name, item in asdict(value).items():
            if isinstance(item, _CONTAINERS):
                check_fields(item, name)
    elif isinstance(value, tuple | list | dict):
        if len(value) > MOST_LISTED:
            refuse("list_too_long", field=field, most=MOST_LISTED)
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            check_fields(item, field or str(key))


def _combatant_list_lengths(c: Combatant) -> dict[str, int]:
    """Return the length of each of a combatant's limited lists, by name."""
    listed = "skills", "spells", "weapons", "qualities", "skillwires", "knowledges"
    lists = {name: getattr(c.sheet, name) for name in listed}
    lists |= {"conditions": c.conditions, "items": c.items}
    return {name: len(items) for name, items in lists.items()}


def _encounter_list_lengths(encounter: Encounter) -> dict[str, int]:
    """Return the length of each of the encounter's limited lists, by name."""
    return {
        "reminders": len(encounter.reminders),
        "castings": len(encounter.spells),
        "spells": len(encounter.lore.spells),
        "traditions": len(encounter.lore.traditions),
    }


def _check_lengths(old: dict[str, int], new: dict[str, int], most: int) -> None:
    """Refuse if a list has grown and is now longer than `most`."""
    for field, count in new.items():
        if count > max(most, old.get(field, 0)):
            refuse("list_too_long", field=field, most=most)


def check_growth(play: Play) -> None:
    """Refuse a step that takes a list of the encounter past its bound."""
    _check_lengths(
        _encounter_list_lengths(play.before), _encounter_list_lengths(play.encounter), MOST_LISTED
    )
    for c in play.combatants.values():
        was = play.before.combatants.get(c.id)
        if was is not c:
            _check_lengths(
                _combatant_list_lengths(was) if was else {},
                _combatant_list_lengths(c),
                MOST_PER_COMBATANT,
            )
