"""The form in which the GM reads a sheet that a player has written, and accepts it."""

from core.commands.people.corrections import Edit
from core.commands.people.roster import Add
from core.mechanics.people.differences import field_differences
from core.mechanics.people.identity import person_of
from core.mechanics.people.newer_sheets import sheet_with_edits
from core.model.combatant import Combatant
from core.model.names import find_in_any_case
from core.model.sheet import Sheet, weapons_by_id
from sr54.campaign import importing
from sr54.phones.table.sheets.queue import ProposedSheet
from sr54.words import sentences, status
from sr54.words.i18n import _
from sr54.words.terms import name, term
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.phones.proposals import author_of

_BLANK = Sheet("", 0, 0, 0, 0, player=True)


def _described(arrival: Add) -> list[str]:
    """Return lines with all that a newcomer's sheet holds, so that nothing comes in unseen."""
    sheet = arrival.sheet
    lists = "weapons", "spells", "qualities", "knowledges", "background"
    figures = [id for id in Sheet.__struct_fields__ if id not in ("name", "skills", *lists)]

    def values(*fields: str) -> list[tuple[str, str]]:
        found = field_differences(_BLANK, sheet, *fields)
        return [(sentences.fact_text(what), sentences.fact_text(new)) for what, _old, new in found]

    bearer = Combatant("", "", sheet, 0)
    weapons = weapons_by_id(sheet.weapons).values()
    rows = [(term(arm.term), status.weapon_stats_text(bearer, arm)) for arm in weapons]
    return [
        *(", ".join(map("\u00a0".join, values(*fields))) for fields in (figures, ["skills"])),
        *(
            _("{who}: {text}").format(who=label, text=text)
            for label, text in rows + values(*lists[1:])
        ),
        *importing.belongings_lines(arrival),
    ]


def _ask_about_newcomer(desk: Desk, proposed: ProposedSheet) -> None:
    """Open the form that adds a player's new character, and then gives their phone the seat."""
    assert desk.phones
    table, character = desk.phones.table, proposed.character
    arrival = character.arrival(character.sheet, importing.default_import_side(desk.state))

    def done() -> None:
        c = desk.state.everyone()[-1]
        seat = table.seats.sit(person_of(desk.state, c), str(name(c)), ())
        table.sheets.settle(proposed, "accepted", seat)

    title = _("A new character: {who}").format(who=character.name)
    has_a_namesake = find_in_any_case(character.name, map(name, desk.state.everyone()))
    said = [f"! {_('Someone at the table has this name already.')}"] * bool(has_a_namesake)
    ask(
        desk,
        title,
        [],
        lambda: arrival,
        "phones",
        info=lambda: said + _described(arrival),
        done=done,
    )


def _ask_about_edit(desk: Desk, proposed: ProposedSheet, before: Sheet) -> None:
    """Open the form that makes a player's edits, on their sheet as it is now."""
    assert desk.phones
    sheets, author = desk.phones.table.sheets, author_of(desk, proposed)

    def command() -> Edit:
        now = desk.state.combatants[author.id].sheet
        return Edit(target=author.id, sheet=sheet_with_edits(now, before, proposed.character.sheet))

    def new_weapons() -> list[str]:
        arms = weapons_by_id(proposed.character.sheet.weapons).values()
        new = (arm for arm in arms if arm.id not in weapons_by_id(before.weapons))
        return [f"{term(arm.term)} · {status.weapon_stats_text(author, arm)}" for arm in new]

    title = _("{who} changes their sheet").format(who=name(author))
    ask(
        desk,
        title,
        [],
        command,
        "phones",
        info=new_weapons,
        done=lambda: sheets.settle(proposed, "accepted"),
    )


def open_sheet(desk: Desk, proposed: ProposedSheet) -> None:
    """Open the form that shows a player's sheet, or what they change in it. Enter accepts it."""
    desk.load_library()
    if proposed.before:
        _ask_about_edit(desk, proposed, proposed.before)
    else:
        _ask_about_newcomer(desk, proposed)
    desk.last_opened_sheet = proposed, desk.views[-1]
