"""The roster: one row a combatant, or one for a folded group."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby

from core.encounter import Combatant, Encounter
from core.facts import Who
from core.initiative import initiative, lineup
from core.magic.auras import auras, wound_modifier
from core.magic.defense import defense_dice, protectors
from core.monitors import conscious, physical_max, state, stun_max
from tui.i18n import _, pgettext
from tui.screens.monitors import LONGEST_BAR, PHYSICAL_BOX, STUN_BOX, physical_bar, stun_bar
from tui.text import (
    CAUTION,
    CURSOR,
    DANGER,
    GOOD,
    MAGIC,
    PHYSICAL,
    PLAIN,
    QUIET,
    SIDES,
    STRONG,
    STUN,
    TURN,
    Line,
    fit,
    joined,
    line,
    plain,
    width,
)
from tui.words import status
from tui.words.terms import name, signed, term, word

Row = tuple[Combatant, ...]


def name_column(people: Iterable[Who | Combatant], most: int) -> int:
    return max(10, min(max((width(line(name(one))) for one in people), default=0), most))


class Roster:
    """The rows of one encounter at one width. `names` is the most room that a name gets."""

    def __init__(self, encounter: Encounter, names: int) -> None:
        self.encounter = encounter
        self.cast = lineup(encounter)
        sheets = [c.sheet for c in self.cast]
        two = [sheet for sheet in sheets if sheet.monitors == "two"]
        self.names = name_column(self.cast, names)
        self.physical = min(LONGEST_BAR, max(map(physical_max, sheets), default=10))
        self.stun = min(LONGEST_BAR, max(map(stun_max, two), default=8))
        self._tails: dict[str, Line] = {}

    @cached_property
    def sides(self) -> dict[str, tuple[str, str]]:
        """Each side's letter and color. Sides that share an initial are numbered."""
        sides: dict[str, tuple[str, str]] = {}
        players_first = sorted(self.encounter.everyone(), key=lambda c: not c.sheet.player)
        for side in dict.fromkeys(c.side for c in players_first):
            letter = side[:1].upper()[:1] or " "
            if width(line(letter)) != 1 or any(letter == taken for taken, _ in sides.values()):
                letter = str((len(sides) + 1) % 10)
            sides[side] = letter, SIDES[len(sides) % len(SIDES)]
        return sides

    def rows(self, room: int, *, fold_dead: bool) -> list[Row]:
        """Groups fold, the largest first, until the rows fit in `room`."""

        def group(c: Combatant) -> object:
            grouped = not (c.spirit or c.sheet.player)
            return (c.side, c.sheet.name, c.reserve, initiative(c)) if grouped else c.id

        dead = tuple(c for c in self.cast if c.dead and fold_dead)
        living = [c for c in self.cast if not (c.dead and fold_dead)]
        groups = [tuple(run) for _key, run in groupby(living, group)]
        excess, folded = len(living) + bool(dead) - room, set()
        for members in sorted(groups, key=len, reverse=True):
            if excess > 0:
                folded.add(members[0].id)
                excess -= len(members) - 1
        rows: list[Row] = []
        for members in groups:
            rows += [members] if members[0].id in folded else [(c,) for c in members]
        return rows + ([dead] if dead else [])

    def heading(self) -> Line:
        cells = (
            fit(line(pgettext("column", "Ini")), 5, right=True) + line("  "),
            fit(line(word("field", "name")), self.names),
            fit(line(word("field", "physical")), self.physical),
            fit(line(pgettext("column", "Stun")), self.stun),
            line(pgettext("column", "Mod"), " ", pgettext("column", "Def"), "  ", _("Status")),
        )
        return line((plain(joined(cells, " ")), QUIET))

    def _mark(self, c: Combatant) -> str:
        if c.id == self.encounter.turn:
            return "▸"
        if c.delayed or c.id in self.encounter.interrupted:
            return "…"
        return "✓" if self.encounter.round and c.turn_round == self.encounter.round else " "

    def _head(self, row: Row, label: str, selected: bool) -> Line:
        marks, first = {self._mark(c) for c in row if conscious(c) or len(row) == 1}, row[0]
        turn = any(c.id == self.encounter.turn for c in row)
        mark = "▸" if turn else "✓" if marks == {"✓"} else "…" if "…" in marks else " "
        score = "" if first.reserve or first.dead else str(initiative(first))
        out = not any(map(conscious, row)) or first.reserve
        style = TURN if turn else CURSOR if selected else QUIET if out else PLAIN
        side = self.sides[first.side] if len({c.side for c in row}) == 1 else " "
        return line(
            ("›" if selected else " ", STRONG),
            (f"{mark}{score:>3} ", TURN if turn else QUIET if mark == "✓" else PLAIN),
            side, " ", (plain(fit(line(label), self.names)), style), " ",
        )  # fmt: skip

    def tags(self, c: Combatant) -> list[Line]:
        """What is special about someone, the most urgent first."""
        encounter, now = self.encounter, self.encounter.round
        own = sum(casting.caster == c.id for casting in encounter.spells.values())
        early = now and c.action_round == now and (c.turn_round < now or c.id == encounter.turn)
        tags = [
            (status.bodily(c).upper(), QUIET if c.dead else DANGER),
            (_("hidden") * c.hidden, f"bold {MAGIC}"),
            ((_("on call") if c.spirit else _("in reserve")) * c.reserve, QUIET),
            (_("delays") * c.delayed, CAUTION),
            (_("acted") * bool(early), QUIET),
            *((status.condition(held), CAUTION) for held in c.conditions),
            (f"{term(c.work.term)} {status.countdown(encounter, c.work)}" if c.work else "", MAGIC),
            *((f"{term(a.spell.term)} {a.successes}", MAGIC) for a in auras(encounter, c.id)),
            (status.owed(c.spirit) if c.spirit else "", PLAIN),
            (_("sustains {count}").format(count=own) * bool(own), PLAIN),
            (_("astral") * c.astral, PLAIN),
            (_("first") * (c.first_round >= max(1, now)), GOOD),
            (c.note, QUIET),
        ]
        return [line(tag) for tag in tags if tag[0]]

    def monitors(self, c: Combatant) -> Line:
        encounter = self.encounter
        modifier, dice = 0 if c.dead else wound_modifier(encounter, c), defense_dice(encounter, c)
        covered = (dice or protectors(encounter, c.id)) and not c.dead
        return line(
            fit(physical_bar(c), self.physical),
            " ",
            fit(stun_bar(c), self.stun),
            " ",
            fit(
                line((signed(modifier) * bool(modifier), DANGER if modifier < -1 else CAUTION)),
                3,
                right=True,
            ),
            fit(line((str(dice) * bool(covered), MAGIC if dice else QUIET)), 4, right=True),
            "  ",
        )

    def _chip(self, c: Combatant, selected: bool) -> Line:
        """One member of a folded row."""
        label = name(c) if c.dead else f"{self._mark(c).strip()}{c.number or 1}"
        turn = c.id == self.encounter.turn
        head = line(
            (label, CURSOR if selected else TURN if turn else STRONG if conscious(c) else QUIET)
        )
        if c.dead:
            return head
        if not conscious(c):
            return head + line(" ", (word("state", state(c)), DANGER))
        boxes = line(
            (f":{c.physical}{PHYSICAL_BOX}" * bool(c.physical), PHYSICAL),
            (f":{c.stun}{STUN_BOX}" * bool(c.stun), STUN),
        )
        marked = c.hidden or c.conditions or c.work or auras(self.encounter, c.id)
        return head + boxes + line(("*" * bool(marked), CAUTION))

    def draw(self, row: Row, selected: str | None, cells: int) -> Line:
        here = any(c.id == selected for c in row)
        c = row[0]
        if len(row) == 1:
            if c.id not in self._tails:
                self._tails[c.id] = self.monitors(c) + joined(self.tags(c), ", ")
            return self._head(row, name(c), here) + self._tails[c.id]
        head = self._head(row, f"{_('Dead') if c.dead else c.sheet.name} ×{len(row)}", here)
        wanted = selected if here else self.encounter.turn
        focus = next((i for i, member in enumerate(row) if member.id == wanted), 0)
        start, room = max(0, focus - cells // 3), cells - width(head)
        chips = [
            self._chip(member, member.id == selected) for member in row[start : focus + cells // 3]
        ]
        while start < focus and width(joined(chips[: focus - start + 1])) > room - 4:
            start, chips = start + 1, chips[1:]
        return head + line(("… " * bool(start), QUIET)) + joined(chips)
