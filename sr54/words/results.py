"""Arranges a step's events for display: a headline, a line for each person, then the rest."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core.model.facts import Event, Who
from core.model.telling import kinds_with_role
from sr54.words import sentences
from sr54.words.i18n import _, ngettext
from sr54.words.lines import CAUTION, DANGER, GOOD, MAGIC, PHYSICAL, QUIET, STUN, Span, clean
from sr54.words.terms import name, signed, term, word

_OPENINGS, _ASIDES = kinds_with_role("opens"), kinds_with_role("aside")


@dataclass
class PersonResult:
    """What a step did to one person, as one line.

    `boxes` is the main text, `arithmetic` the sum behind it, and `follows` its consequences.
    `monitor` is the kind of box that changed, if any did.
    """

    who: Who
    boxes: str
    style: str = QUIET
    monitor: str = ""
    arithmetic: str = ""
    drain: bool = False
    follows: list[Span] = field(default_factory=list)

    @property
    def grave(self) -> bool:
        return any(style == DANGER for _words, style in self.follows)


class StepResult(NamedTuple):
    """A step's events, arranged for display.

    `opening` is the event of the headline. `outcomes` holds people's lines, and the events that fit
    on none. `asides` are the minor events.
    """

    opening: Event | None
    countered_by: list[Who]
    outcomes: list[PersonResult | Event]
    asides: list[Event]

    @property
    def announced(self) -> bool:
        """Whether its headline is the action alone, which says nothing of how the dice fell."""
        return self.opening is not None and self.opening.kind in _OPENINGS

    def headline(self, *, short: bool = False) -> str:
        """Return the step's headline. With `short`, a spell's targets are left out.

        Damage or healing entered by the GM has no opening event, and gets a generic headline.
        """
        opening = self.opening
        if opening is None:
            healing = all(
                isinstance(one, PersonResult) and one.style == GOOD for one in self.outcomes
            )
            return _("Healing") if healing else _("Damage")
        if short and opening.kind == "casts_at":
            opening = Event("casts", opening.facts)
        text = sentences.event_sentence(opening)
        if not self.countered_by:
            return text
        by = _("countered by {who}").format(who=", ".join(map(name, self.countered_by)))
        return clean(f"{text.removesuffix('.')} · {by}")


def _boxes_text(count: int, kind: str) -> str:
    """Return a count of boxes as "3 stun", or as "3 physical" for any other kind."""
    if kind == "stun":
        return ngettext("{count} stun", "{count} stun", count).format(count=count)
    return ngettext("{count} physical", "{count} physical", count).format(count=count)


def _damage_line(facts: Mapping[str, Any], arithmetic: str = "") -> PersonResult:
    """Return a person's line for the stun or physical boxes taken, or "no damage" for none."""
    count, kind = facts["boxes"], facts["kind"].id
    if not count:
        return PersonResult(facts["who"], _("no damage"), arithmetic=arithmetic)
    style = STUN if kind == "stun" else PHYSICAL
    return PersonResult(facts["who"], _boxes_text(count, kind), style, kind, arithmetic)


def _icon_damage_line(kind: str, facts: Mapping[str, Any]) -> PersonResult:
    """Return the line for boxes marked on an icon or machine, with its total and sum if known."""
    count = facts["boxes"]
    boxes = ngettext("{count} box", "{count} boxes", count)
    if kind in ("icon_struck", "persona_marked"):
        boxes = ngettext("{count} Matrix box", "{count} Matrix boxes", count)
    change = PersonResult(facts["who"], boxes.format(count=count), PHYSICAL if count else QUIET)
    if "marked" in facts:
        change.boxes += " ({marked}/{size})".format(**facts)
        change.arithmetic = sentences.damage_sum(facts) if facts["net"] else ""
    return change


def _drain_sum(facts: Mapping[str, Any]) -> str:
    """Return how net hits lowered the Drain, as "DV 4 − 2 net hits", or "" if none did."""
    boxes = facts.get("boxes", 0)
    spent = facts.get("dv", boxes) - boxes
    if not spent:
        return ""
    text = ngettext("DV {dv} − {spent} net hit", "DV {dv} − {spent} net hits", spent)
    return text.format(dv=boxes + spent, spent=spent)


def _person_line(kind: str, facts: Mapping[str, Any], countered: bool) -> PersonResult | None:
    """Return the person's line that an event starts, or None if it starts none."""
    match kind:
        case "struck":
            return _damage_line(facts, sentences.damage_sum(facts))
        case "marked":
            return _damage_line(facts)
        case "spilled":
            boxes = _("so {boxes}").format(boxes=_boxes_text(facts["boxes"], "physical"))
            return PersonResult(facts["who"], boxes, PHYSICAL, "physical")
        case "drained":
            change = _damage_line(facts, _drain_sum(facts))
            change.boxes, change.drain = _("Drain {boxes}").format(boxes=change.boxes), True
            return change
        case "no_drain":
            return PersonResult(
                facts["who"], _("no Drain"), arithmetic=_drain_sum(facts), drain=True
            )
        case "healed":
            boxes = _("heals {boxes}").format(boxes=_boxes_text(facts["boxes"], facts["kind"].id))
            return PersonResult(facts["who"], boxes, GOOD, facts["kind"].id)
        case "icon_struck" | "machine_struck" | "icon_marked" | "persona_marked":
            return _icon_damage_line(kind, facts)
        case "glances_off":
            short = _("{hits} against threshold {threshold}").format(**facts)
            return PersonResult(facts["who"], _("untouched"), arithmetic=short)
        case "wounded":
            return PersonResult(facts["who"], _("is hit"), PHYSICAL)
        case "dodges" | "resists" | "holds_off":
            answer = _("resists") if kind == "resists" else _("untouched")
            return PersonResult(
                facts["who"], answer, arithmetic=_("{against} against {hits}").format(**facts)
            )
        case "not_hit" | "resisted":
            return PersonResult(
                facts["who"], _("resists") if kind == "resisted" else _("untouched")
            )
        case "under_threshold":
            short = _("{hits} against threshold {threshold}").format(**facts)
            return PersonResult(facts["target"], _("untouched"), arithmetic=short)
        case "spell_gone" if countered:
            return PersonResult(
                facts["target"], _("untouched"), arithmetic=_("the spell is countered")
            )
        case "spent_away":
            return PersonResult(
                facts["target"], _("untouched"), arithmetic=_("too few hits are left")
            )
    return None


def _group_test_line(kind: str, facts: Mapping[str, Any]) -> PersonResult | None:
    """Return one person's line in a group test, or None for any other event."""
    sums = {
        "tests": _("{hits} against threshold {threshold}"),
        "opposes": _("{hits} against {against}"),
    }
    if kind not in sums:
        return None
    style = CAUTION if facts["grade"].id == "failure" else GOOD
    return PersonResult(
        facts["who"], term(facts["grade"]), style, arithmetic=sums[kind].format(**facts)
    )


def _consequence(kind: str, facts: Mapping[str, Any]) -> Span | None:
    """Return a short tag for a consequence, such as passing out, or None for other events."""
    states = {"passed_out": "unconscious", "dying": "dying", "died": "dead"}
    match kind:
        case "passed_out" | "dying" | "died":
            return word("state", states[kind]).upper(), DANGER
        case "down":
            return word("rough", "down").upper(), DANGER
        case "disrupted":
            return _("disrupted").upper(), DANGER
        case "crashed" | "destroyed":
            return word("icon_state", kind).upper(), DANGER
        case "came_to":
            return _("comes to"), GOOD
        case "spell_ended":
            return _("{spell} ends").format(spell=term(facts["spell"])), MAGIC
        case "defense_broken":
            return _("defense breaks"), MAGIC
        case "defense_ended":
            return _("defense ends"), MAGIC
        case "condition":
            return term(facts["condition"]), CAUTION
        case "condition_modifier":
            return f"{term(facts['condition'])} {signed(facts['modifier'])}", CAUTION
    return None


def _outcome_lines(
    events: Iterable[Event], *, countered: bool = False, group: bool = False
) -> list[PersonResult | Event]:
    """Turn events into people's lines, with Drain last. Events that fit no line are kept."""
    outcomes: list[PersonResult | Event] = []
    latest: dict[str, PersonResult] = {}
    for said in events:
        if not sentences.is_readable(said):
            outcomes.append(said)
            continue
        subject = said.facts.get("who") or said.facts.get("spirit")
        own_line = latest.get(subject.id) if isinstance(subject, Who) else None
        change = _person_line(said.kind, said.facts, countered)
        if group:
            change = change or _group_test_line(said.kind, said.facts)
        if change and isinstance(change.who, Who):  # a barrier or an object is a term
            if said.kind == "spilled" and own_line:  # it stays under the stun that it came from
                change.drain = own_line.drain
            outcomes.append(change)
            latest[change.who.id] = change
        elif own_line and (follows := _consequence(said.kind, said.facts)):
            own_line.follows.append(follows)
            own_line.follows.sort(key=lambda span: span[1] != DANGER)
        else:
            outcomes.append(said)
    return sorted(outcomes, key=lambda one: isinstance(one, PersonResult) and one.drain)


def announcement_of(events: Iterable[Event]) -> StepResult:
    """Return a result that has only an action's headline, and not its effects on targets."""
    return result_of(said for said in events if said.kind in _OPENINGS or said.kind == "dispels")


def result_of(events: Iterable[Event]) -> StepResult:
    """Arrange a step's events into a headline, people's lines and minor events."""
    rest = list(events)
    opening = next((said for said in rest if said.kind in _OPENINGS), None)
    counters = [said for said in rest if said.kind == "dispels"]
    if opening is None and counters:
        opening, counters = counters[0], []
    if opening:
        rest.remove(opening)
    # What a counterspell leaves of a spell being cast shows in its effect.
    beside = {*_ASIDES, "spell_weakened"} if counters else _ASIDES
    asides = [said for said in rest if said.kind in beside]
    group = opening is not None and opening.kind == "group_test"
    told = (said for said in rest if said.kind not in beside)
    outcomes = _outcome_lines(told, countered=bool(counters), group=group)
    if opening is None:  # use the first event as the headline
        if outcomes and isinstance(first := outcomes[0], Event):
            opening, outcomes = first, outcomes[1:]
        elif asides and not outcomes:
            opening = asides.pop(0)
    countered_by = [who for said in counters for who in said.people()[:1]]
    return StepResult(opening, countered_by, outcomes, asides)


def searchable_result_text(events: Iterable[Event]) -> str:
    """Return the text of a step's people's lines, for searching the log."""
    changes = [one for one in _outcome_lines(events) if isinstance(one, PersonResult)]
    follows = [words for change in changes for words, _style in change.follows]
    return " ".join([*(change.boxes for change in changes), *follows])
