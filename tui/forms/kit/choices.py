"""The option lists that forms pick from, and the combatant that a form starts on."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from core.mechanics.fight.initiative import order_with_reserves
from core.model.armory import Weapon
from core.model.camps import Camps, side_key, side_spellings
from core.model.combatant import Combatant
from core.model.grimoire import GRIMOIRE
from core.model.limits import MOST_RATING
from core.model.magic import Casting
from core.model.nodes import Node, icon_node
from core.model.spell import Spell
from core.model.traditions import SPIRIT_TYPES, TRADITIONS, Tradition
from core.offers.targets import target_rank
from sr54.words import matrix, status
from sr54.words.i18n import _, language
from sr54.words.spells import spell_dv_text, spell_text, spell_traits
from sr54.words.terms import TERMS, name, term, word
from tui.desk import Desk
from tui.forms.kit.fields import Number
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick
from tui.who import CombatantFilter, anyone


def matching_combatants(
    desk: Desk, where: CombatantFilter = anyone, *, ic: bool = False
) -> list[Combatant]:
    """List the matching combatants in roster order. ICs are included only with `ic`."""
    return [c for c in order_with_reserves(desk.state) if (ic or not c.ic) and where(c)]


def person_option(c: Combatant, tier: int = 0) -> Option:
    return Option(c.id, name(c), status.combatant_summary(c), tier)


def people_options(
    desk: Desk, where: CombatantFilter = anyone, *, ic: bool = False
) -> list[Option]:
    """List the matching combatants as options, in roster order."""
    return [person_option(c) for c in matching_combatants(desk, where, ic=ic)]


def machine_options(desk: Desk, side: str | None = None) -> list[Option]:
    """List the machines as targets, those of the foes of this `side` first."""
    nodes = (icon_node(desk.state, machine) for machine in desk.state.machines())
    camps = Camps(desk.state)

    def tier(node: Node) -> int:
        is_a_foe = side is None or camps.stance(side, node.who.side) == "foe"
        return 2 if is_a_foe and not node.trouble else 4

    options = (Option(n.id, name(n.who), matrix.node_summary(n), tier(n)) for n in nodes)
    return sorted(options, key=lambda option: option.tier)


def whole_side_options(desk: Desk, where: CombatantFilter = anyone) -> list[Option]:
    """Return one option per side. Ticking it ticks all of its matching members."""
    members: dict[str, list[str]] = {}
    for c in matching_combatants(desk, where):
        members.setdefault(c.side, []).append(c.id)
    return [
        Option(("side", side), _("{side} (whole side)").format(side=side), "", 9, tuple(ids))
        for side, ids in members.items()
        if side
    ]


def ranked_target_options(
    desk: Desk, actor: Combatant, *, friendly: bool, where: CombatantFilter = anyone
) -> list[Option]:
    """List the combatants that `actor` can target, the likeliest first.

    The selected row leads, then those in play among their friends (if `friendly`) or foes.
    """
    rank = target_rank(desk.state, actor, friendly=friendly)

    def tier(c: Combatant) -> int:
        return 0 if c is desk.selected and c is not actor and c is not desk.holder else rank(c)

    return sorted(
        (person_option(c, tier(c)) for c in matching_combatants(desk, where)), key=lambda o: o.tier
    )


def default_combatant_id(
    desk: Desk, where: CombatantFilter, *, turn_first: bool = True, ic: bool = False
) -> str | None:
    """Return the id of the matching combatant that a form starts on, or None.

    It prefers whoever has the turn, then the selected row (the reverse without `turn_first`), then
    roster order.
    """
    usual = (desk.holder, desk.selected) if turn_first else (desk.selected, desk.holder)
    listed = (c for c in (*usual, *order_with_reserves(desk.state)) if c and (ic or not c.ic))
    return next((c.id for c in listed if where(c)), None)


class Person(Pick):
    """A field that picks one combatant. The action's `needs` has made sure that there is one."""

    def __init__(
        self,
        desk: Desk,
        label: str,
        where: CombatantFilter,
        *,
        turn_first: bool = True,
        ic: bool = False,
        **options: Any,
    ) -> None:
        self.desk = desk
        self._first = default_combatant_id(desk, where, turn_first=turn_first, ic=ic)
        super().__init__(label, lambda: people_options(desk, where, ic=ic), self._first, **options)

    @property
    def who(self) -> Combatant:
        """The picked combatant, or the initial one while the filter matches nobody."""
        return self.desk.state.combatants[self.value or self._first or ""]


def term_options(kind: str, ids: Iterable[str]) -> list[Option]:
    """Return an option for each id, labeled with its translated term of this `kind`."""
    return [Option(id, word(kind, id)) for id in ids]


def or_none(options: Iterable[Option]) -> list[Option]:
    """Return the options with a “none” option in front."""
    return [Option(None, word("switch", "none")), *options]


def all_spells(desk: Desk) -> dict[str, Spell]:
    """Return the built-in spells and the GM's own, by id."""
    return GRIMOIRE | desk.lore.spells


def spell_option(spell: Spell, tier: int = 0, note: str = " ") -> Option:
    return _spell_option(spell, tier, note, language())


@lru_cache(maxsize=1024)  # each key in a filter lists the whole grimoire, in both languages
def _spell_option(spell: Spell, tier: int, note: str, _language: str) -> Option:
    """Build a spell's option, with `note` before its DV. `_language` only keys the cache."""
    detail = f"{note} {spell_dv_text(spell)} · {spell_text(spell)}"
    words = f"{word('category', spell.category)} {spell_traits(spell)} {spell_text(spell)}"
    return Option(spell.id, term(spell.term), detail, tier, words=words)


def spell_options(
    desk: Desk, c: Combatant | None = None, where: Callable[[Spell], object] = lambda _s: True
) -> list[Option]:
    """List the matching spells as options. Those that `c` knows come first, with a check mark."""
    book = all_spells(desk)
    known = [book[id] for id in dict.fromkeys(c.sheet.spells if c else ())]
    options = [spell_option(spell, 0, "√") for spell in known if where(spell)]
    return options + [spell_option(s, 1) for s in book.values() if where(s) and s not in known]


def casting_options(desk: Desk, listed: Iterable[Casting]) -> list[Option]:
    """Return an option for each running spell or ritual, with its DV."""
    options = []
    for casting in listed:
        detail = _("DV {dv}").format(dv=casting.dv)
        if casting.id not in desk.state.spells:
            detail += f" · {word('work', 'rite')}"
        options.append(Option(casting.id, status.running_spell_text(desk.state, casting), detail))
    return options


def all_traditions(desk: Desk) -> dict[str, Tradition]:
    return TRADITIONS | desk.lore.traditions


def spirit_type_options(desk: Desk) -> list[Option]:
    """List the built-in spirit types and those of the GM's traditions, as options."""
    own = (type for tradition in desk.lore.traditions.values() for type in tradition.types)
    return term_options("spirit", dict.fromkeys((*SPIRIT_TYPES, *own)))


def side_field(desk: Desk, default: str | Callable[[], str] | None) -> Pick:
    """Return a field that picks an existing or usual side, or takes a new name.

    With no `default`, it starts on an empty option.
    """

    def side_options() -> list[Option]:
        of_icons = {icon.side for icon in desk.state.icons.values()}
        present = sorted(({c.side for c in desk.state.combatants.values()} | of_icons) - {""})
        here = set(map(side_key, present))
        usual = [side for side in usual_sides(desk) if side_key(side) not in here]
        empty = [Option(None, "—")] if default is None else []
        return empty + [Option(side, side) for side in dict.fromkeys(present + usual)]

    return Pick(word("field", "side"), side_options, default, free=True)


def usual_sides(desk: Desk) -> tuple[str, str]:
    """Return the names of the players' side and of their opponents' in this encounter.

    In the party's place, newcomers join the party, so both are the players' side.
    """
    combatants = desk.state.everyone()
    spelled, camps = side_spellings(desk.state), Camps(desk.state)
    ours = min(desk.state.players_sides(), default="") or spelled.get("runners", _("runners"))
    foes = (c.side for c in reversed(combatants) if c.side and camps.stance(ours, c.side) == "foe")
    return ours, ours if desk.state.place_of else next(foes, _("opposition"))


def modifier_field(**options: Any) -> Number:
    return Number(_("Modifier"), 0, -MOST_RATING, **options)


def skill_options(c: Combatant | None = None) -> list[Option]:
    """List every skill as an option. Those that `c` has come first, with their ratings."""
    own = c.sheet.skills if c else {}
    return [
        Option(id, word("skill", id), str(own.get(id, "")), id not in own)
        for id in dict.fromkeys((*own, *TERMS["skill"]))
    ]


def custom_weapons(desk: Desk) -> list[Weapon]:
    """List the custom weapons carried by anyone here or by a sheet in the library."""
    sheets = [c.sheet for c in desk.state.everyone() if not c.spirit]
    carried = (arm for sheet in (*sheets, *desk.library.sheets.values()) for arm in sheet.weapons)
    return list(dict.fromkeys(arm for arm in carried if isinstance(arm, Weapon)))
