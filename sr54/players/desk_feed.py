"""Feeds the phones from the GM's desk: which fight they see, and who has which seat."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from core.mechanics.people.identity import person_of
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.names import is_same_name
from core.secrecy.view import PlayersView, Stage
from saves.campaign import folder
from saves.campaign.table_file import Seat, TableFile
from saves.timeline.history import History
from sr54.fight.dice_draft import DiceDraft
from sr54.fight.live_fight import LiveFight
from sr54.players.gate import Gate, LogReader, players_stage
from sr54.players.handout import RESULTS_SHOWN, Handout, OpenQuestions, PhoneReply, SeatedCharacter
from sr54.players.questions import Questions
from sr54.words.terms import name


class FeedSource(Protocol):
    """What the feed needs of the GM's desk: the open fight, and the open dice step."""

    @property
    def fight(self) -> LiveFight | None: ...

    def open_dice(self) -> DiceDraft | None:
        """Return the open dice step of the present fight, or None."""


def _stage_shown(fight: LiveFight) -> Stage:
    """Return the stage that the phones show for a fight.

    Only the fight that was played last has its summary shown, as in `watch`.
    """
    now = players_stage(fight.history)
    is_old = now == "ended" and folder.fight_being_played() != fight.file.path.absolute()
    return "waiting" if is_old else now


def _playable_characters(state: Encounter) -> list[Combatant]:
    """Return those on the players' sides, except spirits, IC and reserves."""
    sides = state.players_sides()
    return [c for c in state.everyone() if c.side in sides and not (c.spirit or c.ic or c.reserve)]


def _seats_by_id(state: Encounter, seats: tuple[Seat, ...]) -> dict[str, Seat]:
    """Return the seats by the id of their character in this encounter.

    A seat whose person is not here is matched by name, as the GM may have added them anew.
    """
    characters = _playable_characters(state)
    ids = {person_of(state, c): c.id for c in characters}
    found = {ids[seat.person]: seat for seat in seats if seat.person in ids}
    for seat in (seat for seat in reversed(seats) if seat.person not in ids):
        if any(person_of(state, c) == seat.person for c in state.combatants.values()):
            continue
        named = [c for c in characters if is_same_name(c.alias or name(c), seat.name)]
        named = [c for c in named if not c.hidden] or [c for c in named if c.sheet.player]
        if len(named) == 1:
            found.setdefault(named[0].id, seat)
    return found


def _may_be_a_foes_side(state: Encounter) -> bool:
    """Return whether the players' side is only a guess, and might be the enemy's.

    Before the party is brought, the only sheet that rolls its own dice may be a foe's.
    """
    return state.players is None and (state.players_side() or "").casefold() != "runners"


class DeskFeed:
    """The `Feed` that the phones' table reads. `seated` and `gate_of` are for the GM's side."""

    def __init__(self, desk: FeedSource, file: Callable[[], TableFile]) -> None:
        self._desk, self._file = desk, file
        self._log, self._questions = LogReader(), Questions()
        self._followed: tuple[History | None, TableFile | None] = None, None
        self._on_show = History(Encounter())
        self._path = Path()
        self._stage_shown: Stage = "waiting"
        self._handout = Handout()
        self._seats: dict[str, Seat] = {}
        self._gates: dict[Seat, Gate] = {}

    def _build_gate(self, salt: str, reader: str | None = None) -> Gate:
        """Build the gate to the fight on show, for everyone or for the hidden character `reader`.

        Its log is empty before the fight, the last results during it, and whole after it.
        Outside a fight, it shows only the players' own side.
        """
        lines = {"waiting": 0, "under_way": RESULTS_SHOWN, "ended": None}[self._stage_shown]
        return Gate(
            self._on_show,
            log=self._log,
            salt=salt,
            stage=self._stage_shown,
            reader=reader,
            lines=lines,
            own_side_only=self._stage_shown != "under_way",
        )

    def _assign_seats(self, file: TableFile) -> tuple[PlayersView, dict[Seat, SeatedCharacter]]:
        """Match seats to characters, and return the public view and each seat's character."""
        state, public = self._on_show.state, self._build_gate(file.salt)
        self._seats, self._gates, characters = _seats_by_id(state, file.seats), {}, {}
        for id, seat in self._seats.items():
            c = state.combatants[id]
            gate = self._gates[seat] = self._build_gate(file.salt, id) if c.hidden else public
            characters[seat] = SeatedCharacter(
                gate.view, gate.view.characters()[person_of(state, c)]
            )
        has_only_strangers = self._stage_shown == "waiting" and file.seats and not characters
        if has_only_strangers and _may_be_a_foes_side(state):
            return PlayersView(), characters
        return public.view, characters

    def handout(self) -> Handout:
        """Return what the phones see of the open encounter, rebuilt only if it has changed.

        An encounter with no party and no fight leaves the previous one on show.
        """
        fight, file = self._desk.fight, self._file()
        history = fight.history if fight else None
        if self._followed[0] is history and self._followed[1] is file:
            return self._handout
        self._followed = history, file
        paused = not (history and (history.state.round or _playable_characters(history.state)))
        count, step = self._handout.fight, self._on_show.state.step
        if fight and not paused:
            count += fight.file.path != self._path
            self._on_show, self._path = fight.history, fight.file.path
            self._stage_shown = _stage_shown(fight)
        view, characters = self._assign_seats(file)
        self._handout = Handout(view, characters, paused, count, self._on_show.state.step < step)
        return self._handout

    def questions(self) -> Mapping[Seat, OpenQuestions]:
        """Update and return what the GM's open dice step asks of each seat."""
        gates = {id: self._gates[seat] for id, seat in self.seated().items()}
        by_id = self._questions.follow(self._desk.open_dice(), gates)
        return {self._seats[id]: questions for id, questions in by_id.items()}

    def answer(self, seat: Seat, reply: PhoneReply) -> None:
        """Put a seat's reply in the GM's dice step, or raise `Rejected` with nothing changed."""
        id = next((id for id, held in self.seated().items() if held == seat), None)
        self._questions.answer(id, reply)

    def seated(self) -> dict[str, Seat]:
        """Return the seat of each character of the GM's open encounter who has one, by id."""
        return {} if self.handout().paused else self._seats

    def gate_of(self, seat: Seat) -> Gate:
        """Return the gate that turns this seat's moves into true commands."""
        self.handout()
        return self._gates[seat]
