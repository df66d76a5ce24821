"""Rolls on demand, first aid, toxins, and Edge outside a roll."""

from typing import Any, get_args

from core.edge import UseEdge
from core.encounter import Combatant
from core.limits import MOST_DICE, Attribute
from core.magic.auras import auras
from core.magic.spell import Antitoxin
from core.monitors import conscious, state
from core.sheet import WEAPON_SKILLS
from core.skill_tests import FirstAid, SkillTest, Toxin
from tui.desk import Desk
from tui.i18n import _
from tui.modals import choices
from tui.modals.choices import Person, anyone
from tui.modals.dice import rolled_form
from tui.modals.fields import Field, Number, Toggle
from tui.modals.form import ask, same
from tui.modals.pickers import Option, Pick, PickMany
from tui.words import status
from tui.words.terms import name, word

BARE = ("pool",)
# Only where the form starts: the GM can pair any attribute with any skill.
_USUAL_ATTRIBUTE = (
    dict.fromkeys((*WEAPON_SKILLS, "sneaking", "gymnastics", "lockpicking"), "agility")
    | dict.fromkeys(
        ("dodge", "pilot_aircraft", "pilot_ground_craft", "pilot_watercraft"), "reaction"
    )
    | dict.fromkeys(
        ("summoning", "banishing", "binding", "con", "intimidation", "impersonation"), "charisma"
    )
)


def roll(desk: Desk) -> None:
    first = desk.selected
    who = Pick(_("Who"), lambda: [*choices.people(desk), Option(None, _("GM"))], first and first.id)

    def tests() -> list[Option]:
        bare, c = Option(BARE, _("Bare pool")), desk.state.combatants.get(who.value)
        if c is None:
            return [bare]
        alone = [
            Option((id,), word("attribute", id), str(getattr(c.sheet, id)), 1)
            for id in get_args(Attribute)
        ]
        return [bare, *sorted(choices.skills(c) + alone, key=lambda option: option.tier)]

    def by_skill() -> bool:
        return isinstance(what.value, str)

    def others() -> list[Option]:
        return choices.people(desk, lambda c: c.id != who.value and conscious(c))

    what = Pick(_("Test"), tests, stop=True)
    pool = Number(_("Dice"), None, 1, MOST_DICE, stop=True, shown=lambda: what.value == BARE)
    attribute = Pick(
        _("Attribute"), lambda: choices.words("attribute", get_args(Attribute)),
        lambda: _USUAL_ATTRIBUTE.get(what.value, "intelligence"), shown=by_skill,
    )  # fmt: skip
    spot = Pick(
        _("To spot"), lambda: choices.or_none(others()), shown=lambda: what.value == "perception"
    )
    helpers = PickMany(_("Helpers"), others, optional=True, shown=by_skill)
    against = Number(_("Opposing dice"), None, 0, MOST_DICE, blank=word("switch", "none"))
    threshold = Number(
        _("Threshold"), 1, shown=lambda: against.value is None and not spot.if_shown(None)
    )
    modifier = choices.modifier_field()

    def command() -> SkillTest:
        base: dict[str, Any] = {"pool": pool.number}
        if by_skill():
            base = {"attribute": attribute.value, "skill": what.value, "helpers": helpers.value}
        elif what.value != BARE:
            base = {"attribute": what.value[0]}
        return SkillTest(
            who=who.value, threshold=threshold.number, against=against.value,
            spot=spot.if_shown(None), modifier=modifier.number, **base,
        )  # fmt: skip

    def refill(was: SkillTest) -> None:
        who.set(was.who)
        what.set(BARE if was.pool is not None else was.skill or (was.attribute,))
        same(pool=pool, attribute=attribute, spot=spot, helpers=helpers)(was)
        same(threshold=threshold, against=against, modifier=modifier)(was)

    fields: list[Field[Any]] = [
        who,
        what,
        pool,
        attribute,
        spot,
        helpers,
        threshold,
        against,
        modifier,
    ]
    rolled_form(desk, _("Roll a test"), fields, command, "tests", dial=threshold, refill=refill)


def is_dying(c: Combatant) -> bool:
    return state(c) == "dying"


def first_aid(desk: Desk) -> None:
    medic, modifier = Person(desk, _("Medic"), conscious), choices.modifier_field()

    def patients() -> list[Option]:
        """The medic's own side first, unless the GM has selected another."""
        dying = choices.everyone(desk, is_dying)
        dying.sort(key=lambda c: (c.id != desk.cursor, c.side != medic.who.side))
        return [Option(c.id, name(c), f"{c.side} · {status.dying(desk.state, c)}") for c in dying]

    patient = Pick(_("Patient"), patients, stop=True)

    def command() -> FirstAid:
        return FirstAid(medic=medic.value, target=patient.value, modifier=modifier.number)

    title = word("skill", "first_aid")
    refill = same(medic=medic, target=patient, modifier=modifier)
    rolled_form(desk, title, [medic, patient, modifier], command, "dying", refill=refill)


def toxin(desk: Desk) -> None:
    who = Person(desk, _("Who"), anyone, turn_first=False)
    rating = Number(_("Toxin's rating"), None, 1, stop=True)

    def cures() -> list[int]:
        held = auras(desk.state, who.who.id)
        return [aura.casting.toxin for aura in held if isinstance(aura.spell.effect, Antitoxin)]

    antidote = Toggle(_("The Antidote is for it"), lambda: rating.value in cures(), shown=cures)

    def command() -> Toxin:
        counts = antidote.value if antidote.changed else None
        return Toxin(target=who.value, rating=rating.number, antidote=counts)

    refill = same(target=who, rating=rating, antidote=antidote)
    rolled_form(desk, _("Roll a toxin"), [who, rating, antidote], command, "toxins", refill=refill)


def edge(desk: Desk) -> None:
    who = Person(desk, _("Who"), lambda c: c.sheet.edge, turn_first=False)

    def uses() -> list[Option]:
        options = [
            Option("first", _("Act first for a round")),
            Option("other", _("Something else")),
            Option("survive", _("Burn: survive a death"), _("lowers the rating for good")),
        ]
        return options[::-1] if state(who.who) in ("dying", "dead") else options

    use = Pick(_("Use"), uses, stop=True)
    burn = Toggle(_("Burn"), False, shown=lambda: use.value != "survive")
    ask(
        desk,
        _("Use Edge"),
        [who, use, burn],
        lambda: UseEdge(who=who.value, use=use.value, burn=burn.value),
        "edge",
        refill=same(who=who, use=use, burn=burn),
    )
