"""Rolls on demand, first aid, toxins, and Edge outside a roll."""

from typing import Any, get_args

from core.commands.fight.edge import UseEdge
from core.commands.fight.skill_tests import TOOLS, FirstAid, Hide, SkillTest, Toxin
from core.model.auras import active_auras
from core.model.combatant import Combatant
from core.model.facts import Term
from core.model.limits import MOST_DICE, Attribute
from core.model.monitors import is_conscious
from core.model.spell import Antitoxin
from core.offers.personal import edge_uses, patients, usual_attribute
from core.play.outcomes import Outcome
from sr54.words import status
from sr54.words.i18n import _
from sr54.words.terms import name, signed, word
from tui.desk import Desk
from tui.forms.kit import choices
from tui.forms.kit.asking import ask_for, refill_by_name
from tui.forms.kit.choices import Person
from tui.forms.kit.fields import Field, Number, Toggle
from tui.forms.kit.hotkey import Hotkey
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick, PickMany
from tui.forms.kit.several import OneOrSeveral
from tui.forms.rolls.dice import DiceStep
from tui.forms.rolls.rolled_form import roll_for, rolled_form
from tui.who import anyone

BARE = ("pool",)


def _test_options(c: Combatant | None) -> list[Option]:
    """List what can be rolled: a bare pool, and the skills and attributes of `c`."""
    bare = Option(BARE, _("A number of dice"))
    if c is None:
        return [bare]
    alone = [
        Option((id,), word("attribute", id), str(getattr(c.sheet, id)), 1)
        for id in get_args(Attribute)
    ]
    return [bare, *sorted(choices.skill_options(c) + alone, key=lambda option: option.tier)]


def roll(desk: Desk) -> None:
    """Open the form that rolls any test, for one combatant, a group or the GM."""
    first = desk.state.combatants.get(
        choices.default_combatant_id(desk, anyone, turn_first=False) or ""
    )
    one = Pick(
        _("Who"), lambda: [*choices.people_options(desk), Option(None, _("GM"))], first and first.id
    )
    who = OneOrSeveral(desk, one, is_conscious)

    def tests() -> list[Option]:
        if not who.is_several:
            return _test_options(desk.state.combatants.get(one.value))
        return [option._replace(detail="") for option in _test_options(first)]

    def by_skill() -> bool:
        return isinstance(test.value, str)

    def others() -> list[Option]:
        return choices.people_options(
            desk, lambda c: c.id not in (who.alone, *who.several) and is_conscious(c)
        )

    def attributes() -> list[Option]:
        return choices.term_options("attribute", get_args(Attribute))

    def perceives() -> bool:
        return bool(test.value == "perception")

    test = Pick(_("Test"), tests, "perception" if who.is_several else None, stop=True)
    pool = Number(_("Dice"), None, 1, MOST_DICE, stop=True, shown=lambda: test.value == BARE)
    attribute = Pick(
        _("Attribute"),
        attributes,
        lambda: usual_attribute(test.value),
        shown=by_skill,
    )
    second: Pick = Pick(
        _("Second attribute"),
        lambda: attributes() + choices.or_none(()),
        lambda: test.value[0] if second.shown() else None,
        stop=True,
        shown=lambda: isinstance(test.value, tuple) and test.value != BARE,
    )
    spot = Pick(_("To spot"), lambda: choices.or_none(others()), shown=perceives)
    helpers = PickMany(
        _("Helpers"), others, optional=True, shown=lambda: by_skill() and not who.is_several
    )
    against = Number(_("Opposing dice"), None, 0, MOST_DICE, blank=word("switch", "none"))
    threshold = Number(
        _("Threshold"), 1, shown=lambda: against.value is None and not spot.if_shown(None)
    )
    modifier = choices.modifier_field()
    surprise = Toggle(_("Surprised if failed"), False, shown=perceives)

    def command() -> SkillTest:
        base: dict[str, Any] = {"pool": pool.number}
        if by_skill():
            base = {"attribute": attribute.value, "skill": test.value}
        elif test.value != BARE:
            base = {"attribute": test.value[0], "second": second.value}
        return SkillTest(
            who=who.alone,
            group=who.several,
            threshold=threshold.number,
            against=against.value,
            spot=spot.if_shown(None),
            modifier=modifier.number,
            helpers=helpers.if_shown(()),
            surprise=surprise.if_shown(False),
            **base,
        )

    def refill(was: SkillTest) -> None:
        who.refill(was.who, was.group)
        test.set(BARE if was.pool is not None else was.skill or (was.attribute,))
        second.set(was.second)
        refill_by_name(pool=pool, attribute=attribute, spot=spot, helpers=helpers)(was)
        refill_by_name(threshold=threshold, against=against, modifier=modifier, surprise=surprise)(
            was
        )

    def dice_keys(dice: DiceStep) -> list[Hotkey]:
        def failed() -> bool:
            result = dice.result
            said = result.events if isinstance(result, Outcome) else ()
            failure = any(event.facts.get("grade") == Term("grade", "failure") for event in said)
            return perceives() and failure and not dice.draft.awaited()

        return [dice.offer("s", _("Those who fail are surprised"), surprise, failed)]

    fields: list[Field[Any]] = [
        *who.fields,
        test,
        pool,
        attribute,
        second,
        spot,
        helpers,
        threshold,
        against,
        modifier,
        surprise,
    ]
    title = _("Roll a test")
    rolled_form(desk, title, fields, command, "tests", dice_keys, dial=threshold, refill=refill)


def hide(desk: Desk) -> None:
    """Open the form that rolls to hide."""
    who, modifier = Person(desk, _("Who"), is_conscious, turn_first=False), choices.modifier_field()
    roll_for(desk, _("Roll to hide"), Hide, "tests", who=who, modifier=modifier)


def first_aid(desk: Desk) -> None:
    """Open the form that gives first aid to someone dying."""
    medic, modifier = Person(desk, _("Medic"), is_conscious), choices.modifier_field()

    def patient_options() -> list[Option]:
        """List the dying: the selected row first, then the medic's own side."""
        dying = sorted(patients(desk.state, medic.who), key=lambda c: c.id != desk.cursor)
        return [
            Option(c.id, name(c), f"{c.side} · {status.dying_summary(desk.state, c)}")
            for c in dying
        ]

    patient = Pick(_("Patient"), patient_options, stop=True)
    title = word("skill", "first_aid")
    tools = Pick(
        _("Tools"),
        lambda: [Option(id, f"{word('tools', id)} ({signed(n)})") for id, n in TOOLS.items()],
        "pouch",
    )
    fields: dict[str, Any] = {
        "medic": medic,
        "target": patient,
        "tools": tools,
        "modifier": modifier,
    }
    roll_for(desk, title, FirstAid, "dying", dial=tools, **fields)


def toxin(desk: Desk) -> None:
    """Open the form that rolls to resist a toxin."""
    who = Person(desk, _("Who"), anyone, turn_first=False)
    rating = Number(_("Toxin's rating"), None, 1, stop=True)

    def antidote_ratings() -> list[int]:
        held = active_auras(desk.state, who.who.id)
        return [aura.casting.toxin for aura in held if isinstance(aura.spell.effect, Antitoxin)]

    antidote = Toggle(
        _("Antidote applies"),
        lambda: rating.value in antidote_ratings(),
        shown=antidote_ratings,
    )

    protection = Number(_("Protection"))

    def command() -> Toxin:
        counts = antidote.value if antidote.changed else None
        return Toxin(
            target=who.value, rating=rating.number, antidote=counts, protection=protection.number
        )

    refill = refill_by_name(target=who, rating=rating, antidote=antidote, protection=protection)
    fields: list[Field[Any]] = [who, rating, protection, antidote]
    rolled_form(desk, _("Roll a toxin"), fields, command, "toxins", refill=refill)


def edge(desk: Desk) -> None:
    """Open the form that spends or burns Edge outside a roll."""
    who = Person(desk, _("Who"), lambda c: c.sheet.edge, turn_first=False)

    def uses() -> list[Option]:
        options = [
            Option("first", _("Act first for a round")),
            Option("other", _("Something else")),
            Option("survive", _("Burn: survive a death"), _("lowers the rating for good")),
        ]
        return options[::-1] if "survive" in edge_uses(who.who) else options

    use = Pick(_("Use"), uses, stop=True)
    burn = Toggle(_("Burn"), False, shown=lambda: use.value != "survive")
    ask_for(desk, _("Use Edge"), UseEdge, "edge", who=who, use=use, burn=burn)
