"""Reads a block of notes into commands: who is there, the sides, the light, reminders and loot."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from core.commands.fight.conditions import Afflict
from core.commands.fight.reminders import Remind
from core.commands.fight.settings import ChangeSettings
from core.commands.people.preparing import SetupCommand
from core.model.camps import side_key, side_spellings
from core.model.encounter import Encounter
from core.model.limits import LONGEST_NAME, MOST_COUNT, MOST_NUYEN, MOST_OF_AN_ITEM, MOST_RATING
from core.model.names import find_in_any_case
from core.model.scene import Loot
from core.model.sheet import Sheet
from saves.campaign.library import Library
from sr54.notes import vocabulary
from sr54.notes.lines import Entry, Part, entries_of, is_quoted, unquoted
from sr54.notes.newcomers import Newcomer, read_head
from sr54.notes.parts import PartReader, split_marker
from sr54.notes.setup import Setup
from sr54.notes.shelf import Shelf
from sr54.notes.slips import Slips, Unclear, out_of_bounds, quoted
from sr54.notes.traits import Traits
from sr54.notes.vocabulary import folded, keywords
from sr54.words.amounts import read_amount, read_counted_item
from sr54.words.i18n import _

_REMINDER = re.compile(r"(\D+?)\s*(\d{1,3})(?:\s*,\s*initiative\s*(\d{1,3}))?", re.IGNORECASE)
_SUM = re.compile(r"(\d[\d ,.']*?)\s*(nuyens?|¥|karma)", re.IGNORECASE)
_LIKE_A_SUM = re.compile(r"nuyen|¥|karma|\A[\d .]+\Z", re.IGNORECASE)


class Block(NamedTuple):
    """The commands that a block makes, the `state` that they lead to, and its loot."""

    commands: tuple[SetupCommand, ...]
    state: Encounter
    loot: Loot


class Grammar:
    """All the words that blocks are read with: the book's, and those of the GM's library.

    The weapons on the library's sheets, and on those `in_play`, are known by their names.
    """

    def __init__(self, library: Library, in_play: Iterable[Sheet] = ()) -> None:
        self.lore, self.shelf = library.lore, Shelf(library)
        self.words = vocabulary.vocabulary(library.lore)
        carried = (one for sheet in (*library.sheets.values(), *in_play) for one in sheet.weapons)
        own_weapons = (one for one in carried if not isinstance(one, str))
        self.parts = PartReader(self.words, self.shelf, own_weapons)
        self.directives = keywords("side", "light", "loot", "tactics", "round")
        self.of_a_side = keywords("ally", "bystanders", "players")
        self.tactics, self.lights = keywords("careless", "sharp"), vocabulary.lights()

    def directive(self, head: str) -> str:
        """Return the id of the directive that a line's head is, or "" if it names someone."""
        reminder = _REMINDER.fullmatch(head)
        found = self.directives.meanings(reminder[1] if reminder else head)
        return found[0].id if found and (not reminder or found[0].id == "round") else ""


def _checked_name(text: str) -> str:
    if not 0 < len(text) <= LONGEST_NAME:
        length = _("{word} must have from 1 to {most} characters.")
        raise Unclear(length.format(word=quoted(text), most=LONGEST_NAME))
    return text


def _with_part(loot: Loot, text: str) -> Loot:
    """Return the loot with one more part: nuyen, karma, or an item with its count."""
    if found := _SUM.fullmatch(text):
        field, most = (
            ("karma", MOST_RATING) if found[2].lower() == "karma" else ("nuyen", MOST_NUYEN)
        )
        value = read_amount(found[1], most=most - getattr(loot, field))
        changes: dict[str, Any] = {field: getattr(loot, field) + (value or 0)}
    else:
        name, count = (text, 1) if is_quoted(text) else read_counted_item(text)
        if not is_quoted(name) and _LIKE_A_SUM.search(name):
            advice = _("{word} is not clear. Write “1200 nuyen”, which are shared, or “2 karma”.")
            raise Unclear(advice.format(word=quoted(text)))
        name, most = _checked_name(unquoted(name)), MOST_OF_AN_ITEM
        name = find_in_any_case(name, loot.items) or name
        total = loot.items.get(name, 0) + count
        value, changes = total if 0 < total <= most else None, {"items": loot.items | {name: total}}
    if value is None:
        raise out_of_bounds(text, 1, most)
    return replace(loot, **changes)


class _BlockReader:
    """Reads the entries of one block, onto an encounter. `sides` are a player's and a foe's."""

    def __init__(
        self, grammar: Grammar, onto: Encounter, sides: tuple[str, str], slips: Slips
    ) -> None:
        self._grammar, self._sides, self._slips = grammar, sides, slips
        self._setup, self._loot = Setup(onto, grammar.lore), Loot()
        self._side: str | None = None
        self._spellings = side_spellings(onto)
        self._newcomers: list[Newcomer] = []
        self._unread: set[str] = set()  # the names on the lines that have a slip
        self._afterward: list[tuple[int, SetupCommand]] = []  # by line, once everyone is there
        self._allies, self._bystanders = dict(onto.allies), onto.bystanders

    def _spelled(self, side: str) -> str:
        """Return a side's name as it was first written, whatever its case here."""
        return self._spellings.setdefault(side_key(side), _checked_name(unquoted(side)))

    def _read_stance(self, side: str, part: Part) -> None:
        """Read what follows a side's name: its ally, or that it is bystanders, or the players."""
        ally = split_marker(part.text, self._grammar.of_a_side)
        if ally and ally[0] == "ally":
            self._allies[side] = self._spelled(ally[1])
            change = ChangeSettings(allies=dict(self._allies))
        elif self._grammar.of_a_side.only(part.text).id == "players":
            change = ChangeSettings(players=side)
        elif self._grammar.of_a_side.only(part.text).id == "bystanders":
            self._bystanders = tuple(dict.fromkeys((*self._bystanders, side)))
            change = ChangeSettings(bystanders=self._bystanders)
        else:
            raise Unclear(_("{word} needs a side after it.").format(word=quoted(part.text)))
        self._afterward.append((part.line, change))

    def _read_side(self, entry: Entry) -> None:
        first, *stances = list(entry.parts(self._slips)) or [Part("", entry.line)]
        self._side = side = "" if first.text == '""' else self._spelled(first.text)
        for part in stances:
            with self._slips.on_line(part.line):
                self._read_stance(side, part)

    def _reminder(self, entry: Entry) -> Remind:
        found = _REMINDER.fullmatch(entry.head)
        if not (found and 0 < int(found[2]) <= MOST_COUNT):
            raise Unclear(_("Write a reminder as: round 3: The alarm goes off."))
        text, score = _checked_name(unquoted(entry.text)), int(found[3]) if found[3] else None
        return Remind(text=text, round=int(found[2]), score=score)

    def _read_newcomer(self, entry: Entry) -> None:
        traits = Traits(entry, self._grammar.parts, self._slips)
        head = read_head(entry.head)
        if traits.flawed:
            self._unread.add(folded(head.name))
            if head.model:
                self._grammar.shelf.find(head.model)
        else:
            self._newcomers.append(Newcomer(head, traits, self._side, entry.line))

    def read(self, entry: Entry) -> None:
        """Read one entry. Nothing is played yet, since a line may name a later one."""
        grammar = self._grammar
        match grammar.directive(entry.head):
            case "side":
                self._read_side(entry)
            case "loot":
                for part in entry.parts(self._slips):
                    with self._slips.on_line(part.line):
                        self._loot = _with_part(self._loot, part.text)
            case "light":
                light = grammar.lights.only(entry.text).id
                self._afterward.append((entry.line, Afflict(name=light, everyone=True)))
            case "tactics":
                is_sharp = grammar.tactics.only(entry.text).id == "sharp"
                self._afterward.append((entry.line, ChangeSettings(foes_play_well=is_sharp)))
            case "round":
                self._afterward.append((entry.line, self._reminder(entry)))
            case _:
                self._read_newcomer(entry)

    def _add(self, newcomer: Newcomer) -> None:
        """Add one line's people, unless they depend on a line whose slip is reported already."""
        grammar, known = self._grammar, len(self._slips.found)
        is_blocked = not self._unread.isdisjoint(map(folded, newcomer.references()))
        if not is_blocked:
            with self._slips.on_line(newcomer.line):
                newcomer.add(self._setup, grammar.shelf, grammar.words.flags, self._sides)
        if is_blocked or len(self._slips.found) > known:
            self._unread.add(folded(newcomer.head.name))

    def finish(self) -> Block:
        """Play the lines in order, each after those that it names, and then all that needs them."""
        waiting = list(self._newcomers)
        while waiting:
            ready = (one for one in waiting if all(map(self._setup.knows, one.references())))
            waiting.remove(newcomer := next(ready, waiting[0]))
            self._add(newcomer)
        for newcomer in () if self._unread else self._newcomers:
            with self._slips.on_line(newcomer.line):
                newcomer.declare_spells(self._setup)
        for line, command in () if self._unread else self._afterward:
            with self._slips.on_line(line):
                self._setup.play(command)
        return Block(tuple(self._setup.commands), self._setup.state, self._loot)


def read_block(
    text: str,
    first_line: int,
    grammar: Grammar,
    onto: Encounter,
    sides: tuple[str, str],
    slips: Slips,
) -> Block:
    """Read a block, as it would be played on an encounter. Its slips are added to `slips`.

    Without a `side:` line, a player's sheet joins the first of `sides`, and any other the second.
    """
    reader = _BlockReader(grammar, onto, sides, slips)
    for entry in entries_of(text, first_line, slips):
        with slips.on_line(entry.line):
            reader.read(entry)
    return reader.finish()
