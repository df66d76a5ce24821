"""The fields that a rule may change, as types, so that mypy refuses a misspelt one.

tests/core/test_seams.py keeps them the same as those of `Combatant` and `Encounter`.
"""

from typing import TypedDict

from core.model.armory import LastAttack
from core.model.combatant import SecretFigure
from core.model.conditions import Condition
from core.model.encounter import HouseRules, Lore, PartyMark, Reminder
from core.model.ledger import Ledger
from core.model.magic import DefenseShare, LastCast, Spirit, Work
from core.model.matrix import Ic, Icon, Persona, Place
from core.model.scene import Scene
from core.model.sheet import GivenSheet, Sheet


class CombatantStateChanges(TypedDict, total=False):
    """The fields of a combatant's state: all but their identity, side and sheet."""

    number: int
    hidden: bool
    reserve: bool
    astral: bool
    note: str
    physical: int
    stun: int
    drain: int
    overflow: int
    stable: bool
    dead: bool
    bleeds_at: int | None
    aid_hits: int
    conditions: tuple[Condition, ...]
    turn_round: int
    action_round: int
    first_round: int
    points_round: int
    points_spent: int
    delayed: bool
    edge_spent: int
    karma_spent: int
    defense: dict[str, DefenseShare]
    defense_used: int
    out_of_sight: tuple[str, ...]
    work: Work | None
    spirit: Spirit | None
    fired: dict[str, int]
    last_attack: LastAttack | None
    last_cast: LastCast | None
    suppresses: int
    alias: str
    karma: int | None
    place: Place | None
    matrix: Persona | None
    ic: Ic | None
    secret_figures: tuple[SecretFigure, ...]
    nuyen: int
    items: dict[str, int]
    ledger: Ledger
    arrives: int
    lurks: bool


class CombatantChanges(CombatantStateChanges, total=False):
    side: str
    sheet: Sheet
    given: GivenSheet


class EncounterChanges(TypedDict, total=False):
    name: str
    round: int
    turn: str | None
    interrupted: tuple[str, ...]
    clock: int
    sunrise: int
    sunset: int
    house: HouseRules
    joined: int
    numbers: dict[str, int]
    lore: Lore
    light: Condition | None
    reminders: tuple[Reminder, ...]
    breaches: dict[str, int]
    players: str | None
    ended: bool | None
    allies: dict[str, str]
    bystanders: tuple[str, ...]
    icons: dict[str, Icon]
    party: PartyMark | None
    place_of: str
    scene: Scene | None
    from_notes: tuple[str, ...]
    foes_play_well: bool
