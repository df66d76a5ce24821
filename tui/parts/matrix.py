"""The Matrix as a tree: a line for each icon, in as many columns as it takes."""

from math import ceil

from sr54.words.lines import DANGER, PLAIN, QUIET, STRONG, Line, joined, line
from sr54.words.matrix import Branch
from tui.kit.text import clip, fit, shortened, width, wrap
from tui.parts.sides import Sides, side_style

LEAST_COLUMN, GAP = 37, 2
DEEPEST_INDENT = 4


def _head(branch: Branch) -> str:
    return " " * (min(branch.depth, DEEPEST_INDENT) - 1) + "└" if branch.depth else ""


def _figures(branch: Branch, *, rated: bool) -> Line:
    node = branch.node
    if not rated:
        return ()
    boxes = f"{node.working.boxes}/{node.size}" if node.size else ""
    return line(
        (f"{node.rating:>2}", STRONG), (f" {boxes:>4} ", DANGER if node.working.boxes else QUIET)
    )


def _name(branch: Branch, sides: Sides, cells: int) -> Line:
    head, node = _head(branch), branch.node
    style = QUIET if node.trouble else side_style(sides, node.who.side) if node.who.side else PLAIN
    return fit(line((head, QUIET), (shortened(branch.label, cells - len(head)), style)), cells + 1)


def _names(branches: list[Branch], most: int) -> int:
    return min(max((width(line(_head(one), one.label)) for one in branches), default=0), most)


def _tags(branch: Branch) -> list[Line]:
    return [line(tag) for tag in (*branch.tags, *branch.about)]


def _column(branches: list[Branch], sides: Sides, cells: int, *, rated: bool) -> list[Line]:
    names, lines = _names(branches, cells * 2 // 5), []
    for branch in branches:
        head, tags = _name(branch, sides, names) + _figures(branch, rated=rated), _tags(branch)
        room = cells - width(head)
        # What it is gives way in silence, and what has happened to it with a sign.
        while tags and tags[-1][0][1] == QUIET and width(joined(tags, ", ")) > room:
            tags.pop()
        lines.append(fit(head + clip(joined(tags, ", "), room), cells))
    return lines


def _most_notable(branches: list[Branch], count: int) -> list[Branch]:
    """Keep `count` of them in their order: first those in play, with their servers."""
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


def rows_needed(count: int, cells: int, most: int) -> int:
    """Give the rows of the fewest columns that fit in `most` rows, or else `most`."""
    heights = (ceil(count / columns) for columns in range(1, most_columns(cells) + 1))
    return next((rows for rows in heights if rows <= most), most)


def pane_lines(
    branches: list[Branch], sides: Sides, cells: int, rows: int, *, rated: bool = True
) -> tuple[list[Line], int]:
    """Draw the tree in `rows`, and count the icons that found no room."""
    if rows < 1 or not branches:
        return [], len(branches)
    shown = _most_notable(branches, rows * most_columns(cells))
    count = ceil(len(shown) / rows)
    each = (cells - GAP * (count - 1)) // count
    columns = [
        _column(shown[start : start + rows], sides, each, rated=rated)
        for start in range(0, len(shown), rows)
    ]
    across = ([c[row] for c in columns if row < len(c)] for row in range(len(columns[0])))
    return [joined(row, " " * GAP) for row in across], len(branches) - len(shown)


def page_lines(branches: list[Branch], sides: Sides, cells: int) -> list[Line]:
    """Draw the whole tree, with nothing cut."""
    names, lines = _names(branches, cells // 2), list[Line]()
    for branch in branches:
        head = _name(branch, sides, names) + _figures(branch, rated=True)
        for index, row in enumerate(wrap(joined(_tags(branch), ", "), cells - width(head))):
            lines.append((line(" " * width(head)) if index else head) + row)
    return lines
