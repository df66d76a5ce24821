"""The parts of a page that every reader gets: the order, the magic, the results, the summary."""

from collections.abc import Iterator
from itertools import islice

from core.model.encounter import Combatant, Encounter
from core.model.facts import Event
from core.model.monitors import physical_max, stun_max
from core.secrecy.players import UNKNOWN, PlayersView, Seen
from core.secrecy.players_log import players_entry
from sr54.table.outlook import Outlook
from sr54.table.page import IconRow, Monitor, Outcome, Page, Result, Row, Section, Tag
from sr54.words import sentences, summary
from sr54.words.events import GRAVE
from sr54.words.i18n import _, pgettext
from sr54.words.lines import CAUTION, DANGER, PLAIN, clean
from sr54.words.matrix import tree_in_play
from sr54.words.results import Change, result_of
from sr54.words.tags import status_tags
from sr54.words.terms import moment, name, signed, term, word

RESULTS_SHOWN = 4
NO_FIGHT = Page(0, "waiting", 0, None, None, (), (), (), None)


def _tag(text: str, style: str) -> Tag:
    return Tag(clean(text), style.split()[-1] if style else PLAIN)


def monitors(c: Combatant) -> tuple[Monitor, ...]:
    size = physical_max(c.sheet)
    if c.sheet.monitors == "single":
        return (Monitor(_("Boxes"), size, c.physical, c.drain, c.stun),)
    return (
        Monitor(word("field", "physical"), size, c.physical, c.drain),
        Monitor(pgettext("column", "Stun"), stun_max(c.sheet), stun=c.stun),
    )


def tags(view: PlayersView, c: Combatant) -> tuple[Tag, ...]:
    """List what is special about one of theirs, with what others have put on them."""
    found = [_tag(*tag) for tag in status_tags(view.magic, c)]
    for source, value in ((part.source, signed(part.value)) for part in view.dice[c.id].outside):
        text = f"{value} ({term(source)})" if source == UNKNOWN else f"{term(source)} {value}"
        found.append(Tag(clean(text), CAUTION))
    return tuple(found)


def _row(outlook: Outlook, seen: Seen) -> Row:
    id, label = outlook.handles[seen.who.id], clean(name(seen.who))
    if seen.own is None:
        return Row(id, label, seen.rough)
    return Row(id, label, seen.rough, monitors(seen.own), tags(outlook.view, seen.own))


def _magic(known: Encounter) -> Iterator[str]:
    for c in known.everyone():
        wards = (f"{name(known.combatants[id])} {s.left}/{s.dice}" for id, s in c.defense.items())
        if c.defense:
            yield f"{name(c)} {_('protects')} {', '.join(sorted(wards))}"
    yield from summary.lasting(known)


def _icons(outlook: Outlook) -> Iterator[IconRow]:
    for branch in tree_in_play(outlook.view.magic, for_the_gm=False):
        tags = tuple(_tag(*tag) for tag in (*branch.tags, *branch.about))
        yield IconRow(outlook.handles[branch.node.id], clean(branch.label), branch.depth, tags)


def _outcome(one: Change | Event) -> Outcome:
    if isinstance(one, Event):
        return Outcome("", sentences.happened(one), DANGER if one.kind in GRAVE else PLAIN)
    text = ", ".join((one.boxes, *(words for words, _style in one.follows)))
    return Outcome(clean(name(one.who)), clean(text), DANGER if one.grave else one.style)


def _results(outlook: Outlook) -> Iterator[Result]:
    """Give the latest first."""
    for whole in reversed(outlook.log):
        if events := players_entry(outlook.state, outlook.sides, whole, outlook.masks).events:
            result = result_of(events)
            outcomes = map(_outcome, (*result.outcomes, *result.asides))
            yield Result(result.headline(), tuple(outcomes))


def public_page(outlook: Outlook) -> Page:
    """Make the page of a reader with no seat. A fight that is being prepared shows nothing."""
    if outlook.stage == "waiting":
        return NO_FIGHT
    view = outlook.view
    if outlook.stage == "ended":
        told = summary.sections(outlook.history, outlook.sides).items()
        sections = tuple(Section(title, tuple(map(clean, lines))) for title, lines in told)
        return Page(0, "ended", 0, None, None, (), (), (), None, summary=sections)
    return Page(
        0,
        "under_way",
        view.round,
        turn=outlook.handles.get(view.turn or ""),
        next=outlook.handles.get(view.next or ""),
        order=tuple(_row(outlook, seen) for seen in view.order),
        seats=(),
        asked=(),
        proposal=None,
        clock=moment(view.clock, seconds=True),
        magic=tuple(map(clean, _magic(view.magic))),
        matrix=tuple(_icons(outlook)),
        results=tuple(islice(_results(outlook), RESULTS_SHOWN)),
    )
