"""The Matrix actions, as a table: each one's skill, what it is up against, and what it wins."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.mechanics.matrix.icons import create_icon
from core.mechanics.matrix.network import change_persona, change_working, get_node
from core.mechanics.matrix.revealing import acts_for_the_players, reveal_icon
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import MOST_RATING
from core.model.matrix import LEVELS, HackAction, Level, Reboot, Search, SearchHits
from core.model.nodes import NETWORKS, Node, NodeKind
from core.play.play import Play
from core.play.reporting import refuse


class Attempt(NamedTuple):
    """One try at an action. One with no target has the hacker's own persona for it.

    `hits` and `net` are known once it is rolled.
    """

    hacker: Combatant
    target: Node
    level: Level
    grids: int
    sought: SearchHits  # a search's threshold
    rounds: int
    new_id: str | None
    hits: int = 0
    net: int = 0


Effect = Callable[[Play, Attempt], None]
Defender = Literal["nobody", "the target", "another's", "their host"]


def _nothing(_play: Play, _attempt: Attempt) -> None:
    pass


class Action(NamedTuple):
    """It takes a target of one of `kinds`, or none if there is no kind. `needed` is in net hits."""

    skill: str
    defender: Defender
    win: Effect
    kinds: tuple[NodeKind, ...] = ()
    threshold: Callable[[Attempt], int] = lambda _attempt: 1
    needed: int = 0
    needs_access: bool = False
    check: Effect = _nothing
    lose: Effect = _nothing
    adds_up: bool = False  # falling short is then no failure


def _spotted(play: Play, attempt: Attempt) -> None:
    if acts_for_the_players(play.encounter, attempt.hacker):
        reveal_icon(play, attempt.target.id)
    play.log("spotted", who=attempt.hacker, target=get_node(play, attempt.target.id).who)


def _traced(play: Play, attempt: Attempt) -> None:
    play.log("traced", who=attempt.hacker, target=attempt.target.who)


def _searched_so_far(attempt: Attempt) -> int:
    search = attempt.hacker.persona.search
    return search.hits if search and search.threshold == attempt.sought else 0


def _found(play: Play, attempt: Attempt) -> None:
    play.log("found", who=change_persona(play, attempt.hacker.id, search=None))


def _still_searching(play: Play, attempt: Attempt) -> None:
    total = _searched_so_far(attempt) + attempt.hits
    change_persona(play, attempt.hacker.id, search=Search(attempt.sought, total))
    play.log("searching", who=attempt.hacker, hits=total, needed=attempt.sought)


def _encrypted(play: Play, attempt: Attempt) -> None:
    node = change_working(play, attempt.target.id, cipher=attempt.net)
    play.log("encrypted", who=attempt.hacker, target=node.who, signature=attempt.net)


def _has_a_cipher(_play: Play, attempt: Attempt) -> None:
    if attempt.target.working.cipher is None:
        refuse("no_cipher", who=attempt.target.who)


def _decrypted(play: Play, attempt: Attempt) -> None:
    node = change_working(play, attempt.target.id, cipher=None)
    play.log("decrypted", who=attempt.hacker, target=node.who)


def _silenced(play: Play, attempt: Attempt) -> None:
    node = change_working(play, attempt.hacker.id, silence=attempt.hits)
    play.log("silenced", who=attempt.hacker, signature=node.signature)


def _tapped(play: Play, attempt: Attempt) -> None:
    taps = dict.fromkeys((*attempt.hacker.persona.taps, attempt.target.id))
    change_persona(play, attempt.hacker.id, taps=tuple(taps))
    play.log("tapped", who=attempt.hacker, target=attempt.target.who)


def _is_readable(_play: Play, attempt: Attempt) -> None:
    if attempt.target.working.cipher is not None:
        refuse("encrypted", who=attempt.target.who)


def _explode(play: Play, id: str) -> None:
    bomb = play.put_icon(replace(play.encounter.icons[id], fuse="exploded"))
    reveal_icon(play, id)
    play.log("exploded", who=get_node(play, id).who, rating=bomb.rating)


def _edited(play: Play, attempt: Attempt) -> None:
    play.log("file_edited", who=attempt.hacker, target=attempt.target.who, count=attempt.net)
    for icon in play.encounter.all_icons():
        if icon.on == attempt.target.id and icon.fuse == "armed":
            _explode(play, icon.id)


def _let_in(play: Play, attempt: Attempt) -> None:
    """A lower level takes nothing from a higher."""
    access, target = attempt.hacker.persona.access, attempt.target
    level = max(attempt.level, access.get(target.id, "guest"), key=LEVELS.__getitem__)
    change_persona(play, attempt.hacker.id, access=access | {target.id: level})
    play.log("access_won", who=attempt.hacker, target=target.who, level=Term("level", level))


def _obeyed(play: Play, attempt: Attempt) -> None:
    play.log("obeyed", who=attempt.hacker, target=attempt.target.who)


def _rebooted(play: Play, attempt: Attempt) -> None:
    now = play.encounter
    reboot = Reboot(max(1, now.round) + attempt.rounds, now.turn)
    node = change_working(play, attempt.target.id, reboot=reboot)
    play.log("rebooted", who=node.who, rounds=attempt.rounds)


def _formatted(play: Play, attempt: Attempt) -> None:
    node = change_working(play, attempt.target.id, formatted=attempt.net)
    play.log("formatted", who=node.who, net=attempt.net)


def _bombed(play: Play, attempt: Attempt) -> None:
    """The players see a databomb only if it is their own."""
    c, rating = attempt.hacker, min(attempt.net, MOST_RATING)
    ties = {"side": c.side, "on": attempt.target.id, "owner": c.id, "fuse": "armed"}
    hidden = not acts_for_the_players(play.encounter, c)
    create_icon(play, attempt.new_id, "", "bomb", rating, hidden=hidden, **ties)
    play.log("bombed", who=c, target=attempt.target.who, rating=rating)


def _is_armed(_play: Play, attempt: Attempt) -> None:
    if trouble := attempt.target.trouble:
        refuse("not_armed", who=attempt.target.who, state=trouble)


def _disarmed(play: Play, attempt: Attempt) -> None:
    play.put_icon(replace(play.encounter.icons[attempt.target.id], fuse="disarmed"))
    play.log("disarmed", who=attempt.hacker, target=attempt.target.who)


def _set_off(play: Play, attempt: Attempt) -> None:
    _explode(play, attempt.target.id)


def _score_read(play: Play, attempt: Attempt) -> None:
    c = play.get(attempt.hacker.id)
    play.log("overwatch_read", who=c, score=c.persona.overwatch)


_RUNNING: tuple[NodeKind, ...] = ("device", *NETWORKS, "persona", "ic")
_HOLDING: tuple[NodeKind, ...] = (*_RUNNING, "file")
_ANY: tuple[NodeKind, ...] = (*_HOLDING, "bomb")
_WARFARE = "electronic_warfare"

# fmt: off
ACTIONS: dict[HackAction, Action] = {
    "access": Action(_WARFARE, "another's", _let_in, _HOLDING, lambda one: LEVELS[one.level]),
    "command": Action(_WARFARE, "another's", _obeyed, _RUNNING, needs_access=True),
    "reboot": Action(_WARFARE, "another's", _rebooted, _RUNNING, needs_access=True),
    "format": Action("software", "another's", _formatted, _RUNNING, needs_access=True),
    "tap": Action(_WARFARE, "the target", _tapped, _HOLDING),
    "spot": Action("computer", "nobody", _spotted, _ANY, lambda one: one.target.signature),
    "trace": Action("computer", "nobody", _traced, _ANY,
                    lambda one: one.target.signature + one.grids),
    "edit": Action(_WARFARE, "the target", _edited, ("file",), check=_is_readable),
    "encrypt": Action("computer", "nobody", _encrypted, _HOLDING),
    "decrypt": Action("computer", "the target", _decrypted, _HOLDING,
                      lambda one: one.target.working.cipher or 0, check=_has_a_cipher),
    "bomb": Action("software", "nobody", _bombed, ("file",), needed=1),
    "disarm": Action("software", "the target", _disarmed, ("bomb",), lambda one: one.target.rating,
                     check=_is_armed, lose=_set_off),
    "search": Action("computer", "nobody", _found,
                     threshold=lambda one: one.sought - _searched_so_far(one),
                     lose=_still_searching, adds_up=True),
    "silence": Action(_WARFARE, "nobody", _silenced),
    "overwatch": Action("computer", "their host", _score_read, needed=1),
}
# fmt: on
