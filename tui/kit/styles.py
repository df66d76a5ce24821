"""The styles of `sr54.words.lines` in the terminal's 16 colors. A theme gives them others."""

from collections.abc import Mapping

from sr54.words.lines import (
    CAUTION,
    CURSOR,
    DANGER,
    GOOD,
    KEY,
    MAGIC,
    PHYSICAL,
    QUIET,
    SELECTED_ROW,
    SIDES,
    STUN,
    TITLE,
    TURN,
    TURN_ROW,
)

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


def to_rich_style(style: str, palette: Mapping[str, str] = ANSI_DARK) -> str:
    """Translate our style names into a Rich style string, dropping any click target."""
    names = style.partition("@")[0].split()
    return " ".join(filter(None, (palette.get(name, name) for name in names)))


def click_target_of(style: str) -> str:
    """Return the click target that follows "@" in a style, or ""."""
    return style.partition("@")[2]
