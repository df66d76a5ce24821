"""Feeds the phones from the GM's desk: which fight they see, and who has which seat."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from core.dice.rolls import Roll
from core.mechanics.people.identity import person_of
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Event
from core.model.names import is_same_name
from core.party import shares_a_member
from core.secrecy.view import KnownPool, PlayersView, Stage
from saves.campaign import folder
from saves.campaign.table_file import Seat, TableFile
from saves.files.disk import FileProblem
from saves.files.encounter_file import EncounterFile
from saves.timeline.history import History
from saves.timeline.log_lines import command_of, read_entry, serial_of_line
from sr54.fight.dice_draft import DiceDraft
from sr54.fight.live_fight import LiveFight
from sr54.fight.turn_timer import TurnTimer
from sr54.players.gate import Gate, LogReader, players_stage
from sr54.players.handout import (
    RESULTS_SHOWN,
    Countdown,
    Handout,
    OpenQuestions,
    PhoneReply,
    SeatedCharacter,
    StepMark,
)
from sr54.players.questions import Questions
from sr54.words.terms import name

_LINES_SEARCHED = 200  # from the end of the log, for the step that a proposal became


class FeedSource(Protocol):
    """What the feed needs of the GM's desk: the open fight, its timer and its dice step."""

    @property
    def fight(self) -> LiveFight | None: ...

    @property
    def timer(self) -> TurnTimer: ...

    def open_dice(self) -> DiceDraft | None:
        """Return the open dice step of the present fight, or None."""


def _stage_shown(fight: LiveFight) -> Stage:
    """Return the stage that the phones show for a fight.

    Only the fight that was played last has its summary shown, as in `watch`.
    """
    now = players_stage(fight.history)
    is_old = now == "ended" and folder.fight_being_played() != fight.file.path.absolute()
    return "waiting" if is_old else now


def _last_fight_of(place: Encounter) -> PlayersView | None:
    """Return what the players know of the last fight played, if it is this party's and is over."""
    path = folder.fight_being_played() if place.place_of else None
    with suppress(FileProblem):
        history = EncounterFile(path).history if path else None
        if history and players_stage(history) == "ended" and shares_a_member(place, history.state):
            return Gate(history, own_side_only=True).view
    return None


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


def _spirits_seats(state: Encounter, seats: Mapping[str, Seat]) -> dict[str, Seat]:
    """Return a seat for each spirit in play that serves someone seated, on its master's phone."""
    found = {}
    for c in state.everyone():
        ties = c.spirit
        if not ties or ties.master not in seats or ties.master_left or ties.banished:
            continue
        master = state.combatants[ties.master]
        if c.side == master.side and not c.reserve and (master.hidden or not c.hidden):
            found[c.id] = Seat(seats[master.id].secret, c.who.identity, "")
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
        self._paused, self._is_stale, self._fights_shown, self._step_shown = True, True, 0, 0
        self._handout = Handout()
        self._last_fight_read: tuple[int, PlayersView | None] = 0, None
        self._public = Gate(self._on_show)
        self._seats: dict[str, Seat] = {}
        self._gates: dict[Seat, Gate] = {}

    def _build_gate(self, salt: str, reader: str | None = None) -> Gate:
        """Build the gate to the fight on show, for everyone or for the hidden character `reader`.

        Its log has the last results, or after the fight all of them, for the summary. Outside a
        fight, it shows only the players' own side.
        """
        lines = None if self._stage_shown == "ended" else RESULTS_SHOWN
        return Gate(
            self._on_show,
            log=self._log,
            salt=salt,
            stage=self._stage_shown,
            reader=reader,
            lines=lines,
            own_side_only=self._stage_shown != "under_way",
        )

    def _follow_desk(self) -> None:
        """Note which fight is on show and who has which seat, if either may have changed.

        An encounter with no party and no fight leaves the previous one on show. This builds no
        view, since the GM's screen asks for the seats before it is painted.
        """
        fight, file = self._desk.fight, self._file()
        history = fight.history if fight else None
        if self._followed[0] is history and self._followed[1] is file:
            return
        self._followed, self._is_stale = (history, file), True
        state = history.state if history else Encounter()
        self._paused = not (state.round or state.place_of or _playable_characters(state))
        if fight and not self._paused:
            self._fights_shown += fight.file.path != self._path
            self._on_show, self._path = fight.history, fight.file.path
            self._stage_shown = _stage_shown(fight)
        seats = _seats_by_id(self._on_show.state, file.seats)
        self._seats = seats | _spirits_seats(self._on_show.state, seats)

    def _build_views(self, file: TableFile) -> tuple[PlayersView, dict[Seat, SeatedCharacter]]:
        """Return the public view, and each seat's character with the view for their page."""
        state, public = self._on_show.state, self._build_gate(file.salt)
        self._public, self._gates, characters = public, {}, {}
        for id, seat in self._seats.items():
            c = state.combatants[id]
            if c.spirit:
                gate = self._gates[self._seats[c.spirit.master]]
            else:
                gate = self._build_gate(file.salt, id) if c.hidden else public
            self._gates[seat] = gate
            characters[seat] = gate.own_character(id)
        has_only_strangers = self._stage_shown == "waiting" and file.seats and not characters
        if has_only_strangers and _may_be_a_foes_side(state):
            return PlayersView(), characters
        return public.view, characters

    def _last_fight(self) -> PlayersView | None:
        """Return the fight that the party on show is back from, which is read once."""
        if self._last_fight_read[0] != self._fights_shown:
            self._last_fight_read = self._fights_shown, _last_fight_of(self._on_show.state)
        return self._last_fight_read[1]

    def handout(self) -> Handout:
        """Return what the phones see of the open encounter, rebuilt only if it has changed."""
        self._follow_desk()
        if self._is_stale:
            step, self._step_shown = self._step_shown, self._on_show.state.step
            view, characters = self._build_views(self._file())
            went_back, self._is_stale = self._step_shown < step, False
            self._handout = Handout(
                view, characters, self._paused, self._fights_shown, went_back, self._last_fight()
            )
        return self._handout

    def questions(self) -> Mapping[Seat, OpenQuestions]:
        """Update and return what the GM's open dice step asks of each seat."""
        gates = {id: self.gate_of(seat) for id, seat in self.seated().items()}
        by_id = self._questions.follow(self._desk.open_dice(), gates)
        return {self._seats[id]: questions for id, questions in by_id.items()}

    def answer(self, seat: Seat, reply: PhoneReply) -> None:
        """Put a phone's reply in the GM's dice step, or raise `Rejected` with nothing changed."""
        held = [id for id, other in self.seated().items() if other.secret == seat.secret]
        self._questions.answer(held, reply)

    def true_pool(self, seat: Seat, guess: Roll) -> KnownPool:
        """Return the true pool of a seat's roll that was tried on the fight as they know it."""
        return self.gate_of(seat).true_pool(guess)

    def told(self, seat: Seat, step: StepMark) -> tuple[Event, ...] | None:
        """Return what a seat is told of a step, or None if that step was undone or struck."""
        gate = self.gate_of(seat)
        for line in reversed(self._on_show.log[-_LINES_SEARCHED:]):
            if serial_of_line(line) == step.serial:
                command = command_of(entry := read_entry(line))
                return gate.told(entry) if command and command.do == step.do else None
        return None

    def countdown(self, seat: Seat | None) -> Countdown | None:
        """Return the timer of the turn that a reader sees, if that turn is timed."""
        timer, handout = self._desk.timer, self.handout()
        gate = self._gates.get(seat) if seat else None
        view = gate.view if gate else handout.view
        if not (timer.seconds and view.turn and view.turn in view.dice) or handout.paused:
            return None
        c = self._on_show.state.combatants[(gate or self._public).id_of(view.turn)]
        ends = timer.end_of_turn(c.id) if c.sheet.player or c.id in self._seats else None
        return None if ends is None else Countdown(timer.seconds, round(1000 * ends))

    def seated(self) -> dict[str, Seat]:
        """Return the seat of each character and spirit of the open encounter who has one, by id."""
        self._follow_desk()
        return {} if self._paused else self._seats

    def gate_of(self, seat: Seat) -> Gate:
        """Return the gate that turns this seat's moves into true commands."""
        self.handout()
        return self._gates[seat]
