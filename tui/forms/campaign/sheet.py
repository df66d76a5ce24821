"""The forms that create or edit a character sheet, and edit a weapon."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace

from core.commands.magic.design import id_from_name
from core.commands.people.corrections import Edit, EditWeapon
from core.commands.people.roster import Add
from core.mechanics.weapons.wielding import choose_weapon
from core.model.armory import ARMORY, Mode, Weapon, weapon_id
from core.model.limits import (
    LONGEST_NOTE,
    MOST_COMBATANTS,
    MOST_COUNT,
    MOST_MINUTES,
    MOST_RATING,
    Attribute,
)
from core.model.metatypes import with_metatype
from core.model.sheet import Affinity, Metatype, Quality, Sheet, WebExport, weapons_by_id
from core.model.spell import Category
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.terms import name, term, word
from tui.desk import Desk
from tui.forms.campaign.gear import GearFields
from tui.forms.campaign.ratings import SkillRatingsField
from tui.forms.fight.arsenal import arsenal, weapon_options
from tui.forms.kit import choices
from tui.forms.kit.asking import ask, refill_by_name
from tui.forms.kit.fields import Digit, Field, Number, Text, Toggle
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick, PickMany
from tui.forms.past.from_the_start import RetroactiveToggle
from tui.who import require_selected

# In the order of a paper sheet, each with its least value
_RATINGS = {
    **dict.fromkeys(get_args(Attribute), 1),
    **dict.fromkeys(("edge", "magic", "body", "armor"), 0),
}
# The rarer ratings, each with its greatest value
_EXTRAS = {
    **dict.fromkeys(("passes", "extra_physical", "extra_stun"), 3),
    **dict.fromkeys(("adept_defense", "signature", "essence"), MOST_RATING),
}


class _AdvancingToggle(Toggle):
    """A tick-box that moves on to the next field after Space, if Enter stops at it."""

    narrow = False

    def key(self, key: str) -> bool:
        """Flip the box as a `Toggle` does, and mark it `finished` on Space if it is a stop."""
        self.finished = key == " " and self.stop
        return super().key(key)


def _custom_weapons(desk: Desk) -> dict[str, Weapon]:
    """Return the custom weapons on any sheet, by id, except modified stock ones."""
    return {arm.id: arm for arm in choices.custom_weapons(desk) if arm.id not in ARMORY}


class SheetDraft:
    """The fields of a character sheet.

    Only what the GM changes is applied, so a change made elsewhere meanwhile is kept.
    """

    def __init__(self, desk: Desk, sheet: Callable[[], Sheet], *, spirit: bool = False) -> None:
        self.sheet, start = sheet, sheet()
        self._export: WebExport | None = None  # set when an import is reopened from the log

        def label(field: str) -> str:
            return word("field", field)

        def inborn(field: str) -> Callable[[], Any]:
            """Return a field's default, which follows the metatype that is picked."""
            return lambda: getattr(with_metatype(start, self.metatype.value), field)

        def magical() -> object:
            return self.plain["magic"].value

        def traditions() -> list[Option]:
            known = choices.all_traditions(desk).values()
            return choices.or_none(Option(t.id, t.name or word("tradition", t.id)) for t in known)

        self.carried = {weapon_id(w): w for w in start.weapons}
        self.name = Text(label("name"), start.name, needed=not spirit)
        self.metatype = Pick(
            label("metatype"),
            lambda: choices.or_none(choices.term_options("metatype", get_args(Metatype))),
            start.metatype,
        )
        self.knowledges = PickMany(
            label("knowledges"), list, start.knowledges, optional=True, free=True
        )
        self.background = Text(label("background"), start.background, LONGEST_NOTE)
        self.plain: dict[str, Field[Any]] = {
            "player": _AdvancingToggle(label("player"), start.player),
            **{id: Digit(label(id), inborn(id), low) for id, low in _RATINGS.items()},
            **{id: Number(label(id), inborn(id), 0, high) for id, high in _EXTRAS.items()},
            "initiative": Number(
                label("initiative"), start.initiative, 0, MOST_COUNT, blank=_("auto")
            ),
        }
        self.lists: dict[str, Field[Any]] = {
            "monitors": Pick(
                label("monitors"),
                lambda: choices.term_options("monitors", ("two", "single")),
                start.monitors,
            ),
            "spells": PickMany(
                label("spells"),
                lambda: choices.spell_options(desk),
                start.spells,
                optional=True,
                shown=magical,
            ),
            "qualities": PickMany(
                label("qualities"),
                lambda: choices.term_options("quality", get_args(Quality)),
                inborn("qualities"),
                optional=True,
            ),
            "tradition": Pick(label("tradition"), traditions, start.tradition, shown=magical),
        }
        self._built = _custom_weapons(desk)
        armory = ARMORY | self._built | start.usable_weapons()
        self.weapons = PickMany(
            label("weapons"),
            lambda: [Option(id, term(arm.term)) for id, arm in armory.items()],
            tuple(self.carried),
            optional=True,
        )
        self.ratings, self.gear = SkillRatingsField(_("Skills"), start.skills), GearFields(start)

        def affinity(field: str, spells: str, spirits: str) -> tuple[Pick, Pick]:
            held: Affinity = getattr(start, field)
            return (
                Pick(
                    spells,
                    lambda: choices.or_none(choices.term_options("category", get_args(Category))),
                    held.category,
                    shown=magical,
                ),
                Pick(
                    spirits,
                    lambda: choices.or_none(choices.spirit_type_options(desk)),
                    held.type,
                    free=True,
                    shown=magical,
                ),
            )

        self.affinities = {
            "mentor": affinity("mentor", _("Mentor's spells"), _("Mentor's spirits")),
            "totem": affinity("totem", _("Totem's spells"), _("Totem's spirits")),
        }

    def skills(self) -> dict[str, Number]:
        return self.ratings.numbers

    def fields(self) -> list[Field[Any]]:
        """Return all the sheet's fields in display order, hidden or not, the name first."""
        plain, lists = self.plain, self.lists
        return [
            self.name,
            plain["player"],
            *(plain[id] for id in _RATINGS),
            self.ratings,
            self.weapons,
            lists["spells"],
            lists["tradition"],
            self.metatype,
            lists["qualities"],
            *(plain[id] for id in (*_EXTRAS, "initiative")),
            lists["monitors"],
            *self.gear.fields(),
            *(field for pair in self.affinities.values() for field in pair),
            self.knowledges,
            self.background,
        ]

    def refill(self, sheet: Sheet) -> None:
        """Fill the fields from another sheet, whose differences then count as changes."""
        texts = {"name": self.name, "knowledges": self.knowledges, "background": self.background}
        refill_by_name(**texts, **self.plain, **self.lists)(sheet)
        self.metatype.set(sheet.metatype)
        self.gear.refill(sheet)
        self._export = sheet.web
        self.plain["initiative"].set(sheet.initiative)
        self.lists["tradition"].set(sheet.tradition)
        self.carried |= {w.id: w for w in sheet.weapons if isinstance(w, Weapon)}
        self.weapons.set(tuple(map(weapon_id, sheet.weapons)))
        for id in dict.fromkeys((*self.skills(), *sheet.skills)):
            self.skills().setdefault(id, Number(word("skill", id))).set(sheet.skill(id))
        for id, (category, type) in self.affinities.items():
            category.set(getattr(sheet, id).category)
            type.set(getattr(sheet, id).type)

    def built(self) -> Sheet:
        """Return the current sheet with the GM's changes applied."""
        sheet = self.sheet()
        if self.metatype.changed:
            sheet = with_metatype(sheet, self.metatype.value)
        texts = {"knowledges": self.knowledges, "background": self.background}
        fields = self.plain | self.lists | texts
        changes = {id: field.value for id, field in fields.items() if field.changed}
        if self.name.changed:
            changes["name"] = self.name.text
        if self.weapons.changed:
            changes["weapons"] = tuple(
                (self._built | self.carried).get(id, id) for id in self.weapons.value
            )
        for id, (category, type) in self.affinities.items():
            if category.changed or type.changed:
                changes[id] = Affinity(category.value, type.value)
        if edited := {id: field.number for id, field in self.skills().items() if field.changed}:
            changes["skills"] = {id: n for id, n in (sheet.skills | edited).items() if n}
        return replace(sheet, web=self._export or sheet.web, **changes, **self.gear.changes())


def new(desk: Desk) -> None:
    """Load the library, and open the form that adds a combatant from a blank sheet."""
    desk.load_library()
    draft = SheetDraft(desk, lambda: Sheet("", 3, 3, 3, 3))
    player = draft.plain["player"]
    for field in (draft.name, player, draft.plain["agility"], draft.ratings, draft.weapons):
        field.stop = True
    draft.lists["spells"].stop = draft.lists["tradition"].stop = True

    def last_side() -> str:
        """Return the side of the latest player or non-player to join, whichever this one is."""
        joined = reversed(desk.state.everyone())
        alike = (c.side for c in joined if c.sheet.player == player.value and not c.spirit)
        return next(alike, "") or choices.usual_sides(desk)[not player.value]

    side = choices.side_field(desk, last_side)

    def fields() -> list[Field[Any]]:
        return [draft.name, side, *draft.fields()[1:]]

    def command() -> Add:
        return Add(sheet=draft.built(), side=side.value)

    ask(desk, _("New combatant"), fields, command, "sheets", long=True)


def reopen_add_combatant(desk: Desk, was: Add) -> None:
    """Reopen a past step that added someone as a sheet form, whichever form made it."""
    draft = SheetDraft(desk, lambda: was.sheet)
    placing: dict[str, Field[Any]] = {
        "side": choices.side_field(desk, was.side),
        "count": Number(_("How many"), was.count, 1, MOST_COMBATANTS),
        "hidden": Toggle(word("field", "hidden"), was.hidden),
        "reserve": Toggle(word("field", "reserve"), was.reserve),
    }

    def command() -> Add:
        changes = {id: field.value for id, field in placing.items() if field.touched}
        return replace(was, sheet=draft.built(), **changes)

    def fields() -> list[Field[Any]]:
        return [draft.name, *placing.values(), *draft.fields()[1:]]

    ask(desk, _("New combatant"), fields, command, "sheets", long=True)


def edit(desk: Desk) -> None:
    """Load the library, and open the form that edits the selected combatant's sheet."""
    desk.load_library()
    c = require_selected(desk)
    draft = SheetDraft(desk, lambda: desk.state.combatants[c.id].sheet, spirit=c.spirit is not None)
    retroactive = RetroactiveToggle(desk, c)
    ask(
        desk,
        _("{who}: sheet").format(who=name(c)),
        lambda: [draft.name, retroactive, *draft.fields()[1:]],
        lambda: Edit(target=c.id, sheet=draft.built()),
        "sheets",
        long=True,
        info=lambda: [retroactive.reach] if retroactive.value else [],
        commit=lambda step: retroactive.commit(step, draft.built()),
        refill=lambda was: draft.refill(was.sheet),
    )


def weapon(desk: Desk) -> None:
    """Open the form that edits or adds a weapon for the selected combatant."""
    c = require_selected(desk)
    others = {id: arm for id, arm in _custom_weapons(desk).items() if id not in arsenal(c)}

    def weapons() -> list[Option]:
        built = [
            Option(id, term(arm.term), f"  {status.weapon_stats_text(c, arm)}", 1)
            for id, arm in others.items()
        ]
        return sorted(built + weapon_options(c), key=lambda option: option.tier)

    choice = Pick(_("Weapon"), weapons, choose_weapon(c, None).id, stop=True)

    def base() -> Weapon:
        return (others | arsenal(c)).get(choice.value) or choose_weapon(c, None)

    def number(id: str, label: str, high: int = MOST_RATING, *, stop: bool = False) -> Number:
        return Number(label, lambda: int(getattr(base(), id)), 0, high, stop=stop)

    title = Text(_("Add as"))
    # By default, naming a stock weapon replaces it, and naming a named one adds a second.
    instead = Toggle(
        _("Replace this weapon"),
        lambda: not base().name,
        shown=lambda: title.text and choice.value in weapons_by_id(c.sheet.weapons),
    )
    fields: dict[str, Field[Any]] = {
        "damage": number("damage", _("Damage"), stop=True),
        "piercing": number("piercing", _("Armor piercing")),
        "reach": number("reach", _("Reach")),
        "range": number("range", _("Range (m)"), MOST_MINUTES),
        "rounds": number("rounds", _("Ammunition"), MOST_COUNT),
        "recoil": number("recoil", _("Recoil comp.")),
        "bonus": number("bonus", _("Laser 1, smartlink 3")),
        "muscle": Toggle(_("+ Body, skill/2"), lambda: base().muscle),
        "blast": Toggle(_("Blast"), lambda: base().blast),
        "kind": Pick(
            _("Kind"),
            lambda: choices.term_options("kind", ("physical", "stun")),
            lambda: base().kind,
        ),
        "skill": Pick(_("Skill"), choices.skill_options, lambda: base().skill, free=True),
        "modes": PickMany(
            _("Modes"),
            lambda: choices.term_options("mode", get_args(Mode)),
            lambda: base().modes,
            optional=True,
        ),
    }

    def command() -> EditWeapon:
        arm = replace(base(), **{id: field.value for id, field in fields.items()})
        if title.text:
            arm = replace(arm, id=id_from_name(title.text), name=title.text)
        replaces = choice.value if instead.if_shown(False) else None
        return EditWeapon(target=c.id, weapon=arm, replaces=replaces)

    def refill(was: EditWeapon) -> None:
        choice.set(was.replaces or was.weapon.id)
        refill_by_name(**fields)(was.weapon)
        if was.replaces or was.weapon.id not in others | arsenal(c):
            title.set(was.weapon.name)
            instead.set(bool(was.replaces))

    ask(
        desk,
        _("{who}: weapon").format(who=name(c)),
        [choice, *fields.values(), title, instead],
        command,
        "attacks",
        refill=refill,
    )
