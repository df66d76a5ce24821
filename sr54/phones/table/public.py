"""Builds the parts of a page that everyone gets: turn order, magic, results and summary."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.model.combatant import Combatant
from core.model.encounter import Encounter
from core.model.facts import Event
from core.model.monitors import physical_max, stun_max
from core.play.journal import Entry
from core.secrecy.view import UNKNOWN, PlayersView, SeenCombatant
from sr54.phones.table.page import (
    IconRow,
    Monitor,
    OrderRow,
    Page,
    ResultCard,
    ResultLine,
    Section,
    Tag,
)
from sr54.players.handout import RESULTS_SHOWN
from sr54.words import sentences, summary
from sr54.words.events import GRAVE_KINDS
from sr54.words.i18n import _, pgettext
from sr54.words.lines import CAUTION, DANGER, PLAIN, clean
from sr54.words.matrix import tree_in_play
from sr54.words.results import PersonResult, result_of
from sr54.words.tags import status_tags
from sr54.words.terms import day_and_time, name, signed, term, word

NO_FIGHT = Page(0, "waiting", 0, None, None, (), (), (), None)


def _tag(text: str, style: str) -> Tag:
    """Return a tag for the page, keeping only the style's last word, which is its color."""
    return Tag(clean(text), style.split()[-1] if style else PLAIN)


def body_monitors(c: Combatant) -> tuple[Monitor, ...]:
    """Return the physical and stun monitors, or the single one that holds both kinds of box."""
    size = physical_max(c.sheet)
    if c.sheet.monitors == "single":
        return (Monitor(_("Boxes"), size, c.physical, c.drain, c.stun),)
    return (
        Monitor(word("field", "physical"), size, c.physical, c.drain),
        Monitor(pgettext("column", "Stun"), stun_max(c.sheet), stun=c.stun),
    )


def player_tags(view: PlayersView, c: Combatant) -> tuple[Tag, ...]:
    """Return the status tags of someone on the players' side, with modifiers from others."""
    found = [_tag(*tag) for tag in status_tags(view.known, c)]
    for source, value in ((part.source, signed(part.value)) for part in view.dice[c.id].outside):
        text = f"{value} ({term(source)})" if source == UNKNOWN else f"{term(source)} {value}"
        found.append(Tag(clean(text), CAUTION))
    return tuple(found)


def _order_row(view: PlayersView, seen: SeenCombatant) -> OrderRow:
    """Return a row of the turn order. Only the players' own get monitors and tags."""
    id, label = seen.who.id, clean(name(seen.who))
    if seen.own is None:
        return OrderRow(id, label, seen.rough)
    return OrderRow(id, label, seen.rough, body_monitors(seen.own), player_tags(view, seen.own))


def _magic_lines(known: Encounter) -> Iterator[str]:
    """Yield a line for each protector's defense dice, and each spell, spirit and long work."""
    for c in known.everyone():
        wards = (f"{name(known.combatants[id])} {s.left}/{s.dice}" for id, s in c.defense.items())
        if c.defense:
            yield f"{name(c)} {_('protects')} {', '.join(sorted(wards))}"
    yield from summary.ongoing_magic_lines(known)


def _icon_rows(view: PlayersView) -> Iterator[IconRow]:
    """Yield a row for each icon in the Matrix tree that the players know."""
    for branch in tree_in_play(view.known, for_the_gm=False):
        tags = tuple(_tag(*tag) for tag in (*branch.tags, *branch.about))
        yield IconRow(branch.node.id, clean(branch.label), branch.depth, tags)


def _result_line(one: PersonResult | Event) -> ResultLine:
    """Return a person's result, or an event's sentence, as a line. A grave one shows as danger."""
    if isinstance(one, Event):
        return ResultLine(
            "", sentences.event_sentence(one), DANGER if one.kind in GRAVE_KINDS else PLAIN
        )
    text = ", ".join((one.boxes, *(words for words, _style in one.follows)))
    return ResultLine(clean(name(one.who)), clean(text), DANGER if one.grave else one.style)


def _result_card(entry: Entry) -> ResultCard:
    """Return a step's headline, what came of it, and the players' hits."""
    result = result_of(entry.events)
    outcomes = map(_result_line, (*result.outcomes, *result.asides))
    made = (roll for roll in entry.rolls if roll.source != "helpless")
    rolls = ", ".join(f"{name(r.who)} {sentences.hit_count_text(r.hits)}" for r in made)
    return ResultCard(result.headline(), tuple(outcomes), clean(rolls) if result.announced else "")


def result_cards(view: PlayersView) -> tuple[ResultCard, ...]:
    """Return the results of the last steps in the players' log, the latest first."""
    return tuple(map(_result_card, reversed(view.log[-RESULTS_SHOWN:])))


def _summary_sections(view: PlayersView) -> tuple[Section, ...]:
    told = summary.players_sections(view).items()
    return tuple(Section(title, tuple(map(clean, lines))) for title, lines in told)


def public_page(view: PlayersView, last_fight: PlayersView | None = None) -> Page:
    """Build the page for a reader with no seat. A fight that is being prepared shows nothing.

    A fight that has ended shows only its summary. The party's place shows that of its `last_fight`.
    """
    if view.stage == "waiting":
        return NO_FIGHT
    if view.stage == "ended":
        return replace(NO_FIGHT, stage="ended", summary=_summary_sections(view))
    return Page(
        0,
        view.stage,
        view.known.round,
        turn=view.turn,
        next=view.next,
        order=tuple(_order_row(view, seen) for seen in view.order),
        seats=(),
        asked=(),
        proposal=None,
        clock=day_and_time(view.known.clock, seconds=True),
        magic=tuple(map(clean, _magic_lines(view.known))),
        matrix=tuple(_icon_rows(view)),
        results=result_cards(view),
        summary=_summary_sections(last_fight._replace(known=Encounter())) if last_fight else (),
    )
