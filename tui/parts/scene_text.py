"""Draws a scene's Markdown as terminal lines."""

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sr54.words.lines import PLAIN, STRONG, Line, Span, line
from tui.kit.text import wrap


def _paragraph_rows(inline: Token, is_a_heading: bool) -> list[Line]:
    """Return a paragraph's lines, with its emphasis in bold."""
    rows: list[list[Span]] = [[]]
    depth = int(is_a_heading)
    for piece in inline.children or ():
        if piece.type in ("strong_open", "strong_close", "em_open", "em_close"):
            depth += piece.nesting
        elif piece.type == "hardbreak":
            rows.append([])
        else:
            text = " " if piece.type == "softbreak" else piece.content
            rows[-1].append((text, STRONG if depth else PLAIN))
    return [line(*row) for row in rows]


def scene_lines(markdown: str, cells: int) -> list[Line]:
    """Return the text wrapped to `cells`: paragraphs, lists, and code or tables as written."""
    lines: list[Line] = []
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    bullet, is_a_heading = "", False
    source, skips_to = markdown.split("\n"), 0
    for token in parser.parse(markdown):
        if token.map and token.map[0] < skips_to:
            continue
        if token.level == 0 and token.map and lines:
            lines.append(())
        if token.type == "list_item_open":
            bullet = " " * (token.level - 1) + (f"{token.info}. " if token.info else "• ")
        elif token.type in ("fence", "code_block", "table_open") and token.map:
            start, skips_to = token.map
            lines += [row for text in source[start:skips_to] for row in wrap(line(text), cells)]
        elif token.type == "inline":
            for text in _paragraph_rows(token, is_a_heading):
                lines += wrap(line(bullet, text), cells, len(bullet))
                bullet = " " * len(bullet)
            bullet = ""
        is_a_heading = token.type == "heading_open"
    return lines
