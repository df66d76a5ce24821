"""The `Spell` type and its effects, used for both the book's spells and a GM's own."""

from typing import Literal

from core.model.facts import Term
from core.model.limits import Attribute, Harm, Label, Name, Note, Rating, Signed, Value

Category = Literal["combat", "detection", "health", "illusion", "manipulation"]
Trait = Literal[
    "direct", "indirect", "touch", "area", "extended", "directional", "multisensory", "active",
    "passive", "limited", "elemental", "electricity", "acid", "fire",
]  # fmt: skip
_HARMS: tuple[Harm, ...] = ("fire", "electricity", "acid")


class Effect(Value, frozen=True, tag_field="kind", tag=str.lower):
    """Base of the effects. S stands for the spell's successes on a target."""


class Damage(Effect, frozen=True):
    damage: Rating


class Modifier(Effect, frozen=True):
    """`each` × S to one skill's tests, or to all. A situational one waits to be ticked."""

    each: Signed
    skill: Label = ""
    situational: bool = False
    on_caster: bool = False


class Weakening(Effect, frozen=True):
    attribute: Attribute


class Knockdown(Effect, frozen=True):
    """Each target rolls Reaction, and falls with fewer than S hits."""


class Healing(Effect, frozen=True):
    """Heals S physical boxes that did not come from Drain."""


class Stabilizing(Effect, frozen=True):
    """A dying target becomes stable."""


class Relief(Effect, frozen=True):
    """Eases the wound modifier by S."""


class Antitoxin(Effect, frozen=True):
    """+S Body against one toxin."""


class Detection(Effect, frozen=True):
    """Finds what it looks for when it reaches its Signature."""

    of_target: bool = True


class Sense(Effect, frozen=True):
    """A new sense, through which the caster may notice things."""


class Probe(Effect, frozen=True):
    """Learns as much as the test's grade allows."""


class Concealment(Effect, frozen=True):
    """Visual Signature +2 × S."""


class Barrier(Effect, frozen=True):
    living_only: bool = False


class Hands(Effect, frozen=True):
    """Remote hands with Agility and Reaction S."""


class Control(Effect, frozen=True):
    """Each order to the target uses the caster's action."""


class Storm(Effect, frozen=True):
    """Situational −S to what needs sight, and one attack of S hits a round."""

    damage: Rating = 1


class Levitation(Effect, frozen=True):
    """Has a threshold by weight, and moves Magic × S meters a round."""


class Story(Effect, frozen=True):
    """Changes no number: the GM tells what it does."""


AnyEffect = (
    Damage
    | Modifier
    | Weakening
    | Knockdown
    | Healing
    | Stabilizing
    | Relief
    | Antitoxin
    | Detection
    | Sense
    | Probe
    | Concealment
    | Barrier
    | Hands
    | Control
    | Storm
    | Levitation
    | Story
)


class Spell(Value, frozen=True):
    """The definition of a spell or a cantrip.

    `dv_plus` names what is added to `dv`. The book's spells have no `name`: it is translated.
    """

    id: Name
    category: Category
    dv: Signed = 0
    effect: AnyEffect = Story()
    traits: tuple[Trait, ...] = ()
    sustained: bool = False
    dv_plus: Literal["toxin", "wounds", "physical", "overflow"] | None = None
    group: bool = False
    helpful: bool = False
    cantrip: bool = False
    name: Label = ""
    text: Note = ""

    @property
    def term(self) -> Term:
        return Term("spell", self.id, self.name)

    @property
    def harm(self) -> Harm | None:
        """The element that it deals, against which a resistance counts, if any."""
        return next((trait for trait in _HARMS if trait in self.traits), None)

    @property
    def allows_many_targets(self) -> bool:
        """Whether it can have several targets."""
        return self.group or "area" in self.traits

    @property
    def resistible(self) -> bool:
        """Whether a target can resist it: not so for a cantrip, a passive spell or a knockdown."""
        return not (self.cantrip or "passive" in self.traits or isinstance(self.effect, Knockdown))

    @property
    def needs_patient(self) -> bool:
        """Whether it treats wounds, and so needs a combatant as its target."""
        by_wounds = self.dv_plus in ("wounds", "physical", "overflow")
        return by_wounds or isinstance(self.effect, (Healing, Stabilizing, Relief))

    @property
    def needs_successes(self) -> bool:
        """Whether it has no effect when it lands with 0 successes."""
        all_or_nothing = Damage, Stabilizing, Detection, Sense, Probe, Control, Story
        return not isinstance(self.effect, all_or_nothing)
