"""The Matrix as a tree: a line for each icon, in as many columns as it takes."""

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil

from sr54.words.lines import DANGER, PLAIN, QUIET, STRONG, Line, joined, line
from sr54.words.matrix import Branch
from tui.kit.text import fit, shorten_label, width, wrap
from tui.parts.sides import Sides, side_style

LEAST_COLUMN, GAP = 37, 2
DEEPEST_INDENT = 4


def _tree_prefix(branch: Branch) -> str:
    """Return the indent and "└" that go before a nested icon's name, or "" at the top level."""
    return " " * (min(branch.depth, DEEPEST_INDENT) - 1) + "└" if branch.depth else ""


def _figures(branch: Branch, *, rated: bool) -> Line:
    """Return an icon's rating and damage boxes, or nothing unless `rated`."""
    node = branch.node
    if not rated:
        return ()
    boxes = f"{node.working.boxes}/{node.size}" if node.size else ""
    return line(
        (f"{node.rating:>2}", STRONG), (f" {boxes:>4} ", DANGER if node.working.boxes else QUIET)
    )


def _name(branch: Branch, sides: Sides, cells: int) -> Line:
    """Return an icon's indented name, `cells` + 1 wide: in its side's color, or dim if broken."""
    head, node = _tree_prefix(branch), branch.node
    style = QUIET if node.trouble else side_style(sides, node.who.side) if node.who.side else PLAIN
    return fit(
        line((head, QUIET), (shorten_label(branch.label, cells - len(head)), style)), cells + 1
    )


def _name_width(branches: list[Branch], most: int) -> int:
    return min(
        max((width(line(_tree_prefix(one), one.label)) for one in branches), default=0), most
    )


def _tags(branch: Branch) -> list[Line]:
    return [line(tag) for tag in (*branch.tags, *branch.about)]


def _entry(branch: Branch, head: Line, cells: int) -> list[Line]:
    """Return one icon's lines. Short of room, descriptive tags go and status tags wrap."""
    tags, room = _tags(branch), cells - width(head)
    while tags and tags[-1][0][1] == QUIET and width(joined(tags, ", ")) > room:
        tags.pop()
    beside = len(tags)
    while beside and width(joined(tags[:beside], ", ")) > room:
        beside -= 1
    lines = [head + joined(tags[:beside], ", ")]
    if rest := tags[beside:]:
        indent = " " * (len(_tree_prefix(branch)) + 2)
        lines += [line(indent) + row for row in wrap(joined(rest, ", "), cells - len(indent))]
    return [fit(row, cells) for row in lines]


def _entries(branches: list[Branch], sides: Sides, cells: int, *, rated: bool) -> list[list[Line]]:
    """Return each icon's lines for a column `cells` wide, with the names aligned."""
    names = _name_width(branches, cells * 2 // 5)
    return [_entry(b, _name(b, sides, names) + _figures(b, rated=rated), cells) for b in branches]


def _fill_columns(entries: list[list[Line]], rows: int) -> list[list[Line]]:
    """Split the entries into columns of `rows` lines, keeping each icon's lines together."""
    columns: list[list[Line]] = [[]]
    for entry in entries:
        if columns[-1] and len(columns[-1]) + len(entry) > rows:
            columns.append([])
        columns[-1] += entry
    return columns


def _layouts(
    branches: list[Branch], sides: Sides, cells: int, most: int, *, rated: bool
) -> Iterator[list[Line]]:
    """Yield the icons drawn in one column, then two and so on, where that fits `most` rows."""
    for count in range(ceil(len(branches) / most), most_columns(cells) + 1):
        each = (cells - GAP * (count - 1)) // count
        entries = _entries(branches, sides, each, rated=rated)
        for rows in range(max(map(len, entries)), most + 1):
            if len(columns := _fill_columns(entries, rows)) <= count:
                across = zip_longest(*columns, fillvalue=line(" " * each))
                yield [joined(row, " " * GAP) for row in across]
                break


def _most_notable(branches: list[Branch], count: int) -> list[Branch]:
    """Return `count` branches in tree order, preferring active icons and their servers."""
    servers = {branch.node.id: branch.node.on for branch in branches}
    wanted = (b for b in branches if b.tags or b.node.working.boxes or b.node.kind == "ic")
    kept: dict[str, None] = {}
    for branch in (*wanted, *branches):
        path: list[str] = []
        id: str | None = branch.node.id
        while id in servers and id not in kept:
            path.insert(0, id or "")
            id = servers[id or ""]
        kept |= dict.fromkeys(path)
    shown = set(list(kept)[:count])
    return [branch for branch in branches if branch.node.id in shown]


def most_columns(cells: int) -> int:
    return max(1, (cells + GAP) // (LEAST_COLUMN + GAP))


def rows_needed(
    branches: list[Branch], cells: int, most: int, *, wished: int | None = None, rated: bool = True
) -> int:
    """Return the height of the layout with the fewest columns that fits in `wished` rows.

    If none fits, return the least height possible, but never more than `most`.
    """
    if most < 1 or not branches:
        return 0
    heights = [len(lines) for lines in _layouts(branches, (), cells, most, rated=rated)]
    fitting = (rows for rows in heights if wished is None or rows <= wished)
    return next(fitting, min(heights, default=most))


def pane_lines(
    branches: list[Branch], sides: Sides, cells: int, rows: int, *, rated: bool = True
) -> tuple[list[Line], int]:
    """Return the tree drawn in `rows`, and the number of icons left out."""
    for count in range(min(len(branches), rows * most_columns(cells)), 0, -1):
        shown = _most_notable(branches, count)
        if lines := next(_layouts(shown, sides, cells, rows, rated=rated), None):
            return lines, len(branches) - count
    return [], len(branches)


def page_lines(branches: list[Branch], sides: Sides, cells: int) -> list[Line]:
    """Return the whole tree in one column, with no icon or tag left out."""
    names, lines = _name_width(branches, cells // 2), list[Line]()
    for branch in branches:
        head = _name(branch, sides, names) + _figures(branch, rated=True)
        for index, row in enumerate(wrap(joined(_tags(branch), ", "), cells - width(head))):
            lines.append((line(" " * width(head)) if index else head) + row)
    return lines
