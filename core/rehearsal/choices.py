"""What a rehearsed combatant chooses, with the reason, and whom they choose among."""

from typing import Literal, NamedTuple

from core.play.command import Command

Motive = Literal[
    "lot", "share_defense", "defend_the_host", "fight_ic", "fight_hacker", "disarm", "ground",
    "astral", "come_back", "focus", "tornado", "weak_spot", "harass", "hinder", "dispel", "heal",
    "first_aid", "summon", "counter", "edge_to_hit", "edge_to_defend",
]  # fmt: skip


class Why(NamedTuple):
    """`who` and `about` are ids. What the `figure` counts goes by the motive."""

    motive: Motive
    who: str
    about: str = ""
    figure: float = 0
    danger: float = 0  # the boxes a turn that `about` is thought to deal


class Move(NamedTuple):
    """`worth` is for those who weigh their moves: see `core.rehearsal.sharp.danger`."""

    command: Command
    reasons: tuple[Why, ...]
    worth: float = 0


class Front(NamedTuple):
    """The fight as one side faces it, by id. Only `ic`, which are the foes', have no body."""

    allies: list[str]
    foes: list[str]
    ic: list[str]
