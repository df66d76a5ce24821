"""The form of a Matrix action, and those of cybercombat, networks and taps."""

from collections.abc import Callable
from typing import Any, get_args

from core.matrix.actions import ACTIONS
from core.matrix.connection import Enter, Leave, Untap
from core.matrix.cybercombat import Cybercombat
from core.matrix.hacking import Hack
from core.matrix.icons import USUAL_WEAPON_RATING, hackable_weapons
from core.model.encounter import Combatant
from core.model.matrix import LEVELS, HackAction, LastHack, SearchHits
from core.model.nodes import NETWORKS, Node, all_nodes, find_node, owns, persona_of, weapon_icon
from core.weapons.action_points import points_left
from sr54.words import matrix
from sr54.words.i18n import _
from sr54.words.terms import name, term, word
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Field, Number, Toggle
from tui.forms.kit.form import ask_for, same
from tui.forms.kit.pickers import Option, Pick
from tui.forms.matrix.controls import Link, can_connect, zone_field
from tui.forms.rolls.rolled_form import roll_for, rolled_form

AGAIN = ("again",)  # a tuple, as any text can be an id


def icon_options(desk: Desk, actor: Combatant, where: Callable[[Node], object]) -> list[Option]:
    """List the likeliest first: the others' icons that run, then their commlinks."""

    def tier(node: Node) -> int:
        if owns(actor, node) or node.who.side == actor.side:
            return 5
        return 4 if node.trouble else 1 if node.icon or node.fights_back else 2

    nodes = sorted(filter(where, all_nodes(desk.state)), key=tier)
    return [Option(node.id, name(node.who), matrix.brief(node), tier(node)) for node in nodes]


def _hacker(desk: Desk, label: str, able: choices.Where) -> Person:
    """Start with whoever has the turn if they are able, or else with someone who has a deck."""
    who = Person(desk, label, able, ic=True)
    if who.who not in (desk.holder, desk.selected):
        who.set(choices.starts_with(desk, lambda c: able(c) and c.sheet.deck) or who.value)
    return who


class HackDraft:
    """A target is an icon's id, or a bearer's id and a weapon's for one that is no icon yet."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

        def only_for(action: HackAction) -> Callable[[], bool]:
            return lambda: self.action == action

        self.hacker = _hacker(desk, _("Hacker"), can_connect)
        self.choice = Pick(_("Action"), self._actions, stop=True)
        self.target = Pick(
            _("Target"),
            self._targets,
            lambda: self.last and self.last.target,
            stop=True,
            shown=lambda: self.choice.value != AGAIN and ACTIONS[self.action].kinds,
        )
        self.level = Pick(
            _("Level"),
            lambda: [Option(id, f"{word('level', id)} ({n})") for id, n in LEVELS.items()],
            lambda: self.last and self.last.level,
            shown=only_for("access"),
        )
        self.rating = Number(
            _("Weapon's rating"), USUAL_WEAPON_RATING, 1, shown=lambda: isinstance(self.aim, tuple)
        )
        self.grids = Number(_("Grids"), 1, shown=only_for("trace"))
        self.threshold = Pick(
            _("Hits needed"),
            lambda: [Option(hits, str(hits)) for hits in get_args(SearchHits)],
            lambda: (search := self.hacker.who.persona.search) and search.threshold,
            stop=True,
            shown=lambda: self.action == "search" and self.choice.value != AGAIN,
        )
        self.rounds = Number(_("Rounds off"), 1, 1, shown=only_for("reboot"))
        self.link, self.modifier = Link(lambda: self.hacker.who), choices.modifier_field()

    @property
    def last(self) -> LastHack | None:
        return self.hacker.who.persona.last_hack

    @property
    def action(self) -> HackAction:
        chosen = self.last.action if self.last and self.choice.value == AGAIN else self.choice.value
        return chosen or "access"

    @property
    def aim(self) -> Any:
        if self.last and self.choice.value == AGAIN:
            return self.last.target
        return self.target.if_shown(None)

    def _again(self) -> list[Option]:
        last = self.last
        aimed = last and find_node(self.desk.state, last.target)
        if last is None or (ACTIONS[last.action].kinds and not aimed):
            return []
        label = _("Again: {action}").format(action=word("hack", last.action))
        return [Option(AGAIN, label, f"→ {name(aimed.who)}" if aimed else "", -1)]

    def _actions(self) -> list[Option]:
        return self._again() + [
            Option(id, word("hack", id), f"{word('skill', one.skill)} · {word('hack_aim', id)}")
            for id, one in ACTIONS.items()
        ]

    def _weapons(self) -> list[Option]:
        state, actor, label = self.desk.state, self.hacker.who, _("{whose}'s {what}")
        return [
            Option(
                (c.id, arm.id),
                label.format(whose=name(c), what=term(arm.term)),
                f"{c.side} · {_('no icon yet')}",
                6 if c.side == actor.side else 3,
            )
            for c in choices.everyone(self.desk, lambda c: not c.dead)
            for arm in hackable_weapons(c)
            if not (state.icons and weapon_icon(state, c.id, arm.id))
        ]

    def _targets(self) -> list[Option]:
        kinds = ACTIONS[self.action].kinds
        options = icon_options(self.desk, self.hacker.who, lambda node: node.kind in kinds)
        options += self._weapons() if "device" in kinds else []
        return sorted(options, key=lambda option: option.tier)

    def fields(self) -> list[Field[Any]]:
        details = self.level, self.rating, self.grids, self.threshold, self.rounds
        return [self.hacker, self.choice, self.target, *details, *self.link.fields, self.modifier]

    def command(self) -> Hack:
        target, weapon = self.aim if isinstance(self.aim, tuple) else (self.aim, None)
        return Hack(
            who=self.hacker.value,
            action=self.action,
            target=target,
            weapon=weapon,
            rating=self.rating.if_shown(None),
            level=self.level.if_shown("guest"),
            grids=self.grids.number if self.grids.shown() else 1,
            threshold=self.threshold.value if self.action == "search" else 1,
            rounds=self.rounds.if_shown(None) or 1,
            modifier=self.modifier.number,
            **self.link.values(),
        )

    def refill(self, was: Hack) -> None:
        same(who=self.hacker, action=self.choice, level=self.level, rating=self.rating)(was)
        same(grids=self.grids, threshold=self.threshold, rounds=self.rounds)(was)
        self.modifier.set(was.modifier)
        self.link.refill(was.distance, was.zone)
        icon = weapon_icon(self.desk.state, was.target or "", was.weapon) if was.weapon else None
        self.target.set(icon.id if icon else (was.target, was.weapon) if was.weapon else was.target)


def hack(desk: Desk) -> None:
    draft, title = HackDraft(desk), _("Matrix action")
    rolled_form(
        desk, title, draft.fields, draft.command, "hacking", dial=draft.level, refill=draft.refill
    )


def can_fight_icons(c: Combatant) -> bool:
    return can_connect(c) and persona_of(c).fights_back


def cybercombat(desk: Desk) -> None:
    attacker = _hacker(desk, _("Attacker"), can_fight_icons)

    def foes() -> list[Option]:
        c = attacker.who
        options = icon_options(desk, c, lambda n: n.size and not n.crashed and n.id != c.id)
        fighters = {other.id for other in desk.state.everyone() if can_fight_icons(other)}
        return sorted(options, key=lambda option: (option.tier, option.value not in fighters))

    roll_for(
        desk,
        word("skill", "cybercombat"),
        Cybercombat,
        "cybercombat",
        attacker=attacker,
        target=Pick(_("Target"), foes, lambda: attacker.who.persona.last_foe, stop=True),
        zone=zone_field(lambda: attacker.who),
        modifier=choices.modifier_field(),
        weak_spot=Toggle(
            word("maneuver", "weak_spot"),
            False,
            shown=lambda: points_left(desk.state, attacker.who),
        ),
        reveal=Toggle(
            _("Reveal"),
            lambda: bool(attacker.who.ic and attacker.who.hidden),
            shown=lambda: attacker.who.ic and attacker.who.hidden,
        ),
    )


def enter(desk: Desk) -> None:
    who = _hacker(desk, _("Hacker"), can_connect)

    def networks() -> list[Option]:
        inside = {stay.network for stay in who.who.persona.inside}
        return icon_options(desk, who.who, lambda n: n.kind in NETWORKS and n.id not in inside)

    network = Pick(word("icon", "network"), networks, stop=True)
    ask_for(desk, _("Enter a network"), Enter, "icons", who=who, network=network)


def is_inside(c: Combatant) -> bool:
    return bool(c.persona.inside)


def leave(desk: Desk) -> None:
    who = Person(desk, _("Hacker"), is_inside, ic=True)
    ask_for(desk, _("Leave a network"), Leave, "icons", who=who)


def has_a_tap(c: Combatant) -> bool:
    return bool(c.persona.taps)


def untap(desk: Desk) -> None:
    who = Person(desk, _("Hacker"), has_a_tap, ic=True)

    def taps() -> list[Option]:
        return [Option(id, matrix.node_name(desk.state, id)) for id in who.who.persona.taps]

    target = Pick(_("Target"), taps, stop=True)
    ask_for(desk, _("Close a tap"), Untap, "hacking", who=who, target=target)
