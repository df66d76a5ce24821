"""Listing the fields that a correction changes, for the log."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from core.model.armory import Weapon
from core.model.encounter import HouseRules
from core.model.facts import Fact, Several, Term
from core.model.sheet import Affinity, Sheet, weapons_by_id
from core.play.command import Command

_TERM_KIND_BY_FIELD = {
    "spells": "spell",
    "tradition": "tradition",
    "monitors": "monitors",
    "type": "spirit",
    "qualities": "quality",
    "skillwires": "skill",
    "old_school": "old_school",
    "skill": "skill",
    "modes": "mode",
    "kind": "kind",
    "metatype": "metatype",
    "knowledges": "knowledge",
}
Difference = tuple[Term | Several, Fact, Fact]  # what changed, from what, to what
Weapons = tuple[str | Weapon, ...]


def fields_set_in(command: Command, *but: str) -> dict[str, Any]:
    """Return a command's fields that are not None, except those named in `but`."""
    return {k: v for k, v in asdict(command).items() if v is not None and k not in but}


def as_fact(field: str, value: object) -> Fact:
    """Convert a field's value to a fact that the log can show in any language."""
    match value:
        case bool():
            return Term("switch", "on" if value else "off")
        case str() if field in _TERM_KIND_BY_FIELD:
            return Term(_TERM_KIND_BY_FIELD[field], value)
        case int() | str() if value != "":
            return value
        case Affinity(category, type) if category or type:
            named = (("category", category), ("spirit", type))
            return Several(tuple(Term(kind, id) for kind, id in named if id))
        case tuple() if value:
            kind = _TERM_KIND_BY_FIELD.get(field, "weapon")
            return Several(tuple(v.term if isinstance(v, Weapon) else Term(kind, v) for v in value))
    return Term("switch", "none")


def weapon_differences(before: Weapon, after: Weapon) -> Iterator[Difference]:
    """Yield each field that differs between two versions of a weapon, labeled with the weapon."""
    for field in Weapon.__struct_fields__:
        old, new = getattr(before, field), getattr(after, field)
        if old != new and field not in ("id", "name"):
            label = Several((after.term, Term("weapon_figure", field)))
            yield label, as_fact(field, old), as_fact(field, new)


def kept_weapon_differences(before: Weapons, after: Weapons) -> Iterator[Difference]:
    """Yield each field that changed, for the weapons that are in both lists."""
    old, new = weapons_by_id(before), weapons_by_id(after)
    for id in filter(old.__contains__, new):
        yield from weapon_differences(old[id], new[id])


def field_differences(before: Struct, after: Struct, *only: str) -> Iterator[Difference]:
    """Yield each field that changed, with its old and new values. `only` limits the fields."""
    for field in only or before.__struct_fields__:
        old, new = getattr(before, field), getattr(after, field)
        if old == new or field == "web":
            continue
        if field == "weapons":
            if as_fact(field, old) != as_fact(field, new):
                yield Term("field", field), as_fact(field, old), as_fact(field, new)
            yield from kept_weapon_differences(old, new)
        elif kind := {"skills": "skill", "resistances": "resistance"}.get(field):
            changed = sorted(id for id in old | new if old.get(id, 0) != new.get(id, 0))
            yield from ((Term(kind, id), old.get(id, 0), new.get(id, 0)) for id in changed)
        elif isinstance(old, Sheet | HouseRules):
            yield from field_differences(old, new)
        else:
            yield Term("field", field), as_fact(field, old), as_fact(field, new)
