"""What importing a web sheet does to a fight, decided once for the form and the command."""

from core.model.encounter import Combatant, Encounter
from core.model.names import read_alike
from core.model.sheet import Sheet
from core.people.corrections import differences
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
    """Say what an import lowers or removes. The page exports some typed ratings wrongly."""
    if old is None:
        return []
    lowered = [
        f"{term(field)} {was} → {now}"
        for field, was, now in differences(old, new)
        if isinstance(was, int) and isinstance(now, int) and now < was
    ]
    removed = [word("quality", id) for id in old.qualities if id not in new.qualities]
    said = [_("It lowers {ratings}.").format(ratings=", ".join(lowered))] if lowered else []
    if removed:
        said.append(_("It removes {qualities}.").format(qualities=", ".join(removed)))
    return said
