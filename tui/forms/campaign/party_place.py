"""Going to the party's place when a fight ends, and from there to the next fight."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from core.model.scene import Scene
from core.play.outcomes import Refusal
from saves.campaign import folder, holding, parties, party_keeper, places
from saves.campaign.folder import ListedEncounter
from saves.campaign.party_file import Party
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.files.save_format import NotesOutline
from sr54.words import sentences
from sr54.words.i18n import _
from tui.desk import Desk
from tui.forms.campaign.greeting import own_party
from tui.forms.kit.asking import ask
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick


def _round_of_its_fight(party: Party) -> int:
    """Return the round of the fight that holds a party, which is 0 unless it is under way."""
    with suppress(FileProblem):
        state = holding.holders_state(party)
        return state.round if state else 0
    return 0


def welcome_home(desk: Desk) -> None:
    """Bring the party back to the place that has just opened. If it is still fighting, ask."""
    assert desk.fight
    desk.fight.bring_party_home(by=desk)
    party = places.party_of(desk.state)
    round = _round_of_its_fight(party) if party else 0
    if not (party and round):
        return
    ways: dict[str, Callable[[], object]] = {
        _("Go back to that fight"): lambda: desk.open(EncounterFile(party.holder.path)),
        _("Stay here"): desk.back_to_screen,
    }
    way = Pick(_("Party"), lambda: [Option(text, text) for text in ways], stop=True)
    said = _(
        "! The party is still in “{name}”, in round {round}. Once you change anything here, that "
        "fight no longer counts for it."
    ).format(name=party.holder.title, round=round)
    desk.drop_keys()
    ask(
        desk,
        desk.state.name,
        [way],
        rule="party",
        info=lambda: [said],
        done=lambda: ways[way.value](),
        list_rows=len(ways),
        verb=_("choose"),
    )


def go_home(desk: Desk) -> None:
    """Open the party's place after its fight has ended, unless others have stayed in the scene."""
    own, state = own_party(desk), desk.state
    others = (c for c in state.everyone() if c.side != state.players_side() and not c.reserve)
    if own and own.held and not any(others):
        desk.open(places.open_place(own.party))


def undo_homecoming(desk: Desk) -> None:
    """Go back to the fight that the party has just come from, if that fight still holds it."""
    assert desk.file
    party = places.party_of(desk.state)
    state = holding.holders_state(party) if party else None
    if party is None or state is None or state.place_of:
        desk.say(_("Undo stops where the party came back from its last fight."))
        return
    desk.open(EncounterFile(party.holder.path))
    back = _("You are back in “{name}”. {key} undoes its last step.")
    desk.say(back.format(name=party.holder.title, key=desk.keys_of("undo")))


def _take_the_party_to(desk: Desk, file: EncounterFile, party: Party | None) -> None:
    """Open an encounter, and bring the party there unless it is up to date already.

    If that would lose something that was changed there, the form that shows what is opened.
    """
    desk.open(file)
    if party is None or desk.state.party == party.mark:
        return
    if party_keeper.has_changes_of_its_own(desk.today, party):
        desk.start_action("party")
        desk.say(_("The party was changed in this encounter too. Read what Enter would replace."))
        desk.drop_keys()
        return
    is_later = party.whole.clock >= desk.state.clock
    step = desk.preview(parties.bring_party_command(party, clock=is_later))
    if isinstance(step, Refusal):
        desk.say(sentences.refusal_sentence(step.reason))
    elif desk.commit(step):
        desk.notice = ()
        desk.greet()


def _prepared_encounters(
    listing: list[ListedEncounter], after: Scene | NotesOutline | None
) -> list[ListedEncounter]:
    """List the prepared encounters. Those that come `after` one in its notes are first."""
    listed = folder.in_order_of_notes(listing)
    prepared = [one for one in listed if one.stage == "prepared" and not one.damaged]
    return sorted(prepared, key=lambda one: not _follows(one, after))


def _follows(one: ListedEncounter, other: Scene | NotesOutline | None) -> bool:
    return bool(
        other and one.notes and one.notes.file == other.file and one.notes.rank > other.rank
    )


def next_in_the_notes(scene: Scene) -> ListedEncounter | None:
    """Return the next encounter of a scene's notes that is yet to be played, if there is one."""
    listing = folder.encounter_listing(folder.encounters()) if scene.file else []
    later = _prepared_encounters(listing, after=scene)
    return later[0] if later and _follows(later[0], scene) else None


def go_on_to(desk: Desk, path: Path) -> None:
    """Open an encounter, and bring there the party of the one that is open."""
    own = own_party(desk)
    party = places.party_of(desk.state) if desk.state.place_of else own.party if own else None
    _take_the_party_to(desk, EncounterFile(path), party)


def next_fight(desk: Desk) -> None:
    """Ask for a prepared encounter or the name of a new one, and take the party there."""
    last, listing = folder.fight_being_played(), folder.encounter_listing(folder.encounters())
    played = next((one.notes for one in listing if one.path == last), None)
    prepared = _prepared_encounters(listing, after=played)
    options = [Option(one.path, one.name, one.sides_text) for one in prepared]
    choice = Pick(_("Encounter"), lambda: options, stop=True, free=True)

    def done() -> None:
        party, picked = places.party_of(desk.state), choice.value
        is_new = not isinstance(picked, Path)
        file = folder.create(folder.blank_history(picked)) if is_new else EncounterFile(picked)
        _take_the_party_to(desk, file, party)

    ask(
        desk,
        _("Take the party to a fight"),
        [choice],
        rule="party",
        info=lambda: [_("Pick a prepared encounter, or type the name of a new one.")],
        done=done,
        verb=_("open"),
    )
