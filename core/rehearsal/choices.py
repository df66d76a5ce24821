"""The values that tactics work with: a chosen move, its reasons, and a side's allies and foes."""

from typing import Literal, NamedTuple

from core.play.command import Command

Motive = Literal[
    "lot", "share_defense", "defend_the_host", "fight_ic", "fight_hacker", "disarm", "ground",
    "astral", "come_back", "focus", "tornado", "weak_spot", "harass", "hinder", "dispel", "heal",
    "first_aid", "summon", "counter", "edge_to_hit", "edge_to_defend",
]  # fmt: skip


class MoveReason(NamedTuple):
    """One reason for a move, to be shown to the GM.

    `who` and `about` are ids. What `figure` measures depends on the motive.
    """

    motive: Motive
    who: str
    about: str = ""
    figure: float = 0
    danger: float = 0  # the boxes a turn that `about` is thought to deal


class ChosenMove(NamedTuple):
    """A command that a simulated combatant may play, with the reasons for it.

    Only sharp tactics set `worth`. Its unit is explained in `core.rehearsal.sharp.danger`.
    """

    command: Command
    reasons: tuple[MoveReason, ...]
    worth: float = 0


class Front(NamedTuple):
    """The ids of one side's allies, foes and enemy IC. IC are not listed among the `foes`."""

    allies: list[str]
    foes: list[str]
    ic: list[str]
