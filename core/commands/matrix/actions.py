"""The table of Matrix actions: each one's skill, defender, threshold and effect."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from core.mechanics.matrix.icons import create_icon
from core.mechanics.matrix.network import change_icon_status, change_persona, get_node
from core.mechanics.matrix.revealing import acts_for_the_players, hidden_icons_in_reach, reveal_icon
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import MOST_RATING
from core.model.matrix import ACCESS_LEVELS, AccessLevel, HackAction, Reboot, Search, SearchHits
from core.model.nodes import NETWORKS, Node, NodeKind
from core.play.play import Play
from core.play.reporting import refuse


class Attempt(NamedTuple):
    """One try at a Matrix action. If the action takes no target, `target` is the hacker's persona.

    `hits` and `net` are set once it is rolled.
    """

    hacker: Combatant
    target: Node
    level: AccessLevel
    grids: int
    sought: SearchHits  # a search's threshold
    rounds: int
    new_id: str | None
    hits: int = 0
    net: int = 0


Effect = Callable[[Play, Attempt], None]
DefenderRule = Literal["nobody", "the target", "another's", "their host"]


def _do_nothing(_play: Play, _attempt: Attempt) -> None:
    pass


class MatrixAction(NamedTuple):
    """The rules of one Matrix action.

    Its target is of one of `kinds`; with none, it takes no target. `needed` is in net hits. `check`
    runs before the roll and may refuse, and `win` or `lose` runs after it.
    """

    skill: str
    defender: DefenderRule
    win: Effect
    kinds: tuple[NodeKind, ...] = ()
    threshold: Callable[[Attempt], int] = lambda _attempt: 1
    needed: int = 0
    needs_access: bool = False
    check: Effect = _do_nothing
    lose: Effect = _do_nothing
    logs_failure: bool = True  # off where `lose` says what came of it
    untargeted: "MatrixAction | None" = None  # what it is when no target is named

    @property
    def needs_a_target(self) -> bool:
        return bool(self.kinds) and self.untargeted is None


def _spot(play: Play, attempt: Attempt) -> None:
    """Log that the target is spotted, and reveal it if the hacker acts for the players."""
    if acts_for_the_players(play.encounter, attempt.hacker):
        reveal_icon(play, attempt.target.id)
    play.log("spotted", who=attempt.hacker, target=get_node(play, attempt.target.id).who)


def _spot_hidden_icons(play: Play, attempt: Attempt) -> None:
    """Spot each hidden icon whose Signature the hits reach, or log that none is found."""
    findable = hidden_icons_in_reach(play.encounter, attempt.hacker)
    found = [node for node in findable if attempt.hits and node.signature <= attempt.hits]
    for node in found:
        _spot(play, attempt._replace(target=node))
    if not found:
        play.log("spots_nothing", who=attempt.hacker)


def _log_trace(play: Play, attempt: Attempt) -> None:
    """Log that the target is traced. No state changes."""
    play.log("traced", who=attempt.hacker, target=attempt.target.who)


def _search_hits_so_far(attempt: Attempt) -> int:
    """Return the hits of the hacker's search in progress, or 0 if none has this threshold."""
    search = attempt.hacker.persona.search
    return search.hits if search and search.threshold == attempt.sought else 0


def _finish_search(play: Play, attempt: Attempt) -> None:
    """Clear the hacker's search in progress, and log that it succeeded."""
    play.log("found", who=change_persona(play, attempt.hacker.id, search=None))


def _continue_search(play: Play, attempt: Attempt) -> None:
    """Add this try's hits to the hacker's search, and log the total so far."""
    total = _search_hits_so_far(attempt) + attempt.hits
    change_persona(play, attempt.hacker.id, search=Search(attempt.sought, total))
    play.log("searching", who=attempt.hacker, hits=total, needed=attempt.sought)


def _encrypt(play: Play, attempt: Attempt) -> None:
    """Give the target a cipher whose Signature is the net hits, and log it."""
    node = change_icon_status(play, attempt.target.id, cipher=attempt.net)
    play.log("encrypted", who=attempt.hacker, target=node.who, signature=attempt.net)


def _check_encrypted(_play: Play, attempt: Attempt) -> None:
    """Refuse if the target has no cipher."""
    if attempt.target.working.cipher is None:
        refuse("no_cipher", who=attempt.target.who)


def _decrypt(play: Play, attempt: Attempt) -> None:
    """Remove the target's cipher, and log it."""
    node = change_icon_status(play, attempt.target.id, cipher=None)
    play.log("decrypted", who=attempt.hacker, target=node.who)


def _run_silent(play: Play, attempt: Attempt) -> None:
    """Set the hacker's Signature bonus to the hits rolled, and log the new Signature."""
    node = change_icon_status(play, attempt.hacker.id, silence=attempt.hits)
    play.log("silenced", who=attempt.hacker, signature=node.signature)


def _tap(play: Play, attempt: Attempt) -> None:
    """Add the target to the hacker's taps unless it is there already, and log the tap."""
    taps = dict.fromkeys((*attempt.hacker.persona.taps, attempt.target.id))
    change_persona(play, attempt.hacker.id, taps=tuple(taps))
    play.log("tapped", who=attempt.hacker, target=attempt.target.who)


def _check_not_encrypted(_play: Play, attempt: Attempt) -> None:
    """Refuse if the target has a cipher."""
    if attempt.target.working.cipher is not None:
        refuse("encrypted", who=attempt.target.who)


def _explode(play: Play, id: str) -> None:
    """Mark a databomb as exploded, reveal it and log it. No damage is dealt here."""
    bomb = play.put_icon(replace(play.encounter.icons[id], fuse="exploded"))
    reveal_icon(play, id)
    play.log("exploded", who=get_node(play, id).who, rating=bomb.rating)


def _edit_file(play: Play, attempt: Attempt) -> None:
    """Log the edit of a file, and set off any armed databomb on it."""
    play.log("file_edited", who=attempt.hacker, target=attempt.target.who, count=attempt.net)
    for icon in play.encounter.all_icons():
        if icon.on == attempt.target.id and icon.fuse == "armed":
            _explode(play, icon.id)


def _grant_access(play: Play, attempt: Attempt) -> None:
    """Give the hacker the access level tried for, or keep a higher one, and log the level."""
    access, target = attempt.hacker.persona.access, attempt.target
    level = max(attempt.level, access.get(target.id, "guest"), key=ACCESS_LEVELS.__getitem__)
    change_persona(play, attempt.hacker.id, access=access | {target.id: level})
    play.log("access_won", who=attempt.hacker, target=target.who, level=Term("level", level))


def _log_target_obeys(play: Play, attempt: Attempt) -> None:
    """Log that the target obeys the hacker. No state changes."""
    play.log("obeyed", who=attempt.hacker, target=attempt.target.who)


def _start_reboot(play: Play, attempt: Attempt) -> None:
    """Take the target down until this same turn, `attempt.rounds` rounds later, and log it."""
    now = play.encounter
    reboot = Reboot(max(1, now.round) + attempt.rounds, now.turn)
    node = change_icon_status(play, attempt.target.id, reboot=reboot)
    play.log("rebooted", who=node.who, rounds=attempt.rounds)


def _format_target(play: Play, attempt: Attempt) -> None:
    """Mark the target as formatted, with the net hits that a repair is up against, and log it."""
    node = change_icon_status(play, attempt.target.id, formatted=attempt.net)
    play.log("formatted", who=node.who, net=attempt.net)


def _plant_bomb(play: Play, attempt: Attempt) -> None:
    """Put a databomb rated at the net hits on the target file, and log it.

    The players see it only if it is their own.
    """
    c, rating = attempt.hacker, min(attempt.net, MOST_RATING)
    ties = {"side": c.side, "on": attempt.target.id, "owner": c.id, "fuse": "armed"}
    hidden = not acts_for_the_players(play.encounter, c)
    create_icon(play, attempt.new_id, "", "bomb", rating, hidden=hidden, **ties)
    play.log("bombed", who=c, target=attempt.target.who, rating=rating)


def _check_armed(_play: Play, attempt: Attempt) -> None:
    """Refuse if the target databomb is not armed and in working order."""
    if trouble := attempt.target.trouble:
        refuse("not_armed", who=attempt.target.who, state=trouble)


def _disarm(play: Play, attempt: Attempt) -> None:
    """Mark the target databomb as disarmed, and log it."""
    play.put_icon(replace(play.encounter.icons[attempt.target.id], fuse="disarmed"))
    play.log("disarmed", who=attempt.hacker, target=attempt.target.who)


def _explode_target(play: Play, attempt: Attempt) -> None:
    """Set off the databomb that the hacker failed to disarm."""
    _explode(play, attempt.target.id)


def _log_overwatch_score(play: Play, attempt: Attempt) -> None:
    """Log the hacker's Overwatch score, including what this attempt has added to it."""
    c = play.get(attempt.hacker.id)
    play.log("overwatch_read", who=c, score=c.persona.overwatch)


_RUNNING_KINDS: tuple[NodeKind, ...] = ("device", *NETWORKS, "persona", "ic")
_KINDS_WITH_DATA: tuple[NodeKind, ...] = (*_RUNNING_KINDS, "file")
_ALL_KINDS: tuple[NodeKind, ...] = (*_KINDS_WITH_DATA, "bomb")
_WARFARE = "electronic_warfare"
# A failure reads the same whether or not there was something to find.
_LOOKING_AROUND = MatrixAction(
    "computer", "nobody", _spot_hidden_icons, lose=_spot_hidden_icons, logs_failure=False
)

# fmt: off
ACTIONS: dict[HackAction, MatrixAction] = {
    "access": MatrixAction(_WARFARE, "another's", _grant_access, _KINDS_WITH_DATA,
        lambda one: ACCESS_LEVELS[one.level]),
    "command": MatrixAction(_WARFARE, "another's", _log_target_obeys, _RUNNING_KINDS,
        needs_access=True),
    "reboot": MatrixAction(_WARFARE, "another's", _start_reboot, _RUNNING_KINDS, needs_access=True),
    "format": MatrixAction("software", "another's", _format_target, _RUNNING_KINDS,
        needs_access=True),
    "tap": MatrixAction(_WARFARE, "the target", _tap, _KINDS_WITH_DATA),
    "spot": MatrixAction("computer", "nobody", _spot, _ALL_KINDS, lambda one: one.target.signature,
        untargeted=_LOOKING_AROUND),
    "trace": MatrixAction("computer", "nobody", _log_trace, _ALL_KINDS,
        lambda one: one.target.signature + one.grids),
    "edit": MatrixAction(_WARFARE, "the target", _edit_file, ("file",), check=_check_not_encrypted),
    "encrypt": MatrixAction("computer", "nobody", _encrypt, _KINDS_WITH_DATA),
    "decrypt": MatrixAction("computer", "the target", _decrypt, _KINDS_WITH_DATA,
        lambda one: one.target.working.cipher or 0, check=_check_encrypted),
    "bomb": MatrixAction("software", "nobody", _plant_bomb, ("file",), needed=1),
    "disarm": MatrixAction("software", "the target", _disarm, ("bomb",),
        lambda one: one.target.rating,
        check=_check_armed, lose=_explode_target),
    "search": MatrixAction("computer", "nobody", _finish_search,
        threshold=lambda one: one.sought - _search_hits_so_far(one),
        lose=_continue_search, logs_failure=False),
    "silence": MatrixAction(_WARFARE, "nobody", _run_silent),
    "overwatch": MatrixAction("computer", "their host", _log_overwatch_score, needed=1),
}
# fmt: on
