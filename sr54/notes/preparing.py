"""Makes or updates the encounters of a file of notes. Nothing is written until all of it reads."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import json

from core.commands.fight.conditions import Afflict
from core.commands.people.preparing import Prepare, ids_kept_by_notes
from core.engine.resolving import resolve
from core.model.encounter import Encounter
from core.model.facts import Event, Term
from core.model.scene import Scene
from core.play.outcomes import Outcome, Refusal
from saves.campaign import folder, library
from saves.campaign.party_file import encode_save_path
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from saves.timeline.log_lines import command_of, read_entry
from saves.timeline.stages import stage
from sr54.notes.block import Grammar, read_block
from sr54.notes.sections import Section, digest_of, read_text, sections_of
from sr54.notes.slips import Slips
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import plain_text

# The events of the GM's own changes that name nobody, and that a new reading would undo
_UNDONE_BY_NOTES = "reminder_set", "reminder_dropped", "allied", "stands_by", "fights_alone"


class Reading(NamedTuple):
    """What the notes do to one encounter. `file` is None until a `new` one is saved.

    `history` is the encounter once that is done, and `dropped` the GM's own changes that it loses.
    """

    outcome: Literal["new", "updated", "unchanged", "begun"]
    file: EncounterFile | None
    history: History
    dropped: tuple[str, ...] = ()


def _is_undone_by_notes(event: Event, party: set[str]) -> bool:
    """Return whether an event is a change to something that the notes set up."""
    is_tactics = event.facts.get("field") == Term("field", "foes_play_well")
    is_about_others = any(who.id not in party for who in event.people())
    return is_about_others or is_tactics or event.kind in _UNDONE_BY_NOTES


def _own_changes(history: History) -> tuple[str, ...]:
    """List, as the log tells them, the GM's steps since the last reading that a new one undoes."""
    party, found = ids_kept_by_notes(history.state), list[str]()
    ours = history.state.players_side()
    for entry in map(read_entry, reversed(history.log)):
        command = command_of(entry)
        if isinstance(command, Prepare) and command.afresh:
            break
        is_the_light = isinstance(command, Afflict) and command.everyone
        gone = {who.id for event in entry.events for who in event.people() if who.side == ours}
        gone -= set(history.state.combatants)  # a member of the party whom the GM has taken out
        if is_the_light or any(_is_undone_by_notes(e, party | gone) for e in entry.events):
            found.append(plain_text(sentences.events_line(entry.events)))
    return tuple(reversed(found))


def _usual_sides(state: Encounter) -> tuple[str, str]:
    ours = state.players_side()
    return _("runners") if ours is None else ours, _("opposition")


class _Reader:
    """Reads the sections of one file, and gathers their slips."""

    def __init__(self, path: Path) -> None:
        self.slips, self._library = Slips(), library.load()
        self._grammar, self._place = Grammar(self._library), encode_save_path(path)
        listed = [one for one in folder.encounter_listing(folder.encounters()) if one.notes]
        self._saves = {
            one.notes.heading.casefold(): one.path
            for one in reversed(listed)
            if one.notes and one.notes.file == self._place
        }

    def _command(self, section: Section, rank: int, state: Encounter) -> Prepare:
        """Return the command that sets an encounter up as a section says.

        It clears nothing if only the scene, the loot or the section's rank has changed.
        """
        grammar, line = self._grammar, section.line
        alone = read_block(
            section.block, line, grammar, Encounter(), _usual_sides(Encounter()), self.slips
        )
        made = digest_of(json.encode(alone.commands, enc_hook=str))
        scene = Scene(
            self._place, section.heading, rank, section.scene, alone.loot, section.digest, made
        )
        if self.slips.found or (state.scene and state.scene.block_digest == made):
            return Prepare(scene=scene)
        cleared = resolve(state, Prepare(afresh=True, scene=scene))
        commands = alone.commands
        if isinstance(cleared, Outcome) and cleared.encounter.combatants:
            onto = cleared.encounter  # the party is there, and may have taken an id
            commands = read_block(
                section.block, line, grammar, onto, _usual_sides(onto), self.slips
            ).commands
        return Prepare(commands=commands, afresh=True, scene=scene)

    def read(self, section: Section, rank: int) -> Reading:
        """Work out what one section does to its encounter, without saving anything."""
        path = self._saves.get(section.heading.casefold())
        file = EncounterFile(path) if path else None
        history = file.history if file else folder.blank_history(section.heading)
        command = self._command(section, rank, history.state)
        if stage(history) != "prepared":
            return Reading("begun", file, history)
        if self.slips.found or (not command.afresh and command.scene == history.state.scene):
            return Reading("unchanged", file, history)
        step = history.play(command, self._library.lore)
        if isinstance(step, Refusal):
            self.slips.add(section.line, sentences.refusal_sentence(step.reason))
            return Reading("unchanged", file, history)
        dropped = _own_changes(history) if command.afresh else ()
        return Reading("updated" if file else "new", file, step.history, dropped)


def read_notes(path: Path) -> list[Reading]:
    """Work out what a file does to each of its encounters. Raise `WrongNotes` or `FileProblem`."""
    text, reader = read_text(path), _Reader(path)
    sections = sections_of(text, path.stem, reader.slips)
    readings = [reader.read(section, rank) for rank, section in enumerate(sections)]
    reader.slips.raise_if_any()
    return readings


def save(readings: list[Reading]) -> list[EncounterFile]:
    """Write the new and the updated encounters, and return the file of each one that was read."""
    files = []
    for outcome, file, history, _dropped in readings:
        if file and outcome == "updated":
            file.commit(history)
            file.update_backup()
        files.append(file or folder.create(history))
    return files


def outcome_sentence(reading: Reading) -> str:
    texts = {
        "new": _("“{name}” is new."),
        "updated": _("“{name}” is updated."),
        "unchanged": _("“{name}” is up to date."),
        "begun": _("“{name}” has begun, and is left as it is."),
    }
    return texts[reading.outcome].format(name=reading.history.state.name)


def dropped_lines(readings: list[Reading]) -> Iterator[str]:
    """Yield, under each encounter's name, the GM's own changes that these readings would drop."""
    for reading in (one for one in readings if one.dropped):
        heading = _("The notes of “{name}” would undo what you did in the tracker:")
        yield heading.format(name=reading.history.state.name)
        yield from (f"- {text}" for text in reading.dropped)
