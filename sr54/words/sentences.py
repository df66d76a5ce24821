"""Turns events, refusals and rolls into text, for the log, the previews and the recap."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from core.dice.pools import Part, Purpose, part
from core.dice.rolls import DICE_FOR_A_HIT, Choice, Roll
from core.model.encounter import Encounter
from core.model.facts import Event, Fact, Several, Term, Who
from core.model.time_units import MINUTE
from core.play.journal import AmendmentMark, Entry
from saves.files.disk import MOST_MEGABYTES, FileProblem
from sr54.words.amounts import amount
from sr54.words.events import EVENTS, EVENTS_WITHOUT_SERVICE, GRAVE_KINDS, Sentence
from sr54.words.i18n import N_, Noun, _, ngettext, pgettext, within_a_sentence
from sr54.words.lines import DANGER, GOOD, PLAIN, QUIET, Line, clean, joined, line, plain_text
from sr54.words.refusals import PROBLEMS, REFUSALS, WARNINGS
from sr54.words.terms import (
    day_and_time,
    duration,
    name,
    number,
    signed,
    spirit_first_mention,
    term,
    time_of_day,
    word,
)

_NUMBER_FORMATS: dict[str, Callable[[int], str]] = {
    "clock": day_and_time,
    "sunrise": time_of_day,
    "sunset": time_of_day,
    "minutes": lambda minutes: duration(minutes * MINUTE),
    "modifier": signed,
    "nuyen": amount,
    "balance": amount,
}
# French needs its own sentence for zero boxes: “ne subit aucun dégât”
_NO_BOXES = {
    "marked": N_("{who} takes 0 {kind}."),
    "struck": N_("{who} takes 0 {kind} ({sum})."),
    "healed": N_("{who} heals 0 {kind}."),
    "drain_to_come": N_("Drain at the end: 0 {kind}."),
}


def _format_fact(key: str, value: Fact) -> str:
    """Return an event's fact as text. A number's `key` can make it a time, duration or modifier."""
    match value:
        case Who():
            return name(value)
        case Term("work", id):
            return word("the_work", id)
        case Term():
            return term(value)
        case Several(items):
            names = [_format_fact(key, item) for item in items]
            return Noun.of(", ".join(names), ", ".join(map(within_a_sentence, names)))
        case str():
            return value
    return _NUMBER_FORMATS.get(key, number)(value)


def fact_text(value: Fact) -> str:
    return _format_fact("", value)


def damage_kind_text(boxes: int, kind: str) -> str:
    """Return the word "stun" or "physical", in agreement with a number of boxes."""
    if kind == "stun":
        return ngettext("stun", "stun", boxes)
    return ngettext("physical", "physical", boxes)


def damage_sum(facts: Mapping[str, Any]) -> str:
    """Return the arithmetic behind an event's damage, such as "5 + 2 − Armor 3"."""
    text, net = number(facts["damage"]), facts["net"]
    if net:
        text += f" {'−' if net < 0 else '+'} {abs(net)}"
    for field in ("body", "resistance", "armor"):
        text += f" − {word('field', field)} {facts[field]}" if facts.get(field) else ""
    return text


def _format_event(sentences: Mapping[Any, Sentence], said: Event) -> str:
    """Fill in an event's sentence from a table. A malformed event reads as an unreadable line."""
    facts: Mapping[str, Any] = said.facts
    try:
        sentence = sentences[said.kind]
        values = {key: _format_fact(key, value) for key, value in facts.items()}
        if "kind" in facts:
            values["kind"] = damage_kind_text(facts["boxes"], facts["kind"].id)
        if facts.get("boxes") == 0:
            sentence = _NO_BOXES.get(said.kind, sentence)
        if said.kind == "summons" and isinstance(facts["spirit"], Who):
            values["spirit"] = spirit_first_mention(facts["spirit"])
        if said.kind == "struck":
            values["sum"] = damage_sum(facts)
        if isinstance(sentence, str):
            return clean(_(sentence).format(**values))
        counted, singular, plural = sentence
        return clean(ngettext(singular, plural, facts[counted]).format(**values))
    except (KeyError, TypeError, AttributeError):  # a line of the log that was edited by hand
        return _format_event(EVENTS, Event("unreadable_line"))


def event_sentence(said: Event) -> str:
    """Return an event's sentence for the log. A malformed event reads as an unreadable line."""
    return _format_event(
        EVENTS_WITHOUT_SERVICE if said.facts.get("service") == "" else EVENTS, said
    )


def is_readable(said: Event) -> bool:
    """Return whether an event has all of its facts, which a line edited by hand may not."""
    return event_sentence(said) != _(str(EVENTS["unreadable_line"]))


def warning_sentence(said: Event) -> str:
    return _format_event(WARNINGS, said)


def plain_validation_error(message: str) -> str:
    """Return a msgspec error with any quoted regular expression replaced by plain words."""
    if message.endswith("`$.phones_url`"):
        return _("phones_url must be an address such as https://table.example")
    return re.sub(r"Expected `str` matching regex '\S+'", _("no control characters"), message)


def refusal_sentence(said: Event) -> str:
    return plain_validation_error(_format_event(REFUSALS, said))


def file_problem_sentence(fault: FileProblem) -> str:
    """Return the sentence that explains a problem with a file, with its path and any detail."""
    detail = (
        refusal_sentence(fault.detail)
        if isinstance(fault.detail, Event)
        else plain_validation_error(fault.detail)
    )
    return clean(
        _(PROBLEMS[fault.kind]).format(path=fault.path, detail=detail, most=MOST_MEGABYTES)
    )


def events_line(events: Iterable[Event]) -> Line:
    """Return the events' sentences as one line, with the grave ones highlighted."""
    return joined(
        (line((event_sentence(e), DANGER if e.kind in GRAVE_KINDS else PLAIN)) for e in events), " "
    )


def events_read_alike(one: Iterable[Event], other: Iterable[Event]) -> bool:
    """Return whether two lists of events give the same text.

    Events may differ in what no sentence shows, such as who was hidden.
    """
    return plain_text(events_line(one)) == plain_text(events_line(other))


def marks_shown(entry: Entry) -> list[AmendmentMark]:
    """Return a log entry's amendment marks, except for replays that left its text the same."""
    return [
        m for m in entry.marks if m.kind != "replayed" or not events_read_alike(m.was, entry.events)
    ]


def amendment_sentence(mark: AmendmentMark) -> str:
    """Return a sentence on how an amendment changed a line of the log."""
    texts = {
        "replaced": _("Amended. It said: {was}"),
        "replayed": _("Changed by an amendment. It said: {was}"),
        "inserted": _("Put in by an amendment."),
        "struck_before": _("Removed before it: {was}"),
        "struck_after": _("Removed after it: {was}"),
    }
    return texts[mark.kind].format(was=plain_text(events_line(mark.was)))


def empty_sides_warning(encounter: Encounter, sides: Iterable[str]) -> str:
    """Return a warning for each of these sides that has nobody, or "".

    It is for `--side`, where a typo would hide the party's own figures. It names no other side.
    """
    empty = sorted(set(sides) - {c.side for c in encounter.combatants.values()})
    return " ".join(clean(_("Nobody is on the side “{side}”.").format(side=s)) for s in empty)


def hit_count_text(count: int) -> str:
    return ngettext("{count} hit", "{count} hits", count).format(count=count)


def dice_count_text(count: int) -> str:
    return ngettext("{count} die", "{count} dice", count).format(count=count)


def parts_as_sum(parts: Iterable[Part], *, short: bool = False) -> str:
    """Return a pool's parts as a written sum. `short` cuts attributes to three letters."""

    def label(source: Term) -> str:
        return term(source)[:3] if short and source.kind == "attribute" else term(source)

    terms = (f"{'−' if p.value < 0 else '+'} {label(p.source)} {abs(p.value)}" for p in parts)
    return " ".join(terms).removeprefix("+ ")


def traded_dice(roll: Roll) -> list[Part]:
    """Return the parts that make a roll's size differ from its pool's: bought hits, and Edge."""
    traded = DICE_FOR_A_HIT * roll.bought
    parts = part("bought", -traded), part("edge", roll.size + traded - roll.pool.size)
    return [one for one in parts if one.value]


def pool_parts(roll: Roll, *, short: bool = False) -> str:
    """Return the sum behind a roll's dice, without its total, or "cannot defend" if helpless."""
    if roll.source == "helpless":
        return _("cannot defend")
    pool = roll.pool
    cap = [part("cap", -pool.capped)] if pool.capped else []
    return parts_as_sum([*pool.base, *pool.modifiers, *cap, *traded_dice(roll)], short=short)


def pool_sum(roll: Roll, *, short: bool = False) -> str:
    """Return the sum behind a roll's dice, with its total, or "cannot defend" if helpless."""
    parts = pool_parts(roll, short=short)
    return parts if roll.source == "helpless" else f"{parts} = {roll.size}"


def dice_faces_line(roll: Roll, *, spaced: bool = False) -> Line:
    """Return the faces that were rolled, hits first, or else where the hits came from."""
    if roll.source != "rolled":
        sources = {
            "typed": pgettext("hits", "typed"),
            "bought": pgettext("hits", "bought"),
            "outright": _("Edge burned"),
        }
        return line((sources.get(roll.source, ""), QUIET))

    def show(thrown: tuple[int, ...]) -> Line:
        ordered = sorted(thrown, reverse=True)
        between = " " if spaced else ""
        good, bad = (
            between.join(str(f) for f in ordered if (f >= 5) == hit) for hit in (True, False)
        )
        return joined((line((good, f"bold {GOOD}")), line((bad, QUIET))), " ")

    kept = ngettext("{count} kept", "{count} kept", roll.kept).format(count=roll.kept)
    first = line((kept, QUIET)) if roll.kept else show(roll.faces)
    return joined((first, show(roll.extra)), " + ")


def roll_line(roll: Roll) -> Line:
    """Return a roll as one line: who rolled, the pool, the faces and the hits."""
    return line(
        f"{name(roll.who)}  {pool_sum(roll)}  ",
        dice_faces_line(roll),
        f" → {hit_count_text(roll.hits)}",
    )


def pool_label(purpose: Purpose) -> str:
    """Return the short translated label of a dice pool, such as "Dodge"."""
    labels = {
        "cast": pgettext("pool", "Cast"),
        "dispel": pgettext("pool", "Dispel"),
        "summon": pgettext("pool", "Summon"),
        "attack": pgettext("pool", "Attack"),
        "dodge": pgettext("pool", "Dodge"),
        "resist": pgettext("pool", "Resist"),
        "hack": pgettext("pool", "Hack"),
        "cybercombat": pgettext("pool", "Cyber"),
    }
    return labels[purpose]


def edge_prompt(made: Roll, choice: Choice) -> str:
    """Return what a player must roll with real dice, after spending Edge on a roll."""
    first_hits = choice.kept
    if choice.edge == "dice":
        count = made.size - made.pool.size
        text = _("Edge dice: {count} of these, and their sixes roll again. Type the total.")
        if first_hits is not None:
            text = _("Edge: keep {hits}, roll {dice} more (sixes roll again), type the total.")
    else:
        count = max(0, made.size - (first_hits or 0))
        text = _("Edge: roll, then roll the misses again, and type the total.")
        if first_hits is not None:
            text = _("Edge: keep {hits}, roll {dice} again, and type the total.")
    return text.format(
        count=count, hits=hit_count_text(first_hits or 0), dice=dice_count_text(count)
    )


def work_length_text(count: int, unit: str) -> str:
    """Return how long a work takes, such as "takes 3 rounds"."""
    if unit == "hours":
        return ngettext("takes {count} hour", "takes {count} hours", count).format(count=count)
    return ngettext("takes {count} round", "takes {count} rounds", count).format(count=count)
