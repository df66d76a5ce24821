"""Reads a line of notes that is typed or pasted in the tracker, to add someone."""

from contextlib import suppress

from core.commands.people.preparing import Prepare
from core.commands.people.roster import Improvise
from core.model.encounter import Encounter
from core.model.scene import Loot
from core.model.sheet import extra_sheet
from core.play.command import Command
from sr54.notes.block import Grammar, read_block
from sr54.notes.lines import in_quotes, split_at
from sr54.notes.printed_sheets import SheetPrinter, keyword, name_text
from sr54.notes.slips import Slips, Unclear, WrongNotes
from sr54.words.i18n import _
from sr54.words.terms import word


def as_one_line(pasted: str) -> str:
    """Return the lines of a block as one, with semicolons between its entries."""
    rows = (" ".join(row.split()) for row in pasted.splitlines())
    kept = (row for row in rows if row and not row.startswith(("#", "```")))
    return " ".join(row if row.endswith(",") else f"{row};" for row in kept).removesuffix(";")


def read_typed(text: str, grammar: Grammar, onto: Encounter, sides: tuple[str, str]) -> Command:
    """Return the command that a typed line makes, or raise `Unclear` with all its slips."""
    slips, rows = Slips(), "\n".join(split_at(";", text))
    with suppress(WrongNotes):
        block = read_block(rows, 1, grammar, onto, sides, slips)
    if slips.found:
        raise Unclear(" ".join(dict.fromkeys(slip.message for slip in slips.found)))
    if block.loot != Loot():
        raise Unclear(_("Loot is written in a file of notes, and cannot be typed here."))
    if len(block.commands) == 1:
        return block.commands[0]
    return Prepare(commands=block.commands, typed=text)


def line_of_an_extra(extra: Improvise, grammar: Grammar, usual_side: str) -> str:
    """Return the line that makes this command."""
    printer = SheetPrinter(grammar.lore)
    sheet = extra_sheet(extra.name, extra.pool, extra.initiative, extra.armor, extra.weapon)
    parts = [*printer.sheet_parts(sheet)]
    parts += [word("notes", id) for id in ("hidden", "reserve") if getattr(extra, id)]
    texts = {"alias": extra.alias, "note": extra.note}
    parts += [keyword(id, in_quotes(text)) for id, text in texts.items() if text]
    side = f"{word('notes', 'side')}: {name_text(extra.side)}; " * (extra.side != usual_side)
    return f"{side}{printer.head(extra.name, extra.count)}: {', '.join(parts)}"
