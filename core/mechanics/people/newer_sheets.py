"""Merging a newer version of a sheet, from the library or the web, with what play has changed.

It is a three-way merge: `given` is the version that the combatant started from, `now` is their
current sheet, and `newer` is the incoming one.
"""

from typing import Any, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import asdict, replace

from core.model.armory import Weapon, weapon_id
from core.model.limits import Attribute
from core.model.sheet import Sheet, WebExport, weapons_by_id

S = TypeVar("S", bound=Struct)
_EXPORTED = *get_args(Attribute), "edge", "body", "signature", "skills", "qualities"
_BLANK = Sheet("", 1, 1, 1, 1)


def _merged_number(given: int, now: int, newer: int) -> int:
    """Merge a number that began as `given`, is `now` in play, and is `newer` on the incoming sheet.

    If only one has changed, it wins. Of two changes in the same direction, the larger wins. Of two
    in opposite directions, `newer` wins.
    """
    if (now - given) * (newer - given) > 0:
        return max(now, newer) if newer > given else min(now, newer)
    return now if newer == given else newer


def _merged_list(given: Any, now: Any, newer: Any) -> tuple[Any, ...]:
    """Return `now`, with the items that `newer` adds and without those that it removes."""
    kept = (item for item in now if item in newer or item not in given)
    return (*kept, *(item for item in newer if item not in given and item not in now))


def _by_id(weapons: tuple[str | Weapon, ...]) -> dict[str, str | Weapon]:
    """Map each weapon's id to its entry as the sheet lists it: a bare id or a whole weapon."""
    return {weapon_id(arm): arm for arm in weapons}


def _merged_weapons(*versions: tuple[str | Weapon, ...]) -> tuple[str | Weapon, ...]:
    """Merge the weapon lists, and then the figures of each weapon that both sides have changed.

    `versions` are `given`, `now` and `newer`, in that order.
    """
    given, now, newer = map(_by_id, versions)
    figures = list(map(weapons_by_id, versions))

    def merged(id: str) -> str | Weapon:
        if id not in newer or newer[id] == given.get(id):
            return now[id]
        if now.get(id) == given.get(id) or not all(id in version for version in figures):
            return newer[id]
        return _merged_struct(*(version[id] for version in figures))

    return tuple(map(merged, _merged_list(given, now, newer)))


def _merged_field(field: str, given: Any, now: Any, newer: Any) -> Any:
    """Merge one field by its type. In a conflict that no rule covers, `newer` wins."""
    if newer == given:
        return now
    if now in (given, newer):
        return newer
    if field == "weapons":
        return _merged_weapons(given, now, newer)
    if field == "edge" and now < given < newer:
        return newer - (given - now)  # what was burned stays burned
    if isinstance(now, tuple):
        return _merged_list(given, now, newer)
    if isinstance(now, dict):
        versions = given, now, newer
        ratings = {id: _merged_number(*(v.get(id, 0) for v in versions)) for id in now | newer}
        return {id: rating for id, rating in ratings.items() if rating}
    if all(type(value) is int for value in (given, now, newer)):
        return _merged_number(given, now, newer)
    return newer


def _merged_struct(given: S, now: S, newer: S) -> S:
    """Return `now`, with what has changed from `given` to `newer`."""
    old, new = asdict(given), asdict(newer)
    fields = {id: _merged_field(id, old[id], mine, new[id]) for id, mine in asdict(now).items()}
    return replace(now, **fields)


def _guess_given_sheet(now: Sheet, newer: Sheet) -> Sheet:
    """Guess the starting sheet, so that a merge keeps every change that play could have made.

    Whatever `now` has over `newer` is taken as gained, and Edge that it lacks as burned.
    """
    fields: dict[str, Any] = {}
    for field, mine in asdict(now).items():
        theirs = getattr(newer, field)
        if field == "weapons":
            fields[field] = tuple(arm for id, arm in _by_id(theirs).items() if id in _by_id(mine))
        elif isinstance(mine, tuple):
            fields[field] = tuple(item for item in mine if item in theirs)
        elif isinstance(mine, dict):
            fields[field] = {id: min(n, theirs[id]) for id, n in mine.items() if id in theirs}
        elif type(mine) is int and field not in ("edge", "essence", "initiative", "signature"):
            fields[field] = min(mine, theirs)
        elif field == "edge" or mine != getattr(_BLANK, field):
            fields[field] = theirs
    return replace(now, **fields)


def _complete_export(export: WebExport, last: WebExport | Sheet) -> WebExport:
    """Return an export with what the web page can leave out filled in from the `last` version."""
    skills = last.skills | export.skills
    if export.drops_skills:  # a typed rating is exported as it stood before the typing
        skills = {id: max(rating, last.skills.get(id, 0)) for id, rating in skills.items()}
    export = replace(export, skills=skills)
    if not export.lists_qualities:  # Body is kept too, since a quality can raise it
        qualities = tuple(dict.fromkeys((*last.qualities, *export.qualities)))
        export = replace(export, qualities=qualities, body=max(last.body, export.body))
    if export.karma is None and isinstance(last, WebExport):
        export = replace(export, karma=last.karma, karma_total=last.karma_total)
    return export


def _with_exported_fields(sheet: Sheet, export: WebExport) -> Sheet:
    """Return a sheet with the fields that a web export holds overwritten by it."""
    figures = {field: getattr(export, field) for field in _EXPORTED}
    if export.metatype:  # an export that was stored before format 4 has none of these
        figures |= {"metatype": export.metatype, "essence": export.essence}
    figures["background"] = export.background or sheet.background
    return replace(sheet, magic=export.magic or sheet.magic, **figures)


def sheet_from_export(name: str, export: WebExport) -> Sheet:
    """Make the sheet of a player who is imported for the first time."""
    return _with_exported_fields(replace(_BLANK, name=name, player=True, web=export), export)


def imported_sheet(now: Sheet, export: WebExport, given: Sheet | None = None) -> Sheet:
    """Return a sheet with what has changed on the web sheet since its last export.

    For a first export, the changes are those from the sheet that was `given`, if that is known.
    """
    if now.web:
        given, export = _with_exported_fields(now, now.web), _complete_export(export, now.web)
        if replace(export, imported=now.web.imported) == now.web:
            return now
    newer = _with_exported_fields(given or now, _complete_export(export, given or now))
    return replace(_merged_struct(given or _guess_given_sheet(now, newer), now, newer), web=export)


def refreshed_sheet(given: Sheet | None, now: Sheet, newer: Sheet) -> Sheet:
    """Return a sheet with what has changed between the one that was `given` and a `newer` one."""
    if given == newer:
        return now
    if exports := [sheet.web for sheet in (newer, now) if sheet.web]:
        # An export may have reached the library, the row or both. Once all three versions have the
        # latest, it can neither count twice nor be undone by an older copy.
        latest = max(exports, key=lambda export: export.imported)
        now, newer = imported_sheet(now, latest, given), imported_sheet(newer, latest)
        given = given and imported_sheet(given, latest)
    return replace(_merged_struct(given or _guess_given_sheet(now, newer), now, newer), web=now.web)


def sheet_with_edits(now: Sheet, before: Sheet, after: Sheet) -> Sheet:
    """Return a sheet with the edits that made `after` out of an earlier copy of it, `before`."""
    return _merged_struct(before, now, after)


def karma_after_import(now: int | None, last: WebExport | None, export: WebExport) -> int | None:
    """Return someone's unspent karma once an export is taken in.

    What they have gained or spent here since the `last` export stays, unless this one shows it too.
    """
    if export.karma is None or (last and last.karma == export.karma):
        return now
    if last is None or last.karma is None:
        return max(export.karma, now or 0) if export.karma else now
    rise = export.karma - last.karma
    gained = max(0, rise)
    if export.karma_total is not None and last.karma_total is not None:
        gained = max(gained, export.karma_total - last.karma_total)  # some may be spent already
    local_change = (now or 0) - last.karma
    already_exported = (
        min(local_change, gained) if local_change > 0 else max(local_change, rise - gained)
    )
    return export.karma + local_change - already_exported
