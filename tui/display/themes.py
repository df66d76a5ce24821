"""Our two themes, and the mapping of any other Textual theme onto our styles."""

from textual.color import Color
from textual.theme import Theme

from sr54.words.lines import SIDES
from tui.kit.styles import ANSI_DARK, ANSI_LIGHT
from tui.kit.view import OWN_THEMES

LEAST_CONTRAST = 4.5
# The names of the text colors, and of the background colors
INKS = ("ink", "quiet", "key", "turn", "physical", "stun", "caution", "magic", "good", *SIDES)
PAPERS = ("paper", "band", "form", "turn-row", "selected-row")

# Backgrounds are nearly gray, so that a terminal of 256 colors keeps them apart.
_DARK = {
    "paper": "#16181c",
    "band": "#262930",
    "form": "#1f2227",
    "turn-row": "#35322a",
    "selected-row": "#2c313a",
    "frame": "#565d6a",
    "ink": "#e4e7ec",
    "quiet": "#a3aab6",
    "key": "#62d2ea",
    "turn": "#ffd75f",
    "physical": "#ff8582",
    "stun": "#86b6ff",
    "caution": "#f5cf6b",
    "magic": "#dca6ff",
    "good": "#8bdc84",
    **dict(zip(SIDES, ("#5fdfb8", "#ffab60", "#c0d95f", "#ff9fd2", "#a9b4ff"), strict=True)),
}
_LIGHT = {
    "paper": "#fcfcfc",
    "band": "#e6e7e9",
    "form": "#f0f1f2",
    "turn-row": "#fff6d6",
    "selected-row": "#e6e8ea",
    "frame": "#a0a5ae",
    "ink": "#1c1f26",
    "quiet": "#565b64",
    "key": "#005f87",
    "turn": "#7d5200",
    "physical": "#b80f22",
    "stun": "#1650c4",
    "caution": "#7d5200",
    "magic": "#8020b8",
    "good": "#166a24",
    **dict(zip(SIDES, ("#006a5a", "#3f2fb0", "#4d6400", "#a81a70", "#a52f00"), strict=True)),
}


def _theme(name: str, colors: dict[str, str], *, dark: bool) -> Theme:
    return Theme(
        name,
        primary=colors["key"],
        accent=colors["magic"],
        warning=colors["caution"],
        error=colors["physical"],
        success=colors["good"],
        foreground=colors["ink"],
        background=colors["paper"],
        dark=dark,
        variables=colors,
    )


THEMES = _theme(OWN_THEMES[0], _DARK, dark=True), _theme(OWN_THEMES[1], _LIGHT, dark=False)


def _luminance(color: Color) -> float:
    """Return a color's WCAG relative luminance, from 0 for black to 1 for white."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in color.normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: Color, other: Color) -> float:
    """Return the WCAG contrast ratio of two colors, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _readable(ink: Color, papers: list[Color]) -> Color:
    """Return `ink`, blended toward white or black until it is legible on every background."""
    pole = papers[0].get_contrast_text(1.0)
    shades = (ink.blend(pole, step / 20) for step in range(20))
    return next((s for s in shades if all(contrast(s, p) >= LEAST_CONTRAST for p in papers)), pole)


def _derive_colors(theme: Theme) -> dict[str, str]:
    """Return colors for our styles, derived from a theme that does not define them."""
    own = theme.to_color_system().generate()
    paper, ink, primary, secondary, accent, warning, error, success = (
        Color.parse(own[name])
        for name in (
            *("background", "foreground", "primary", "secondary"),
            *("accent", "warning", "error", "success"),
        )
    )
    papers = {
        "paper": paper,
        "band": paper.blend(ink, 0.09),
        "form": paper.blend(ink, 0.05),
        "turn-row": paper.blend(warning, 0.14),
        "selected-row": paper.blend(ink, 0.12),
    }
    # Most themes repeat a color among their own, and sides must differ: they keep ours.
    ours = _DARK if theme.dark else _LIGHT
    inks = {
        "ink": ink,
        "quiet": ink.blend(paper, 0.4),
        "key": primary,
        "turn": warning,
        "physical": error,
        "stun": secondary,
        "caution": warning,
        "magic": accent,
        "good": success,
        **{side: Color.parse(ours[side]) for side in SIDES},
    }
    colors = papers | {name: _readable(c, [*papers.values()]) for name, c in inks.items()}
    return {name: color.hex6 for name, color in colors.items()} | {
        "frame": paper.blend(ink, 0.35).hex6
    }


def variables(theme: Theme) -> dict[str, str]:
    """Return our colors in this theme, by their names in the style sheet."""
    if theme.ansi:
        plain = dict.fromkeys((*INKS, *PAPERS), "ansi_default")
        return plain | {"frame": "ansi_bright_black", "key": "ansi_blue"}
    return theme.variables if theme in THEMES else _derive_colors(theme)


def palette(theme: Theme) -> dict[str, str]:
    """Return the Rich style string of each of our styles in this theme."""
    if theme.ansi:
        return ANSI_DARK if theme.dark else ANSI_LIGHT
    colors = variables(theme)
    return {name: colors[name] for name in INKS} | {
        "cursor": f"reverse {colors['key']}",
        "title": f"bold {colors['key']}",
        "key": f"bold {colors['key']}",
        "turn": f"bold reverse {colors['turn']}",
        "danger": f"bold {colors['physical']}",
        "turn-row": f"on {colors['turn-row']}",
        "selected-row": f"on {colors['selected-row']}",
    }
