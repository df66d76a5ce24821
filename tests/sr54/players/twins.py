"""Two fights that differ only in secrets, and all that the players are given of each.

What counts as the same for the players is decided here, on the true states, with none of the
product's masks: `outwardly` is what anyone at the scene could tell.
"""

import json
from itertools import count
from unittest.mock import patch

from msgspec import convert, to_builtins
from msgspec.structs import replace

from core.dice.pools import build_pool
from core.mechanics.fight.initiative import initiative_order
from core.mechanics.magic.defense import defense_dice
from core.mechanics.usual_pools import usual_pools
from core.model.auras import active_auras, wound_modifier
from core.model.matrix import IconStatus
from core.model.monitors import health_state, physical_max, stun_max
from core.model.nodes import all_nodes
from core.play.command import Rolled
from core.play.outcomes import Refusal
from saves.campaign import folder
from saves.campaign.table_file import Seat, TableFile
from sr54.api.headless import one_page_summary, recap
from sr54.api.script import read_commands
from sr54.fight.dice_draft import DiceDraft
from sr54.fight.turn_timer import TurnTimer
from sr54.phones.table.proposals import ProposalRequest
from sr54.phones.table.seats import Seats
from sr54.phones.table.table import Table as PhonesTable
from sr54.phones.web import rendering
from sr54.players.desk_feed import DeskFeed
from sr54.players.gate import players_view
from sr54.players.handout import Rejected
from tests.core.fights import Fight
from tests.core.table import SHEETS, Table
from tests.sr54.phones.at_table import Filled
from tests.tui.gm import watching
from tui.screens.peek import PlayersViewPreview

OURS = "runners"
GEAR = {"deck": 3, "commlink": 2, "rig": 1, "weapons": ["heavy_pistol"]}
ALL_ROUNDER = SHEETS["mage"] | GEAR | {"spells": ["manabolt", "invisibility"]}
PADDING = {"do": "note", "text": "It keeps the dice of both fights in step."}


class Audience:
    """The phones, `watch`, `V` and the exports of one fight."""

    def __init__(self, table, seats_file):
        self._table, self._draft, self._questions = table, None, count()
        self.file = self  # it stands for the desk, its live fight and that fight's file
        self.path, self.readable = folder.home() / "fight.json", True
        seats = Seats(seats_file)
        self._feed = DeskFeed(self, lambda: seats.file)
        self.phones = PhonesTable(self, self._feed, seats)
        self.timer = TurnTimer()

    seats = property(lambda self: list(self.phones.handout().characters))  # spirits have theirs
    fight = property(lambda self: self)
    history = today = property(lambda self: self._table.history)

    def preview(self, command):
        return self.history.play(command)

    def open_dice(self):
        return self._draft

    def open_sheet(self):
        return None

    def open_proposal(self):
        return None

    def wake(self):
        pass

    def pages(self):
        with (
            patch("time.time_ns", lambda: 0),
            patch("secrets.token_hex", lambda _size: str(next(self._questions))),
        ):
            return [self.phones.page(seat) for seat in (None, *self.seats)]

    def pages_while_drafting(self, command):
        [typed] = read_commands(json.dumps(command))
        if isinstance(typed, Rolled):
            self._draft = DiceDraft(self, lambda: typed, self._feed.seated)
            self._draft.secret = typed.secret
        pages, self._draft = self.pages(), None
        return pages

    def forms(self):
        moves = ((seat, do) for seat in self.seats for do in self.phones.page(seat).moves)
        return {(seat, do): self.phones.move_form(seat, do) for seat, do in moves}

    def reply_to(self, seat, offer):
        try:
            preview = self.phones.preview(seat, convert(offer, ProposalRequest))
            self.phones.propose(seat, convert(offer, ProposalRequest))
        except Rejected as refusal:
            return str(refusal)
        return preview, self.phones.page(seat).proposal

    def every_byte(self):
        pages, watch = self.pages(), watching(self)
        return {
            "JSON": list(map(rendering.as_json, pages)),
            "HTML": list(map(rendering.render_page, pages)),
            "forms": list(map(rendering.render_move_form, self.forms().values())),
            "watch": watch.draw(80, 24) + watch.draw(160, 48),
            "V": PlayersViewPreview(self).draw(120, 36),
            "recap": recap(self.history, [OURS]),
            "summary": one_page_summary(self.history, [OURS]),
        }


def _own_figures(fight, c):
    """All that is theirs to know, which is all but what a secret roll has set."""
    pools = usual_pools(fight, c)
    pools = [pool for use, pool in pools.items() if use not in ("hack", "cybercombat")]
    bare = replace(
        c,
        joined=0,
        note="",
        aid_hits=0,
        suppresses=0,
        matrix=c.matrix and replace(c.matrix, overwatch=0, remembered={}, search=None, inside=()),
        conditions=tuple(
            replace(held, modifier=0) for held in c.conditions if held.kind != "custom"
        ),
        spirit=c.spirit and replace(c.spirit, services=c.spirit.secret or c.spirit.services),
        work=c.work and (c.work.due, c.work.drain),
    )
    working = bare.matrix and replace(bare.matrix.working, silence=0)
    return (
        replace(bare, matrix=bare.matrix and replace(bare.matrix, working=working)),
        [stay.network for stay in c.persona.inside],
        pools,
        build_pool(fight, c, "test", ()),
        (defense_dice(fight, c), wound_modifier(fight, c)),
        [
            (aura.spell.id, aura.casting.secret or aura.successes)
            for aura in active_auras(fight, c.id)
        ],
    )


def _looks(c):
    wounds = c.physical, c.stun, physical_max(c.sheet), stun_max(c.sheet), health_state(c)
    return c.alias or c.sheet.name, c.side, c.hidden, c.astral, c.delayed, c.turn_round, wounds


def _icon_looks(node):
    working, icon = node.working, node.icon
    body = icon and (icon.destroyed, icon.marked, icon.owner, icon.fired, icon.weapons)
    off = node.state, node.crashed, working.boxes, working.cipher is None
    return node.who.name, node.who.hidden, node.on, off, body


def _is_a_weapon(node, bearers):
    return node.who.belonging and node.who.belonging.whose.id in bearers


def outwardly(fight, shared):
    """Return what can be told of the `shared` people and icons without knowing a secret."""
    people = [c for c in initiative_order(fight) if c.id in shared]
    ours = {c.id for c in people if c.side == OURS}
    nodes = [n for n in all_nodes(fight) if n.trouble or n.working.boxes or n.kind != "persona"]
    nodes = [
        n
        for n in nodes
        if n.id in shared or (_is_a_weapon(n, shared) and n.working != IconStatus())
    ]
    spells = (spell for spell in fight.sustained() if spell.caster in ours)
    return (
        (fight.round, fight.clock, fight.turn, fight.interrupted, fight.house),
        [(c.id, _own_figures(fight, c) if c.id in ours else _looks(c)) for c in people],
        {node.id: _icon_looks(node) for node in nodes},
        [
            (one.spell, one.caster, one.secret or one, [reach.target for reach in one.reaches])
            for one in spells
        ],
    )


def _story(outcome, shared):
    """Return what a step did to the `shared`, and the dice that the players had."""
    events = (e for e in outcome.events if {who.id for who in e.people()} <= {"", *shared})
    seen = (event for event in events if event.kind not in _UNSEEN)
    told = [(e.kind, [who.id for who in e.people()], e.facts.get("grade")) for e in seen]
    own = [(roll.key, roll.pool) for roll in outcome.rolls if roll.who.side == OURS]
    return told, own


_UNSEEN = "turn", "round", "watched", "reminder", "bonus_capped"


class Twins:
    """`plain` and `other` get the same public steps. Only `other` has the secrets."""

    def __init__(self, seed):
        self.fight = Fight(seed)
        self.plain, self.other = self.fight.table, Table()
        self._cast()
        self.other.history = self.plain.history
        self.ghost = Fight(seed + 1000)  # draws steps on the other fight
        self.ghost.table, self.ghost.names = self.other, 1000
        players = (c for c in self.plain.state.everyone() if c.side == OURS)
        seats = tuple(Seat(f"{n:022}", c.person, c.sheet.name) for n, c in enumerate(players))
        table_file = TableFile("127.0.0.1", 0, seats=seats)
        self.audiences = [Audience(table, table_file) for table in (self.plain, self.other)]
        path = self.audiences[0].path
        path.parent.mkdir(exist_ok=True)
        path.touch()
        folder.note_playing(path)
        self.secrets_played = self.steps_played = 0

    def _cast(self):
        do = self.plain.do
        do("settings", players=OURS)
        do("add", id="ni", side=OURS, sheet=ALL_ROUNDER | {"name": "Ni", "player": True})
        do("add", id="boss", side="gang", sheet=ALL_ROUNDER | {"name": "Boss"})
        do("extra", name="Guard", side="gang", pool=5, initiative=2, count=2)

    @property
    def shared(self):
        return {*self.plain.state.combatants, *self.plain.state.icons}

    def look_alike(self):
        return outwardly(self.plain.state, self.shared) == outwardly(self.other.state, self.shared)

    def _pass_the_hidden_turns(self):
        for _ in range(len(self.other.state.combatants)):
            if self.other.turn in (None, *self.shared):
                return
            self.other.do("next")
            self.plain.send(PADDING)

    def attempt(self, in_plain, in_other, *, alike=True):
        """Play a step in each, and take both back if anyone at the scene could tell them apart."""
        before, shared = (self.plain.history, self.other.history), self.shared
        one, other = self.plain.send(in_plain), self.other.send(in_other)
        if not (isinstance(one, Refusal) or isinstance(other, Refusal)):
            self._pass_the_hidden_turns()
            shared |= self.shared
            same_story = in_plain is PADDING or _story(one, shared) == _story(other, shared)
            if not alike or (same_story and self.look_alike()):
                return True
        self.plain.history, self.other.history = before
        return False

    def play_in_secret(self, command, *, alike=True):
        self.secrets_played += self.attempt(PADDING, command, alike=alike)

    def play_in_both(self, command, in_other=None):
        """Play a public step, after comparing what the phones are asked while it is drafted."""
        before, commands = (self.plain.history, self.other.history), (command, in_other or command)
        if not self.attempt(*commands):
            return False
        after = self.plain.history, self.other.history
        self.plain.history, self.other.history = before
        asked = [
            one.pages_while_drafting(c) for one, c in zip(self.audiences, commands, strict=True)
        ]
        assert asked[0] == asked[1], command
        self.plain.history, self.other.history = after
        self.steps_played += 1
        return True

    def compare_pages(self):
        assert self.audiences[0].pages() == self.audiences[1].pages()

    def _offer(self, form):
        filled = Filled(form)
        for _ in range(3 if filled.choices() else 0):
            filled.take(self.fight.pick(filled.choices()))
        extras = [one.gives for one in form.extras if one.picked]
        return {"id": self.fight.new_name(), "command": filled.move, "then": extras}

    def compare_everything(self):
        plain, other = self.audiences
        assert plain.every_byte() == other.every_byte()
        forms = list(plain.forms().items())
        for (seat, _do), form in self.fight.random.sample(forms, min(12, len(forms))):
            offer = self._offer(form)
            assert plain.reply_to(seat, offer) == other.reply_to(seat, offer), offer
        views = (to_builtins(players_view(one.history)) for one in self.audiences)
        assert next(views) == next(views)


def hidden_things(twins):
    """Return a step that adds someone or something out of sight, or that they play unseen."""
    ghost, fight = twins.ghost, twins.other.state
    secret = [c for c in fight.everyone() if c.id not in twins.shared]
    hosts = [i.id for i in fight.all_icons() if i.id not in twins.shared and i.kind == "host"]
    new, side = {"id": ghost.new_name()}, ghost.pick(("gang", "cops", OURS))
    if not secret or ghost.chance(0.15):
        sheet = ALL_ROUNDER | {
            "name": ghost.pick(("Guard", "Sniper")),
            "reaction": ghost.upto(6, 1),
        }
        return new | {
            "do": "add",
            "sheet": sheet,
            "side": side,
            ghost.pick(("hidden", "reserve")): True,
        }
    if not hosts or ghost.chance(0.05):
        return new | {"do": "icon", "kind": "host", "rating": 3, "hidden": True, "side": side}
    who = ghost.pick(secret)
    if ghost.chance(0.35):
        machine = {"do": "icon", "kind": "device", "rating": 2, "structure": 4, "owner": who.id}
        spirit = {"do": "declare_spirit", "master": who.id, "type": "fire", "force": 3}
        slave = {"do": "icon", "kind": ghost.pick(("device", "file", "ic")), "rating": 2}
        return ghost.pick(
            (
                new | slave | {"on": ghost.pick(hosts)},
                new | machine | {"hidden": not who.reserve},
                new | spirit if not who.ic else {"do": "remove", "target": ghost.pick(hosts)},
                {"do": "damage", "target": who.id, "boxes": ghost.upto(12)},
                {"do": "edit", "target": who.id, "alias": "Boss"},
                {"do": "remove", "target": who.id},
            )
        )
    if ghost.chance():
        aim = {"target": ghost.pick(("ni", "boss")), "weapon": "heavy_pistol"}
        return {"do": "hack", "who": who.id, "action": ghost.pick(("access", "tap"))} | aim
    do = ghost.pick(("attack", "cast", "hack", "cybercombat", "hide", "defend", "summon", "plane"))
    fields = getattr(ghost, f"do_{do}")() or {}
    actor = next((name for name in ("attacker", "caster", "who") if name in fields), "who")
    fields = {name: value for name, value in fields.items() if name not in _SEEN_BY_ALL}
    return {"do": do, **fields, actor: who.id} | (new if do == "cast" else {})


_SEEN_BY_ALL = "reveal", "through", "counters", "barrier", "spirit"


def astral_foes(twins):
    """Return a step that brings a foe's spirit into astral space, or that it plays there."""
    ghost = twins.ghost
    spirits = [c for c in twins.other.state.everyone() if c.id not in twins.shared and c.spirit]
    if "conjurer" not in twins.other:
        sheet = SHEETS["mage"]
        return {"do": "add", "id": "conjurer", "sheet": sheet, "side": "gang", "hidden": True}
    if not spirits or ghost.chance():
        ties = {"master": "conjurer", "type": "air", "force": ghost.upto(6, 2)}
        return {"do": "declare_spirit", "id": ghost.new_name(), **ties}
    who = ghost.pick(spirits)
    if who.hidden:
        return {"do": "edit", "target": who.id, "astral": True, "hidden": False}
    blow = {"do": "attack", "attacker": who.id, "targets": [{"id": ghost.anyone()}], "hits": 0}
    return ghost.pick((blow, {"do": "damage", "target": who.id, "boxes": ghost.upto(14)}))


def foes_figures(twins):
    """Return a step that changes a foe's numbers, or the GM's own words."""
    ghost = twins.ghost
    c = ghost.get(ghost.pick(ghost.people(lambda c: c.side != OURS)))
    skills = {skill: ghost.upto(6, 1) for skill in c.sheet.skills}
    sheet = to_builtins(c.sheet) | {"skills": skills, "edge": ghost.upto(5), "armor": ghost.upto(1)}
    sheet |= {"agility": ghost.upto(6, 1), "spells": ["fireball"], "name": c.sheet.name}
    return ghost.pick(
        (
            {"do": "edit", "target": c.id, "sheet": sheet},
            {"do": "edit", "target": c.id, "karma": ghost.upto(9), "note": ghost.new_name()},
            {"do": "edit", "target": ghost.anyone(), "note": ghost.new_name()},
            {
                "do": "edit_icon",
                "target": ghost.node("host", "device", "ic"),
                "rating": ghost.upto(9, 1),
            },
            {"do": "edit_icon", "target": "ni", "overwatch": ghost.upto(9)},
            {"do": "condition", "targets": [ghost.anyone()], "name": ghost.new_name()},
            {
                "do": "design",
                "formula": {
                    "name": ghost.new_name(),
                    "category": "combat",
                    "effect": {"kind": "story"},
                },
            },
            {"do": "remind", "text": "police", "round": 999},
            {"do": "settings", "name": ghost.new_name()},
        )
    )


def secret_roll(twins):
    """Return the same secret roll twice, with other hits."""
    fight = twins.fight
    who = fight.pick(fight.able("spellcasting"))
    other = {"id": fight.anyone(), "willing": True}
    roll = fight.pick(
        (
            {"do": "hide", "who": who},
            {"do": "cast", "caster": who, "spell": "invisibility", "targets": [other]},
            {"do": "cast", "caster": who, "spell": "physical_barrier"},
            {
                "do": "summon",
                "caster": who,
                "type": "fire",
                "force": 1,
                "spirit_hits": 0,
                "prepared": True,
            },
            {"do": "roll", "who": who, "attribute": "intelligence", "skill": "perception"},
            {
                "do": "attack",
                "attacker": who,
                "weapon": "submachine_gun",
                "suppress": True,
                "reload": True,
            },
            {"do": "research", "who": who, "spell": "fireball"},
            {"do": "hack", "who": who, "action": "silence"},
        )
    )
    hits = fight.upto(4, 2)
    return (roll | {"secret": True, "hits": hits + more} for more in (0, fight.upto(3, 1)))


def try_things_out(twins):
    """Before the start, play with decoys and under another name, and then put all back."""
    sheet, guard = to_builtins(twins.other.state.combatants["boss"].sheet), {"name": "Guard"}
    steps = [
        {"do": "add", "id": "decoy", "side": "gang", "sheet": ALL_ROUNDER | guard},
        {"do": "edit", "target": "boss", "sheet": sheet | {"name": "Dragon in disguise"}},
        {"do": "damage", "target": "boss", "boxes": 1},
        {"do": "attack", "attacker": "decoy", "targets": [{"id": "ni", "hits": 3}], "hits": 0},
        {
            "do": "cast",
            "caster": "boss",
            "spell": "manabolt",
            "targets": [{"id": "decoy"}],
            "hits": 6,
        },
        {"do": "rest", "targets": ["boss"], "stun": 9, "physical": 9},
        {
            "do": "edit",
            "target": "boss",
            "sheet": sheet,
            "physical": 0,
            "stun": 0,
            "drain": 0,
            "note": "ready",
        },
        {"do": "remove", "target": "decoy"},
    ]
    for step in steps:
        twins.play_in_secret(step, alike=False)
        twins.compare_pages()
    assert twins.look_alike()
