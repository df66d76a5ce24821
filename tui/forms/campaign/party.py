"""From one evening to the next: the party as it last stood, and sheets that have changed since."""

from collections.abc import Callable

from msgspec.structs import replace

from core.engine.play import Refusal
from core.fight.aftermath import Bring, collisions
from core.model.names import composed
from core.model.sheet import Sheet
from core.people.corrections import Refresh
from core.people.roster import Add
from core.secrecy.players import players_sides
from saves.campaign import folder
from saves.files.encounter_file import EncounterFile
from saves.timeline.log_lines import command_of, read_recipe
from saves.timeline.stages import entries, stage
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.lines import plain
from sr54.words.terms import moment, name
from tui.desk import Desk
from tui.forms.kit.fields import Toggle
from tui.forms.kit.form import ask
from tui.forms.kit.pickers import Option, PickMany
from tui.parts.changes import change_lines

_CELLS = 74  # inside a form on the narrowest terminal


def elsewhere(desk: Desk) -> bool:
    path = folder.party()
    return bool(path and desk.file and not path.samefile(desk.file.path))


def bring(desk: Desk) -> None:
    path = folder.party()
    assert path  # the action needs one
    source, here = EncounterFile(path).history.state, desk.state
    side = min(players_sides(source), default="")
    twins = collisions(here, source, side)
    clock = Toggle(_("Take its clock"), not here.round and source.clock >= here.clock)

    def command() -> Bring:
        return Bring(source=source, side=side, clock=clock.value, party=True)

    def about() -> list[str]:
        origin = _("As they stood in {name}, at {time}.")
        said = [origin.format(name=source.name, time=moment(source.clock))]
        if twins and here.clock > source.clock:
            said.append(_("! This encounter's clock is later: those here may be the newer."))
        step = desk.preview(command())
        if twins and not isinstance(step, Refusal):
            return said + list(map(plain, change_lines(here, step.outcome.encounter, _CELLS)))
        coming = (c for c in source.everyone() if c.side == side)
        return said + [f"{name(c)} · {status.brief(c)}" for c in coming]

    ask(desk, _("Bring the party"), [clock], command, "aftermath", info=about)


def stale(desk: Desk) -> dict[str, Sheet]:
    """The library's sheet for each row that took another version of it.

    A row that the GM has edited is not stale: what counts is the sheet that it was given.
    """
    shelf = desk.library.sheets
    kept = ((c, shelf.get(composed(c.sheet.name))) for c in desk.state.everyone() if not c.spirit)
    differing = {c.id: new for c, new in kept if new and replace(c.sheet, name=new.name) != new}
    if not differing:
        return {}
    log, given = entries(desk.history), dict[str, Sheet]()
    for command in map(command_of, map(read_recipe, desk.history.log)):
        if isinstance(command, Add):
            given[composed(command.sheet.name)] = command.sheet
        elif isinstance(command, Refresh):
            given |= {sheet.name: sheet for sheet in command.sheets.values()}
    if log and log[0].played is None:  # format 1 kept no commands
        given = {composed(c.sheet.name): c.sheet for c in desk.state.everyone()} | given
    return {id: new for id, new in differing.items() if given.get(new.name, new) != new}


def refresh(desk: Desk) -> None:
    desk.load_library()
    sheets = stale(desk)
    if not sheets:
        desk.say(_("No sheet here has changed in the library."))
        return

    def rows() -> list[Option]:
        return [Option(id, name(desk.state.combatants[id])) for id in sheets]

    who = PickMany(_("Who"), rows, tuple(sheets))

    def command() -> Refresh:
        return Refresh(sheets={id: sheets[id] for id in who.value})

    ask(desk, _("Refresh from the library"), [who], command, "sheets")


def offers(desk: Desk, keys: Callable[[str], str]) -> list[str]:
    """For a fight that has not started."""
    if stage(desk.history) != "prepared":
        return []
    said = []
    if elsewhere(desk):
        said.append(_("{key} brings the party as it last stood.").format(key=keys("party")))
    if names := dict.fromkeys(sheet.name for sheet in stale(desk).values()):
        changed = _("Changed in the library: {names}. {key} refreshes those rows.")
        said.append(changed.format(names=", ".join(names), key=keys("refresh")))
    return said
