"""Builds the players' view of a fight, and turns their moves back into true commands."""

from collections.abc import Collection, Mapping
from functools import cached_property
from hashlib import blake2b
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from core.commands.magic.casting import Sorcery
from core.commands.magic.dispelling import Dispel
from core.commands.matrix.hacking import Hack
from core.dice.pools import Part
from core.dice.rolls import Roll
from core.mechanics.matrix.icons import hackable_weapons
from core.mechanics.weapons.wielding import choose_weapon
from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Event, Who
from core.model.telling import kinds_with_role
from core.model.visibility import who_of
from core.play.command import Command
from core.play.journal import Entry
from core.play.outcomes import Budget, Outcome
from core.play.sight_changes import SightChange
from core.secrecy.building import build_view, felt_foe_spells, without_preparations
from core.secrecy.known_encounter import spell_handle, with_private_parts
from core.secrecy.masks import Masks
from core.secrecy.players_log import players_entry
from core.secrecy.reasons import PoolExplainer
from core.secrecy.sightings import Sightings
from core.secrecy.view import KnownPool, PlayersView, Stage
from saves.timeline.history import History
from saves.timeline.log_lines import read_entry
from saves.timeline.stages import entries, stage
from sr54.players.handout import SeatedCharacter

_KINDS_FORCING_REREAD = kinds_with_role("leaves") | {"brought"}
# A player's own words, which stay as they are even if they spell a handle
_TEXT_FIELDS = "name", "reason", "text", "knowledges", "service", "order"
# Events that only name an action. Others hold the hits of dice that are not rolled yet.
_ANNOUNCING = (
    "attacks", "casts", "casts_at", "suppresses", "banishes", "binds", "performs", "summons",
    "hacks", "hacks_alone",
)  # fmt: skip


class LogReader:
    """An incremental reader of the log. Decoding all of it at each step would be too slow."""

    def __init__(self) -> None:
        self._sightings = Sightings()
        self._read: tuple[object, ...] = ()

    def sightings(self, history: History) -> Sightings:
        """Return what the players have seen in this history, reading only new lines if it can."""
        count = len(self._read)
        grown = bool(count) and history.log[:count] == self._read
        added = list(map(read_entry, history.log[count:])) if grown else []
        if not grown or any(e.kind in _KINDS_FORCING_REREAD for one in added for e in one.events):
            self._sightings, added = Sightings(), list(entries(history))
        for entry in added:
            self._sightings.add(entry)
        self._read = history.log
        return self._sightings


def players_stage(history: History) -> Stage:
    """Return the fight's stage as the players see it: a prepared fight is only "waiting"."""
    now = stage(history)
    return "waiting" if now == "prepared" else now


def _handles_to_ids(value: Any, ids: Mapping[str, str]) -> Any:
    """Return a command, or a part of one, with the GM's id in place of each handle."""
    if isinstance(value, Struct):
        fields = {name: one for name, one in asdict(value).items() if name not in _TEXT_FIELDS}
        return replace(value, **{name: _handles_to_ids(one, ids) for name, one in fields.items()})
    if isinstance(value, tuple):
        return tuple(_handles_to_ids(one, ids) for one in value)
    if isinstance(value, dict):
        return {_handles_to_ids(key, ids): _handles_to_ids(one, ids) for key, one in value.items()}
    return ids.get(value, value) if isinstance(value, str) else value


def _with_own_spirits(encounter: Encounter, id: str) -> list[Combatant]:
    """Return the combatant with this id, and the spirits that serve them."""
    return [c for c in encounter.everyone() if c.id == id or (c.spirit and c.spirit.serves(id))]


class Gate:
    """The players' view of one moment of a fight, with the mapping from its handles to true ids.

    Only `view` may be handed to the players' side. `sides` defaults to the fight's players' sides.
    `salt` keeps handles from being guessed. A `reader` is the id of a hidden character, who still
    sees themselves. The other options are those of `build_view`.
    """

    def __init__(
        self,
        history: History,
        sides: Collection[str] = (),
        *,
        log: LogReader | None = None,
        salt: str = "",
        stage: Stage | None = None,
        reader: str | None = None,
        lines: int | None = None,
        own_side_only: bool = False,
    ) -> None:
        state, self._key = history.state, salt.encode()
        if stage == "waiting":
            state = without_preparations(state)
        company = _with_own_spirits(state, reader) if reader else []
        if company:
            unhidden = {c.id: replace(c, hidden=False) for c in company}
            state = replace(state, combatants=state.combatants | unhidden)
        self._state, sightings = state, (log or LogReader()).sightings(history)
        own = {c.who.identity for c in company if not c.reserve}
        self._masks = Masks(
            state, sides or state.players_sides(), sightings, self._make_handle, own
        )
        self.view = build_view(
            state,
            stage or players_stage(history),
            sightings,
            self._masks,
            lines=lines,
            own_side_only=own_side_only,
        )

    def _make_handle(self, *thing: object) -> str:
        """Return an opaque id for `thing`, which is valid in this encounter only."""
        text = repr((self._state.seed, *thing)).encode()
        return "x" + blake2b(text, key=self._key, digest_size=4).hexdigest()

    # What the GM's open dice step may tell a phone

    def announcement(self, outcome: Outcome) -> Event | None:
        """Return an action that is not applied yet, as the players would be told it."""
        events = tuple(said for said in outcome.events if said.kind in _ANNOUNCING)
        here = (*self._state.combatants, *self._state.icons)
        unseen = {*here, *outcome.encounter.icons} - self._masks.handles.keys()
        entry = Entry(self._state.round, 0, events, sight=SightChange(unseen=tuple(unseen)))
        return next(iter(players_entry(entry, self._masks).events), None)

    def is_in_sight(self, id: str | None) -> bool:
        """Return whether the players see this combatant or icon. None is a plain object."""
        return id is None or id in self._masks.handles

    def reasons(self, roll: Roll, command: Command, played_on: Encounter) -> list[Part]:
        """Return the parts of the pool of one of a command's rolls, as its player may see them.

        `played_on` is the fight after any free parts that come before the command.
        """
        roller = played_on.combatants[roll.who.id]
        # A hidden person may stand in the blast of a spell whose caster knows nothing of them.
        targets = command.targets if isinstance(command, Sorcery) else ()
        in_sight = all(self.is_in_sight(target.id) for target in targets)
        explainer = PoolExplainer(played_on, roller, self._masks)
        return explainer.of(roll.pool, targets_in_sight=in_sight)

    def known_budget(self, budget: Budget) -> Budget:
        """Return a budget with only the net hits against the targets that the players see."""
        if not budget.nets:
            return budget
        nets = tuple((id, net) for id, net in budget.nets if self.is_in_sight(id))
        return replace(budget, net=max((net for _id, net in nets), default=0), nets=nets)

    # What a phone may be told of its own moves

    def true_pool(self, guess: Roll) -> KnownPool:
        """Return the true pool of a player's roll that was tried on `view.known`."""
        known, handle = self.view.known, guess.who.id
        explainer = self._explainer(self._state.combatants[self._ids[handle]])
        return explainer.corrected(guess, known, known.combatants[handle])

    def told(self, entry: Entry) -> tuple[Event, ...]:
        """Return what the players are told of a step of the log."""
        return players_entry(entry, self._masks).events

    def own_character(self, id: str) -> SeatedCharacter:
        """Return a character as their own player knows them, with what no other player may see."""
        c = self._state.combatants[id]
        own = with_private_parts(self.view.known.combatants[self.handle_of(id)], c)
        return SeatedCharacter(self.view, own, self._explainer(c).skill_pools())

    def _explainer(self, c: Combatant) -> PoolExplainer:
        return PoolExplainer(self._state, c, self._masks)

    def handle_of(self, id: str) -> str:
        return self._masks.handles[id]

    # From handles back to true ids, for the GM's side only

    @cached_property
    def _ids(self) -> dict[str, str]:
        return {handle: id for id, handle in (self._masks.handles | self._masks.on_call).items()}

    def id_of(self, handle: str) -> str:
        return self._ids[handle]

    def true_who(self, handle: str) -> Who:
        """Return the unmasked identity of the combatant or icon that has this handle."""
        id = self._ids[handle]
        return who_of(self._state, self._state.icons.get(id) or self._state.combatants[id])

    def _running_spell(self, handle: str) -> str:
        """Return the id of a running spell, given its handle or its caster's, or "" if none."""
        state, masks = self._state, self._masks
        for casting in state.sustained() + state.rituals():
            caster = masks.handles.get(casting.caster)
            if caster and handle in (caster, spell_handle(casting, masks)):
                return casting.id
        felt = felt_foe_spells(state, masks, self.view.dice)
        return next((casting.id for found, _spell, casting in felt if found == handle), "")

    def _complete_hack(self, hack: Hack) -> Hack:
        """Fill in what the players do not know of a hack: the weapon, or a search's threshold."""
        if hack.weapon and hack.target:
            bearer = self._state.combatants[hack.target]
            held, carried = choose_weapon(bearer, None), hackable_weapons(bearer)
            return replace(hack, weapon=(held if held in carried or not carried else carried[0]).id)
        search = self._state.combatants[hack.who].persona.search
        return replace(hack, threshold=search.threshold) if search else hack

    def true_command(self, proposed: Command) -> Command:
        """Turn a command that was made on the players' view into one for the true fight."""
        command: Command = _handles_to_ids(proposed, self._ids)
        spell = getattr(proposed, "spell", "")
        if isinstance(proposed, Dispel) or spell in self.view.known.spells:
            command = replace(command, spell=self._running_spell(spell) or spell)
        return self._complete_hack(command) if isinstance(command, Hack) else command


def players_view(
    history: History, sides: Collection[str] = (), lines: int | None = None
) -> PlayersView:
    """Return what the players know of a fight, with the last so many `lines` of their log."""
    return Gate(history, sides, lines=lines).view
