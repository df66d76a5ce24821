"""The choices and notices of importing a web sheet, shared by the form and the command line."""

from typing import get_args

from core.commands.people.roster import Add
from core.mechanics.people.differences import field_differences
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Term
from core.model.limits import Attribute
from core.model.names import is_same_name
from core.model.sheet import Sheet
from saves.campaign import web_sheet
from saves.campaign.character_file import ImportedCharacter
from sr54.words.amounts import amount, item_texts
from sr54.words.i18n import _
from sr54.words.terms import number, term, word


def default_import_side(encounter: Encounter) -> str:
    """Return the players' side, or “runners” if the encounter has none yet."""
    ours = encounter.players_side()
    return _("runners") if ours is None else ours


def is_a_player(encounter: Encounter, side: str) -> bool:
    """Return whether a sheet that joins this side is a player's, who rolls their own dice."""
    return side == default_import_side(encounter) or web_sheet.is_a_player(
        encounter, side, _("opposition")
    )


def namesakes(encounter: Encounter, name: str) -> list[Combatant]:
    """List the combatants that an import of this name could update, the players' side first."""
    rows = [c for c in encounter.everyone() if not c.spirit and is_same_name(c.sheet.name, name)]
    return sorted(rows, key=lambda c: c.side != default_import_side(encounter))


def import_loss_notices(old: Sheet | None, new: Sheet) -> list[str]:
    """Return sentences that list the ratings an import lowers and the qualities it removes."""
    if old is None:
        return []
    lowered = [
        f"{term(field)} {was} → {now}"
        for field, was, now in field_differences(old, new)
        if isinstance(field, Term) and isinstance(was, int) and isinstance(now, int) and now < was
    ]
    removed = [word("quality", id) for id in old.qualities if id not in new.qualities]
    notices = [_("It lowers {ratings}.").format(ratings=", ".join(lowered))] if lowered else []
    if removed:
        notices.append(_("It removes {qualities}.").format(qualities=", ".join(removed)))
    return notices


def kept_rating_notices(imported: ImportedCharacter, new: Sheet) -> list[str]:
    """Return a sentence, if needed, on the ratings that stay different from the web sheet's."""
    page = imported.onto(None)
    ratings = [
        _("{rating} {here} (the file has {there})").format(
            rating=term(field), here=here, there=there
        )
        for field, there, here in field_differences(
            page, new, *get_args(Attribute), "edge", "skills"
        )
        if isinstance(field, Term) and there
    ]
    return [_("It keeps {ratings}.").format(ratings=", ".join(ratings))] if ratings else []


def missing_skill_notices(imported: ImportedCharacter) -> list[str]:
    """Return a sentence of warning if the export seems to lack skills, or else an empty list."""
    notice = _(
        "{name}'s export lacks skills: the web sheet stores none whose rating was typed instead of "
        "clicked up. Those already in the tracker are kept."
    )
    return [notice.format(name=imported.name)] if imported.may_lack_skills else []


def belongings_lines(arrival: Add) -> list[str]:
    """Return a line for each of the karma, nuyen and items that a newcomer arrives with."""
    web = arrival.sheet.web
    karma = web.karma if web and arrival.karma is None else arrival.karma
    held = {
        _("Unspent karma"): number(karma) if karma else "",
        word("field", "nuyen"): amount(arrival.nuyen) if arrival.nuyen else "",
        word("field", "items"): ", ".join(item_texts(arrival.items)),
    }
    return [
        _("{who}: {text}").format(who=label, text=f"{text}.")
        for label, text in held.items()
        if text
    ]
