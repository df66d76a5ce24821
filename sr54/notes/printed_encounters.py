"""Prints a prepared encounter as notes, which read back to the same thing."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from core.commands.people.preparing import ids_kept_by_notes
from core.mechanics.magic.spirits import spirit_sheet
from core.model.combatant import Combatant
from core.model.conditions import COVER, LIGHT, Condition
from core.model.encounter import Encounter
from core.model.facts import Who
from core.model.magic import Spirit
from core.model.matrix import Icon
from core.model.scene import Loot
from core.model.visibility import who_of
from sr54.notes.lines import in_quotes
from sr54.notes.printed_sheets import (
    PLAIN_NAME,
    WIDTH,
    SheetPrinter,
    entry_lines,
    keyword,
    name_text,
)
from sr54.words.amounts import read_counted_item, sorted_items
from sr54.words.terms import TERMS, name, term, word


def _condition_part(condition: Condition) -> str:
    """Return a condition, with its modifier if that is not the usual one."""
    kind, is_cover = condition.kind, condition.kind in COVER
    figure = condition.against if is_cover else condition.modifier
    if kind in (*COVER, *LIGHT, "prone", "surprised"):
        is_usual = figure == (COVER | LIGHT).get(kind, 0)
        label = word("condition", kind)
        return label if is_usual else keyword("condition", label, figure)
    return keyword("condition", in_quotes(condition.name), *[figure] * bool(figure))


def _loot_parts(loot: Loot) -> Iterator[str]:
    yield from (f"{n} {unit}" for unit, n in (("nuyen", loot.nuyen), ("karma", loot.karma)) if n)
    for item, count in sorted_items(loot.items):
        is_plain = PLAIN_NAME.fullmatch(item) and not re.search(r"(?i)nuyen|karma|\Ax\b", item)
        label = item if is_plain and read_counted_item(item)[0] == item else in_quotes(item)
        yield f"{count} {label}" if count > 1 else label


def find_who(state: Encounter, id: str | None) -> Who | None:
    """Return the `Who` of the combatant or the icon with this id, or None if there is none."""
    one = state.combatants.get(id or "") or state.icons.get(id or "")
    return who_of(state, one) if one else None


class EncounterPrinter(SheetPrinter):
    """Prints one encounter. The ids of a party that was brought to it are `left_out`."""

    def __init__(self, state: Encounter) -> None:
        super().__init__(state.lore)
        self._state = state
        self.left_out = ids_kept_by_notes(state) if state.party else set()

    def _reference(self, marker: str, id: str | None) -> list[str]:
        """Return the part that names someone or an icon, unless they are not printed."""
        who = None if id in self.left_out else find_who(self._state, id)
        return [keyword(marker, name_text(name(who)))] if who else []

    def _state_parts(self, c: Combatant) -> Iterator[str]:
        """Yield the parts for all that is on no sheet: wounds, cover, spells kept up and so on."""
        figures = {"physical": c.physical, "stun": c.stun, "nuyen": c.nuyen}
        yield from (f"{word('field', id)} {n}" for id, n in figures.items() if n)
        yield from [] if c.karma is None else [f"{word('field', 'karma')} {c.karma}"]
        yield from (keyword("item", in_quotes(item), n) for item, n in sorted_items(c.items))
        yield from (_condition_part(one) for one in c.conditions if one != self._state.light)
        for casting in (one for one in self._state.sustained() if one.caster == c.id):
            spell = in_quotes(term(self._state.spell(casting.spell).term))
            for reach in (one for one in casting.reaches if one.target not in self.left_out):
                yield keyword(
                    "sustains", spell, reach.successes, *self._reference("on", reach.target)
                )
        yield from [word("notes", "lurks" if c.lurks else "hidden")] * c.hidden
        yield from [keyword("arrives", c.arrives)] * bool(c.arrives)
        is_in_reserve = c.reserve and not (c.arrives or (c.spirit and c.spirit.waits_with_master))
        yield from [word("notes", "reserve")] * is_in_reserve + [word("notes", "astral")] * c.astral
        texts = {"alias": c.alias, "note": c.note}
        yield from (keyword(id, in_quotes(text)) for id, text in texts.items() if text)

    def _spirit_parts(self, c: Combatant, spirit: Spirit) -> Iterator[str]:
        if spirit.type not in TERMS["spirit_name"]:
            yield keyword("spirit", in_quotes(spirit.type))
        elif c.sheet.name:
            yield word("spirit_name", spirit.type)
        yield f"{word('field', 'force')} {spirit.force}"
        yield f"{word('field', 'services')} {spirit.services}"
        yield from self._reference("master", spirit.master)
        yield from [word("field", "bound")] * spirit.bound
        yield from [] if spirit.task is None else [keyword("service", in_quotes(spirit.task))]
        yield from self.sheet_parts(c.sheet, spirit_sheet(spirit.force))

    def _icon_parts(self, icon: Icon) -> Iterator[str]:
        yield f"{word('icon', icon.kind)} {icon.rating}"
        if icon.structure is not None:
            yield f"{word('field', 'structure')} {icon.structure}"
        yield from self.weapons(icon.weapons)
        yield from self._reference("on", icon.on) + self._reference("owner", icon.owner)
        yield from [word("notes", "hidden")] * icon.hidden

    def _parts(self, one: Combatant | Icon) -> Iterator[str]:
        if isinstance(one, Icon):
            yield from self._icon_parts(one)
            return
        if one.ic:
            yield f"{word('icon', 'ic')} {one.ic.rating}"
            yield from self._reference("on", one.ic.on)
        elif one.spirit:
            yield from self._spirit_parts(one, one.spirit)
        else:
            yield from self.sheet_parts(one.sheet)
        yield from self._state_parts(one)

    def _head_of(self, one: Combatant | Icon, count: int = 1) -> str:
        label = one.name if isinstance(one, Icon) else one.sheet.name
        if label or isinstance(one, Icon) or not one.spirit:
            return self.head(label, count)
        nature = name(replace(one.who, force=0, number=0))
        return f"{count} {nature}" if count > 1 else nature

    def lines_of(self, one: Combatant | Icon, width: int = WIDTH, count: int = 1) -> list[str]:
        """Return the entry of someone or of an icon, or of so many who are just like them."""
        return entry_lines(self._head_of(one, count), self._parts(one), width)

    def _side_line(self, side: str) -> list[str]:
        state = self._state
        parts = [name_text(side)] + [word("notes", "players")] * (state.players == side)
        parts += [keyword("ally", name_text(state.allies[side]))] if side in state.allies else []
        parts += [word("notes", "bystanders")] * (side in state.bystanders)
        return entry_lines(word("notes", "side"), parts)

    def _cast_lines(self) -> Iterator[str]:
        """Yield everyone and every icon in the order of joining, alike neighbors as one group."""
        icons = (icon for icon in self._state.icons.values() if not (icon.weapon or icon.fuse))
        everything: list[Combatant | Icon] = [*self._state.combatants.values(), *icons]
        printed = (one for one in everything if one.id not in self.left_out)
        in_order = sorted(printed, key=lambda one: one.joined)
        for side, members in groupby(in_order, lambda one: one.side):
            yield from self._side_line(side)
            for _entry, group in groupby(members, self.lines_of):
                first, *others = group
                yield from self.lines_of(first, count=1 + len(others))

    def block_lines(self) -> Iterator[str]:
        """Yield the lines of the encounter's block."""
        state = self._state
        if state.light:
            yield from entry_lines(word("notes", "light"), [word("notes", state.light.kind)])
        if state.foes_play_well:
            yield from entry_lines(word("notes", "tactics"), [word("notes", "sharp")])
        yield from self._cast_lines()
        for reminder in state.reminders:
            score = "" if reminder.score is None else f", initiative {reminder.score}"
            is_plain = not re.search(r"""\A[\s"“«]|[\s,]\Z""", reminder.text)
            text = reminder.text if is_plain else in_quotes(reminder.text)
            yield f"{keyword('round', reminder.round)}{score}: {text}"
        if state.scene and (loot := list(_loot_parts(state.scene.loot))):
            yield from entry_lines(word("notes", "loot"), loot)

    def page(self) -> str:
        """Return the encounter as Markdown: its heading, its scene and its block."""
        state = self._state
        heading = re.sub(r"([\\`*_\[\]<>#&])", r"\\\1", state.name)
        block = "\n".join(("```sr54", *self.block_lines(), "```"))
        scene = state.scene.text if state.scene else ""
        has_headings = re.search(r"^ {0,3}(#|[=-]+ *$)", scene, re.MULTILINE)
        body = (block, scene) if has_headings else (scene, block)  # a block takes the one above it
        return "\n\n".join(filter(None, (f"# {heading}", *body)))
