"""The moves that anyone can make: action points, Edge, cover, hiding, first aid and tests."""

from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from msgspec.structs import replace

from core.commands.fight.conditions import Afflict, Lift
from core.commands.fight.edge import UseEdge
from core.commands.fight.skill_tests import TOOLS, FirstAid, Hide, SkillTest, Tools
from core.commands.weapons.action_points import SpendPoint
from core.mechanics.weapons.action_points import Maneuver
from core.model.conditions import COVER
from core.model.limits import Attribute, Name
from core.model.monitors import is_conscious
from core.model.sheet import LEARNED_SKILLS, MAGIC_SKILLS
from core.offers import personal
from core.offers.targets import living_targets
from core.offers.weapons import can_afford, can_use_body
from sr54.phones.table.moves.forms import (
    FormChoice,
    FormField,
    choice,
    one_of,
    person_choice,
    targets_field,
)
from sr54.phones.table.moves.move import Move, WhoIs, checked_target, reject
from sr54.players.handout import SeatedCharacter
from sr54.words import status
from sr54.words.i18n import N_, _
from sr54.words.terms import TERMS, name, signed, word


class PointMove(Move, frozen=True, tag="point"):
    """An action point spent on a maneuver. Harassment takes a `target`."""

    NEEDS_A_FIGHT = True
    TITLE, PLACE = N_("Spend an action point"), "first"

    use: Maneuver
    target: Name | None = None

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return is_conscious(me.own) and can_afford(me.known, me.own)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 4

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        c, maneuvers = me.own, sorted(get_args(Maneuver), key=lambda use: use == "quick")
        others = [one for one in living_targets(me.known, c) if one.id != c.id]
        uses = [use for use in maneuvers if others or use != "harassment"]
        listed = (choice(word("maneuver", u), status.maneuver_text(c, u), use=u) for u in uses)
        targets = targets_field(person_choice(me, one.id, target=one.id) for one in others)
        harassing = tuple(at for at, use in enumerate(uses) if use == "harassment")
        return [one_of(_("Use"), listed), replace(targets, only=harassing)]

    def command(self, me: SeatedCharacter) -> SpendPoint:
        target = self.target if self.use == "harassment" else None
        return SpendPoint(who=me.own.id, use=self.use, target=target and checked_target(me, target))

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        use, target = word("maneuver", self.use), self.command(me).target
        return _("{who}: {text}").format(who=use, text=name(who_is(target))) if target else use


def _edge_label(use: personal.EdgeUse) -> str:
    labels = {
        "first": _("Act first for a round"),
        "other": _("Something else"),
        "survive": _("Burn: survive a death"),
    }
    return labels[use]


def _edge_uses(me: SeatedCharacter) -> list[personal.EdgeUse]:
    return [use for use in personal.edge_uses(me.own) if me.is_fighting or use != "first"]


class EdgeMove(Move, frozen=True, tag="edge"):
    """Edge spent outside a roll: to act `first`, on something `other`, or burned to `survive`."""

    TITLE, PLACE = N_("Use Edge"), "first"

    use: personal.EdgeUse = "first"

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return _edge_uses(me)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 0 if is_conscious(me.own) else 9

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        uses = _edge_uses(me)
        return [one_of(_("Use"), (choice(_edge_label(use), use=use) for use in uses))]

    def command(self, me: SeatedCharacter) -> UseEdge:
        if self.use not in _edge_uses(me):
            reject()
        return UseEdge(who=me.own.id, use=self.use)

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return _("{who}: {text}").format(who=word("field", "edge"), text=_edge_label(self.use))


class CoverMove(Move, frozen=True, tag="condition"):
    """Taking cover, or dropping prone."""

    NEEDS_A_FIGHT = True
    TITLE, PLACE = N_("Take cover"), "free"

    name: Literal["light_cover", "heavy_cover", "prone"]

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return can_use_body(me.own)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 0 if any(map(me.own.has, COVER)) else 2

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        effect = _("{modifier} to ranged attacks on you")
        listed = (
            choice(
                word("condition", kind),
                effect.format(modifier=signed(COVER[kind])) if kind in COVER else "",
                name=kind,
            )
            for kind in personal.postures_to_take(me.own)
        )
        return [one_of(_("How"), listed)]

    def command(self, me: SeatedCharacter) -> Afflict:
        return Afflict(targets=(me.own.id,), name=self.name)

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        labels = {
            "light_cover": _("Take light cover"),
            "heavy_cover": _("Take heavy cover"),
            "prone": _("Drop prone"),
        }
        return labels[self.name]


def _leaving_label(kind: str) -> str:
    return {"prone": _("Stand up"), "hiding": _("Stop hiding")}.get(kind) or _("Leave cover")


class LeaveCoverMove(Move, frozen=True, tag="lift"):
    """Leaving cover or a hiding place, or standing up."""

    NEEDS_A_FIGHT = True
    TITLE, PLACE = N_("Leave cover, or stand up"), "free"

    name: Literal["light_cover", "heavy_cover", "prone", "hiding"]

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return can_use_body(me.own) and personal.postures_to_leave(me.own)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 2

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        kinds = personal.postures_to_leave(me.own)
        return [one_of(_("How"), (choice(_leaving_label(kind), name=kind) for kind in kinds))]

    def command(self, me: SeatedCharacter) -> Lift:
        return Lift(target=me.own.id, name=self.name) if me.own.has(self.name) else reject()

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return _leaving_label(self.name)


class HideMove(Move, frozen=True, tag="hide"):
    """A roll to hide."""

    TITLE = N_("Roll to hide")

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return can_use_body(me.own)

    def command(self, me: SeatedCharacter) -> Hide:
        return Hide(who=me.own.id)


class FirstAidMove(Move, frozen=True, tag="first_aid"):
    """First aid for someone who is dying, with the `tools` at hand."""

    TITLE = N_("Give first aid")

    target: Name
    tools: Tools = "pouch"

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return can_use_body(me.own) and any(map(personal.is_dying, me.known.combatants.values()))

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 8 if any(c.side == me.own.side for c in personal.patients(me.known, me.own)) else 0

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        patients = personal.patients(me.known, me.own)
        tools = (
            FormChoice(f"{word('tools', id)} ({signed(dice)})", {"tools": id}, picked=id == "pouch")
            for id, dice in TOOLS.items()
        )
        listed = (person_choice(me, c.id, target=c.id) for c in patients)
        return [one_of(_("Patient"), listed), one_of(_("Tools"), tools)]

    def command(self, me: SeatedCharacter) -> FirstAid:
        return FirstAid(medic=me.own.id, target=checked_target(me, self.target), tools=self.tools)

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        return f"{self.titled(name(who_is(self.target)))} ({word('tools', self.tools)})"


def _skills_to_roll(me: SeatedCharacter) -> Iterator[str]:
    """Yield the character's skills by name, then those that anyone may try untrained."""
    sheet = me.own.sheet
    own = (id for id, rating in sheet.skills.items() if rating)
    usable = (id for id in own if id not in MAGIC_SKILLS or sheet.magic)
    untrained = (id for id in TERMS["skill"] if id not in (*LEARNED_SKILLS, *MAGIC_SKILLS))
    for skills in (usable, (id for id in untrained if not sheet.skill(id))):
        yield from sorted(skills, key=lambda id: word("skill", id))


class SkillTestMove(Move, frozen=True, tag="roll"):
    """A test of a `skill`, with its usual `attribute` or another, or of two attributes."""

    TITLE, ENDS_THE_TURN = N_("Roll a test"), False

    skill: Name | None = None
    attribute: Attribute | None = None
    second: Attribute | None = None

    @classmethod
    def is_offered(cls, me: SeatedCharacter) -> object:
        return is_conscious(me.own)

    @classmethod
    def likelihood(cls, me: SeatedCharacter) -> int:
        return 1 if me.is_fighting else 9

    @classmethod
    def fields(cls, me: SeatedCharacter) -> Sequence[FormField]:
        sheet, skills = me.own.sheet, list(_skills_to_roll(me))
        usual = "assensing" if me.own.plane == "projecting" else "perception"
        tests = [
            replace(choice(f"{word('skill', id)} {sheet.skill(id)}", skill=id), picked=id == usual)
            for id in skills
        ]

        def attributes(field: str) -> list[FormChoice]:
            return [
                choice(f"{word('attribute', id)} {getattr(sheet, id)}", **{field: id})
                for id in get_args(Attribute)
            ]

        of_a_skill, of_attributes = tuple(range(len(skills))), (len(skills),)
        return [
            one_of(_("Test"), [*tests, choice(_("Two attributes"))]),
            one_of(
                _("Attribute"), [choice(_("The usual one")), *attributes("attribute")], of_a_skill
            ),
            one_of(_("Attribute"), attributes("attribute"), of_attributes),
            one_of(_("Second attribute"), attributes("second"), of_attributes),
        ]

    def command(self, me: SeatedCharacter) -> SkillTest:
        """Return the test, or raise `Rejected` for an unknown skill. The GM sets the threshold."""
        skill, id = self.skill, me.own.id
        if skill is None:
            return SkillTest(who=id, attribute=self.attribute, second=self.second or self.attribute)
        if skill not in TERMS["skill"] and skill not in me.own.sheet.skills:
            reject(_("That skill is not on your sheet."))
        attribute = self.attribute or personal.usual_attribute(skill)
        return SkillTest(who=id, attribute=attribute, skill=skill, second=self.second)

    def words(self, me: SeatedCharacter, who_is: WhoIs) -> str:
        test = self.command(me)
        rated = [word("attribute", id) for id in (test.attribute, test.second) if id]
        return self.titled(" + ".join(rated + ([word("skill", test.skill)] if test.skill else [])))
