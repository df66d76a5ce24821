"""Styles, named by what they mean. A theme gives them their colors.

A span's style is any of these names, or of Rich's own words, with spaces between them. It may end
in `@` and a target, which a click on that span hands back to the view.
"""

from collections.abc import Mapping

__all__ = [
    "ANSI_DARK",
    "ANSI_LIGHT",
    "CAUTION",
    "CURSOR",
    "DANGER",
    "GOOD",
    "KEY",
    "MAGIC",
    "PHYSICAL",
    "PLAIN",
    "QUIET",
    "SELECTED_ROW",
    "SIDES",
    "STRONG",
    "STUN",
    "TITLE",
    "TURN",
    "TURN_ROW",
    "rich_words",
    "target_of",
]

# None of them carries a meaning alone: a glyph or a word always says the same.
PLAIN = ""
QUIET = "quiet"
STRONG = "bold"
CURSOR = "cursor"
TITLE = "title"
KEY = "key"
TURN = "turn"
DANGER = "danger"
PHYSICAL = "physical"
STUN = "stun"
CAUTION = "caution"
MAGIC = "magic"
GOOD = "good"
SIDES = ("side-1", "side-2", "side-3", "side-4", "side-5")
TURN_ROW = "turn-row"
SELECTED_ROW = "selected-row"

# The terminal's own 16 colors, on its own background
ANSI_DARK = {
    QUIET: "dim",
    CURSOR: "reverse",
    TITLE: "bold cyan",
    KEY: "bold cyan",
    TURN: "bold reverse yellow",
    DANGER: "bold bright_red",
    PHYSICAL: "bright_red",
    STUN: "yellow",
    CAUTION: "yellow",
    MAGIC: "bold bright_magenta",
    GOOD: "green",
    **dict(zip(SIDES, ("cyan", "bright_red", "green", "bright_blue", "default"), strict=True)),
    TURN_ROW: "",
    SELECTED_ROW: "",
}
# Yellow, cyan and the bright colors fade on white.
ANSI_LIGHT = ANSI_DARK | {
    TITLE: "bold blue",
    KEY: "bold blue",
    TURN: "bold reverse blue",
    DANGER: "bold red",
    PHYSICAL: "red",
    STUN: "blue",
    CAUTION: "bold",
    MAGIC: "magenta",
    **dict(zip(SIDES, ("blue", "red", "green", "magenta", "default"), strict=True)),
}


def rich_words(style: str, palette: Mapping[str, str] = ANSI_DARK) -> str:
    names = style.partition("@")[0].split()
    return " ".join(filter(None, (palette.get(name, name) for name in names)))


def target_of(style: str) -> str:
    return style.partition("@")[2]
