"""What importing a web sheet does to a fight, decided once for the form and the command."""

from typing import get_args

from core.mechanics.people.differences import differences
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Term
from core.model.limits import Attribute
from core.model.names import read_alike
from core.model.sheet import Sheet
from saves.campaign import web_sheet
from sr54.words.i18n import _
from sr54.words.terms import term, word


def usual_side(encounter: Encounter) -> str:
    ours = encounter.players_side()
    return _("runners") if ours is None else ours


def is_a_player(encounter: Encounter, side: str) -> bool:
    """Tell whether a sheet that joins this side is that of someone who rolls their own dice."""
    return side == usual_side(encounter) or web_sheet.is_a_player(encounter, side, _("opposition"))


def namesakes(encounter: Encounter, name: str) -> list[Combatant]:
    """List the rows that an export of this name would update, those of the players' side first."""
    rows = [c for c in encounter.everyone() if not c.spirit and read_alike(c.sheet.name, name)]
    return sorted(rows, key=lambda c: c.side != usual_side(encounter))


def losses(old: Sheet | None, new: Sheet) -> list[str]:
    """Say what an import lowers or removes."""
    if old is None:
        return []
    lowered = [
        f"{term(field)} {was} → {now}"
        for field, was, now in differences(old, new)
        if isinstance(field, Term) and isinstance(was, int) and isinstance(now, int) and now < was
    ]
    removed = [word("quality", id) for id in old.qualities if id not in new.qualities]
    said = [_("It lowers {ratings}.").format(ratings=", ".join(lowered))] if lowered else []
    if removed:
        said.append(_("It removes {qualities}.").format(qualities=", ".join(removed)))
    return said


def kept(imported: web_sheet.WebSheet, new: Sheet) -> list[str]:
    """Say which of the web sheet's ratings an import leaves as they are here."""
    page = imported.onto(None)
    ratings = [
        _("{rating} {here} (web sheet: {there})").format(rating=term(field), here=here, there=there)
        for field, there, here in differences(page, new, *get_args(Attribute), "edge", "skills")
        if isinstance(field, Term) and there
    ]
    return [_("It keeps {ratings}.").format(ratings=", ".join(ratings))] if ratings else []


def missing_skills(imported: web_sheet.WebSheet) -> list[str]:
    """Say that an export lacks skills, if it shows signs of that."""
    said = _(
        "{name}'s export lacks skills: the web sheet stores none whose rating was typed instead of "
        "clicked up. Those already in the tracker are kept."
    )
    return [said.format(name=imported.name)] if imported.may_lack_skills else []
