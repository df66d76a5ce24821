"""Draws the fight's one-page summary as terminal lines."""

from sr54.words.lines import STRONG, Line, line
from sr54.words.summary import Sections
from tui.kit.text import wrap


def summary_lines(sections: Sections, cells: int) -> list[Line]:
    """Return each section's heading, followed by its texts, indented and wrapped to `cells`."""
    lines: list[Line] = []
    for title, texts in sections.items():
        lines.append(line((title, STRONG)))
        lines += [line("  ") + row for text in texts for row in wrap(line(text), cells - 2, 2)]
    return lines
