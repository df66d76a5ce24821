"""The form of a Matrix action, and those of cybercombat, networks and taps."""

from collections.abc import Callable
from typing import Any, get_args

from core.commands.matrix.actions import ACTIONS
from core.commands.matrix.connection import Enter, Leave, Untap
from core.commands.matrix.cybercombat import Cybercombat
from core.commands.matrix.hacking import Hack
from core.mechanics.matrix.icons import USUAL_WEAPON_RATING, hackable_weapons
from core.mechanics.matrix.revealing import is_out_of_sight
from core.mechanics.weapons.action_points import action_points_left
from core.model.camps import Camps
from core.model.combatant import Combatant
from core.model.matrix import ACCESS_LEVELS, HackAction, LastHack, SearchHits
from core.model.nodes import Node, find_node, weapon_icon
from core.offers.matrix import (
    can_be_entered,
    can_be_fought,
    has_a_deck,
    has_a_persona,
    icon_rank,
    ranked_nodes,
    takes_kind_of,
)
from sr54.words import matrix
from sr54.words.i18n import _
from sr54.words.terms import name, term, word
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.asking import ask_for, refill_by_name
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Field, Number, Toggle
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.forms.matrix.controls import ConnectionFields, zone_field
from tui.forms.rolls.rolled_form import rolled_form
from tui.forms.rolls.unseen import RevealToggle
from tui.who import CombatantFilter

AGAIN, ANY_HIDDEN = ("again",), frozenset[str]()  # not texts, as any text can be an id


def icon_options(desk: Desk, actor: Combatant, where: Callable[[Node], object]) -> list[Option]:
    """List the matching nodes as targets: foes' working icons first, then their commlinks."""
    tier = icon_rank(desk.state, actor)
    nodes = filter(where, ranked_nodes(desk.state, actor))
    return [
        Option(node.id, name(node.who), matrix.node_summary(node), tier(node)) for node in nodes
    ]


def hackable_weapon_options(desk: Desk, actor: Combatant) -> list[Option]:
    """List the hackable weapons that have no icon yet. A value is (bearer id, weapon id)."""
    state, camps = desk.state, Camps(desk.state)
    return [
        Option(
            (c.id, arm.id),
            _("{whose}'s {what}").format(whose=name(c), what=term(arm.term)),
            f"{c.side} · {_('no icon yet')}",
            3 if camps.stance(actor.side, c.side) == "foe" else 6,
        )
        for c in choices.matching_combatants(desk, lambda c: not c.dead)
        for arm in hackable_weapons(c)
        if not (state.icons and weapon_icon(state, c.id, arm.id))
    ]


def _target_value(desk: Desk, was: Hack | Cybercombat) -> Any:
    """Return the option value that stands for a command's target."""
    if was.weapon is None:
        return was.target
    icon = weapon_icon(desk.state, was.target or "", was.weapon)
    return icon.id if icon else (was.target, was.weapon)


def _target_and_weapon(aim: Any) -> tuple[Any, str | None]:
    """Split an option value into a target id and a weapon id, which may be None."""
    return aim if isinstance(aim, tuple) else (aim, None)


def _rating_field(aim: Callable[[], object]) -> Number:
    """Return the weapon's rating field, shown only for a weapon with no icon yet."""
    label = _("Weapon's rating")
    return Number(label, USUAL_WEAPON_RATING, 1, shown=lambda: isinstance(aim(), tuple))


def _hacker_field(desk: Desk, label: str, where: CombatantFilter) -> Person:
    """Return a field that picks a hacker.

    It starts on whoever has the turn or is selected, even offline, or else on someone with a deck.
    """
    who = Person(desk, label, where, ic=True)
    if who.who not in (desk.holder, desk.selected):
        who.set(
            choices.default_combatant_id(desk, lambda c: where(c) and c.sheet.deck) or who.value
        )
    return who


class HackDraft:
    """The fields of a Matrix action, and the command that they make."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

        def only_for(action: HackAction) -> Callable[[], bool]:
            return lambda: self.action == action

        self.hacker = _hacker_field(desk, _("Hacker"), has_a_persona)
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
            lambda: [Option(id, f"{word('level', id)} ({n})") for id, n in ACCESS_LEVELS.items()],
            lambda: self.last and self.last.level,
            shown=only_for("access"),
        )
        self.rating = _rating_field(lambda: self.aim)
        self.grids = Number(_("Grids"), 1, shown=only_for("trace"))
        self.threshold = Pick(
            _("Hits needed"),
            lambda: [Option(hits, str(hits)) for hits in get_args(SearchHits)],
            lambda: (search := self.hacker.who.persona.search) and search.threshold,
            stop=True,
            shown=lambda: self.action == "search" and self.choice.value != AGAIN,
        )
        self.rounds = Number(_("Rounds switched off"), 1, 1, shown=only_for("reboot"))
        self.link, self.modifier = (
            ConnectionFields(lambda: self.hacker.who),
            choices.modifier_field(),
        )

    @property
    def last(self) -> LastHack | None:
        """The hacker's last Matrix action, or None."""
        return self.hacker.who.persona.last_hack

    @property
    def action(self) -> HackAction:
        """The chosen action, the hacker's last for “Again”, or "access" while nothing matches."""
        chosen = self.last.action if self.last and self.choice.value == AGAIN else self.choice.value
        return chosen or "access"

    @property
    def aim(self) -> Any:
        """The chosen target's option value, or the last target if the action is repeated."""
        if self.last and self.choice.value == AGAIN:
            return self.last.target
        return self.target.if_shown(None) or None

    def _repeat_option(self) -> list[Option]:
        """Return the option that repeats the last action, unless its target is gone."""
        last = self.last
        aimed = last and find_node(self.desk.state, last.target)
        if last is None or (ACTIONS[last.action].needs_a_target and not aimed):
            return []
        label = _("Again: {action}").format(action=word("hack", last.action))
        return [Option(AGAIN, label, f"→ {name(aimed.who)}" if aimed else "", -1)]

    def _actions(self) -> list[Option]:
        return self._repeat_option() + [
            Option(id, word("hack", id), f"{word('skill', one.skill)} · {word('hack_aim', id)}")
            for id, one in ACTIONS.items()
        ]

    def _targets(self) -> list[Option]:
        """List the nodes that the action can target, and hackable weapons if it takes devices."""
        desk, c, action = self.desk, self.hacker.who, self.action
        options = icon_options(desk, c, lambda node: takes_kind_of(action, node))
        if "device" in ACTIONS[action].kinds:
            options += hackable_weapon_options(desk, c)
        if action == "spot":
            about = _("each whose Signature the hits reach")
            options.append(Option(ANY_HIDDEN, _("Any hidden icon"), about, 9))
        return sorted(options, key=lambda option: option.tier)

    def fields(self) -> list[Field[Any]]:
        """Return all the fields in display order, hidden or not."""
        details = self.level, self.rating, self.grids, self.threshold, self.rounds
        return [self.hacker, self.choice, self.target, *details, *self.link.fields, self.modifier]

    def command(self) -> Hack:
        """Build the Matrix action, with defaults for the fields that it does not use."""
        target, weapon = _target_and_weapon(self.aim)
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
        """Fill the fields from a past Matrix action."""
        refill_by_name(who=self.hacker, action=self.choice, level=self.level, rating=self.rating)(
            was
        )
        refill_by_name(grids=self.grids, threshold=self.threshold, rounds=self.rounds)(was)
        self.modifier.set(was.modifier)
        self.link.refill(was.distance, was.zone)
        self.target.set(_target_value(self.desk, was) or ANY_HIDDEN)


def hack(desk: Desk) -> None:
    """Open the form of a Matrix action."""
    draft, title = HackDraft(desk), _("Matrix action")
    rolled_form(
        desk, title, draft.fields, draft.command, "hacking", dial=draft.level, refill=draft.refill
    )


def cybercombat(desk: Desk) -> None:
    """Open the form of a cybercombat attack."""
    attacker = _hacker_field(desk, _("Attacker"), has_a_deck)

    def foes() -> list[Option]:
        c = attacker.who
        options = icon_options(desk, c, lambda node: can_be_fought(c, node))
        options += hackable_weapon_options(desk, c)
        fighters = {other.id for other in desk.state.everyone() if has_a_deck(other)}
        return sorted(options, key=lambda option: (option.tier, option.value not in fighters))

    def is_unseen_ic() -> bool:
        return bool(attacker.who.ic) and is_out_of_sight(desk.state, attacker.who.id)

    target = Pick(_("Target"), foes, lambda: attacker.who.persona.last_foe, stop=True)
    rating, zone = _rating_field(lambda: target.value), zone_field(lambda: attacker.who)
    modifier = choices.modifier_field()
    weak_spot = Toggle(
        word("maneuver", "weak_spot"),
        False,
        shown=lambda: action_points_left(desk.state, attacker.who),
    )
    reveal = RevealToggle(desk, lambda: attacker.who)
    reveal.shown = is_unseen_ic

    def command() -> Cybercombat:
        aim, weapon = _target_and_weapon(target.value)
        return Cybercombat(
            attacker=attacker.value,
            target=aim,
            weapon=weapon,
            rating=rating.if_shown(None),
            zone=zone.number,
            modifier=modifier.number,
            weak_spot=weak_spot.if_shown(False),
            reveal=reveal.if_shown(False),
        )

    def refill(was: Cybercombat) -> None:
        refill_by_name(
            attacker=attacker, rating=rating, zone=zone, modifier=modifier, reveal=reveal
        )(was)
        weak_spot.set(bool(was.weak_spot))
        target.set(_target_value(desk, was))

    fields: list[Field[Any]] = [attacker, target, rating, zone, modifier, weak_spot, reveal]
    title = word("skill", "cybercombat")
    rolled_form(desk, title, fields, command, "cybercombat", commit=reveal.commit, refill=refill)


def enter(desk: Desk) -> None:
    """Open the form in which a hacker enters a network."""
    who = _hacker_field(desk, _("Hacker"), has_a_persona)

    def networks() -> list[Option]:
        return icon_options(desk, who.who, lambda node: can_be_entered(who.who, node))

    network = Pick(word("icon", "network"), networks, stop=True)
    ask_for(desk, _("Enter a network"), Enter, "icons", who=who, network=network)


def leave(desk: Desk) -> None:
    """Open the form in which a hacker leaves a network."""
    who = Person(desk, _("Hacker"), lambda c: c.persona.inside, ic=True)
    ask_for(desk, _("Leave a network"), Leave, "icons", who=who)


def untap(desk: Desk) -> None:
    """Open the form that closes one of a hacker's taps."""
    who = Person(desk, _("Hacker"), lambda c: c.persona.taps, ic=True)

    def taps() -> list[Option]:
        return [Option(id, matrix.node_name(desk.state, id)) for id in who.who.persona.taps]

    target = Pick(_("Target"), taps, stop=True)
    ask_for(desk, _("Close a tap"), Untap, "hacking", who=who, target=target)
