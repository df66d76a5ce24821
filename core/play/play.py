"""`Play`: the working copy of an encounter that a command changes, and what it has logged."""

from collections.abc import Collection, Sequence
from typing import Unpack

from msgspec.structs import replace

from core.dice.odds import Stakes
from core.dice.rolls import Choice, Roll
from core.model.combatant import Combatant, SecretFigure
from core.model.encounter import Encounter, Lore
from core.model.facts import Event
from core.model.grimoire import GRIMOIRE
from core.model.kinds import EventKind, WarningKind
from core.model.magic import Casting
from core.model.matrix import Icon
from core.model.monitors import HealthState
from core.model.sheet import given_sheet_to_store
from core.model.spell import Spell
from core.model.traditions import TRADITIONS, Tradition
from core.play.changes import CombatantChanges, EncounterChanges
from core.play.given import ReplayConstraints
from core.play.outcomes import Budget
from core.play.reporting import FactInput, make_event, refuse, refuse_repeats


def fresh_id(wanted: str | None, stem: str, taken: Collection[str]) -> str:
    """Return `wanted`, refusing it if it is taken, or else a free id made from `stem`."""
    if wanted is not None:
        if wanted in taken:
            refuse("duplicate_id", id=wanted)
        return wanted
    stem = "-".join(stem.lower().split())[:60]
    id, number = stem, 1
    while not id or id in taken:
        number += 1
        id = f"{stem}-{number}"
    return id


_NO_CONSTRAINTS = ReplayConstraints()


class Play:
    """The scratch pad of one command: the changing encounter, and its events, warnings and rolls.

    It works on its own copies of the encounter's dicts, so the caller's value never changes.
    """

    def __init__(
        self,
        before: Encounter,
        library: Lore,
        choices: dict[str, Choice],
        again: ReplayConstraints | None = None,
    ) -> None:
        self.before, self.again = before, again or _NO_CONSTRAINTS
        self.ids: dict[str, str] = {}
        self.numbers: dict[str, int] = {}
        self.borrowed: Lore | None = None
        self.people: list[str] = []
        self.combatants, self.spells = dict(before.combatants), dict(before.spells)
        self.encounter = replace(before, combatants=self.combatants, spells=self.spells)
        self.library, self.choices = library, choices
        self.announced: dict[str, HealthState] = {}  # each state logged since `before`, by id
        self.unsettled: set[str] | None = None  # who has changed since `settle`; None for anyone
        self.events: list[Event] = []
        self.warnings: list[Event] = []
        self.rolls: list[Roll] = []
        self.budgets: list[Budget] = []
        self.fired: dict[str, int] = {}
        self.stakes: Stakes | None = None
        self.secret = False  # whether the command is rolled in secret

    def set(self, **changes: Unpack[EncounterChanges]) -> None:
        """Change fields of the encounter."""
        self.encounter = replace(self.encounter, **changes)

    def get(self, id: str) -> Combatant:
        """Return the combatant with this id, or refuse the command."""
        if id not in self.combatants:
            if id in self.encounter.icons:
                refuse("only_an_icon", id=id)
            refuse("unknown_combatant", id=id)
        return self.combatants[id]

    def body(self, id: str) -> Combatant:
        """Return the combatant with this id, refusing an IC, which has no body."""
        c = self.get(id)
        if c.ic:
            refuse("no_body", who=c)
        return c

    def put_icon(self, icon: Icon) -> Icon:
        """Add or replace an icon, and return it."""
        self.set(icons=self.encounter.icons | {icon.id: icon})
        return icon

    def get_all(self, ids: Sequence[str]) -> list[Combatant]:
        """Return the combatants with these ids, refusing an unknown or repeated one."""
        if len(ids) > 1:
            refuse_repeats(ids)
        return list(map(self.get, ids))

    def put(self, c: Combatant) -> Combatant:
        """Add or replace a combatant, and return them."""
        self.combatants[c.id] = c
        if self.unsettled is not None:
            self.unsettled.add(c.id)
        return c

    def change(self, id: str, /, **changes: Unpack[CombatantChanges]) -> Combatant:
        """Change fields of a combatant, and return the changed combatant."""
        c = self.combatants[id]
        if "sheet" in changes and "given" not in changes:
            changes["given"] = given_sheet_to_store(changes["sheet"], c.given_sheet)
        return self.put(replace(c, **changes))

    def note_secrecy(self, id: str, figure: SecretFigure, *, secret: bool) -> None:
        """Record whether one of a combatant's figures was set by a secret roll."""
        noted = self.combatants[id].secret_figures
        if secret != (figure in noted):
            self.change(id, secret_figures=tuple(sorted({*noted} ^ {figure})))

    def new_id(self, role: str, wanted: str | None, stem: str, taken: Collection[str]) -> str:
        """Assign and return an id: `wanted`, or the one this `role` had before, or a fresh one."""
        kept = self.again.given.ids.get(role)
        if wanted is None and kept and kept not in taken:
            wanted = kept
        self.ids[role] = fresh_id(wanted, stem, taken if wanted else {*taken, *self.again.reserved})
        return self.ids[role]

    def _copy_from_library(self, lore: Lore) -> None:
        """Copy spells or traditions from the library into the encounter, and record that."""
        self.borrowed = (self.borrowed or Lore()) | lore
        self.set(lore=self.encounter.lore | lore)

    def casting(self, id: str) -> Casting:
        """Return the sustained spell with this id, or refuse the command."""
        if id not in self.spells:
            refuse("unknown_casting", id=id)
        return self.spells[id]

    def spell(self, id: str) -> Spell:
        """Return a spell by id, or refuse. One from the GM's library is copied in on first use."""
        if id not in GRIMOIRE and id not in self.encounter.lore.spells:
            if id not in self.library.spells:
                refuse("unknown_spell", id=id)
            self._copy_from_library(Lore(spells={id: self.library.spells[id]}))
        return self.encounter.spell(id)

    def tradition(self, id: str) -> Tradition:
        """Return a tradition by id, or refuse. One from the library is copied in on first use."""
        if id not in TRADITIONS and id not in self.encounter.lore.traditions:
            if id not in self.library.traditions:
                refuse("unknown_tradition", id=id)
            self._copy_from_library(Lore(traditions={id: self.library.traditions[id]}))
        return self.encounter.tradition(id)

    def log(self, kind: EventKind, /, **facts: FactInput) -> None:
        """Add an event with these facts to the step."""
        self.events.append(make_event(kind, facts))

    def warn(self, kind: WarningKind, /, **facts: FactInput) -> None:
        """Add a warning for the GM, unless it is there already. The command goes on."""
        warned = make_event(kind, facts)
        if warned not in self.warnings:
            self.warnings.append(warned)
