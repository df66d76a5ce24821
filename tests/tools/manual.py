"""Write the pages of the manual that follow from the code, and its pictures.

python -m tests.tools.manual
"""

import inspect
import os
import re
import tempfile
from pathlib import Path
from typing import get_args

from msgspec import inspect as types

from core.engine.resolving import AnyCommand
from core.model.armory import ARMORY
from core.model.encounter import Encounter
from core.model.grimoire import GRIMOIRE
from saves.timeline.amending import Amend
from saves.timeline.history import Redo, Undo
from sr54.words import i18n
from sr54.words.spells import spell_dv_text, spell_text, spell_traits
from sr54.words.terms import TERMS, term, word
from tests.sr54.notes.reading import prepared, written
from tests.tools import lessons
from tests.tui.gm import GM
from tui.actions import ACTIONS
from tui.screens.encounters import ENCOUNTER_ACTIONS

DOCS = Path(__file__).parents[2] / "docs"
LESSONS = lessons.sections((DOCS / "playing.md").read_text("utf-8"))
MADE = "<!-- Written by python -m tests.tools.manual -->"

SETTINGS = """## Settings

`settings.toml` in the [data folder](saves.md#where-things-are) is optional:

```toml
lang = "fr"     # --lang overrides it; without either, the locale decides
ascii = true
theme = "sr54-light"
mouse = false   # without it, the mouse is on except over SSH
phones_url = "https://table.example"   # where the phones reach a proxy

[keys]
next = "j"
summon = "S"        # out of its menu
magic_menu = "M"    # a menu takes its entries along
drop = "M x"
```

"Theme and mouse" in the palette writes those two, and opening the table writes `phones_url`.
Both leave the rest of the file as it is.

A key is one character, `f2` to `f12`, `ctrl+` a letter, `enter`, `tab`, `backspace`, `insert` or
`delete`. Your key overrides a default one, whose action then stays in the palette (`ctrl+p`).
A key that you give to two actions, or one that terminals cannot tell apart, is refused at start.
The keys inside [forms and the dice step](forms.md) are fixed.
"""


def table(*rows):
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([head, "|" + "---|" * len(rows[0]), *body]) + "\n"


def keys_page():
    parts = [
        "# Keys\n",
        "Two keys in a row open a menu and pick from it. The id is for remapping.\n",
    ]
    for title, actions in (ACTIONS | ENCOUNTER_ACTIONS).items():
        rows = [(" ".join(f"`{k}`" for k in a.keys.split()), a.label, f"`{a.id}`") for a in actions]
        heading = title if title in ACTIONS else "The list of encounters"
        parts += [f"## {heading}\n", table(("Keys", "Action", "Id"), *rows)]
    return [*parts, SETTINGS]


def spells_page():
    def row(spell):
        traits = ", ".join(filter(None, (spell.category.title(), spell_traits(spell))))
        dv = "" if spell.cantrip else spell_dv_text(spell).removeprefix("DV ")
        return term(spell.term), f"`{spell.id}`", traits, dv, spell_text(spell)

    intro = (
        "S is the spell's successes on a target. See also the [rulings](rules.md#the-grimoire).\n"
    )
    return [
        "# Spells\n",
        intro,
        table(("Spell", "Id", "Traits", "DV", "Effect"), *map(row, GRIMOIRE.values())),
    ]


def terms_page():
    def row(kind, id):
        with i18n.other_language():
            french = word(kind, id)
        return word(kind, id), french

    kinds = {"Attributes": "attribute", "Skills": "skill", "Weapons": "weapon"}
    kinds |= {"Qualities": "quality", "Metatypes": "metatype", "Spirits": "spirit_name"}
    parts = ["# Terms\n", "You can write these in your [notes](notes.md), in either language.\n"]
    for title, kind in kinds.items():
        ids = ARMORY if kind == "weapon" else TERMS[kind]
        parts += [f"## {title}\n", table(("English", "French"), *(row(kind, id) for id in ids))]
    return parts


def shape(kind, nested):
    """A type in a few words, where its field's name does not say enough."""
    match kind:
        case types.StructType(cls=cls) if cls is Encounter:
            return "a save's `state`"
        case types.UnionType(types=options) if len(options) > len(get_args(AnyCommand)):
            return "any command above but `undo` and `redo`"
        case types.StructType():
            nested.setdefault(kind.cls.__name__, kind)
            return (kind.tag and f"`{kind.tag}`") or kind.cls.__name__
        case types.LiteralType(values=values):
            return "/".join(map(str, values))
        case types.UnionType(types=options):
            return " or ".join(filter(None, (shape(option, nested) for option in options)))
        case types.VarTupleType(item_type=item):
            return f"list of {shape(item, nested)}".removesuffix(" of ")
        case types.DictType(value_type=value):
            return f"map to {shape(value, nested)}".removesuffix(" to ")
    return ""


def struct_row(title, kind, nested):
    def field(info):
        about = shape(info.type, nested)
        return (f"**{info.name}**" if info.required else info.name) + (
            f" ({about})" if about else ""
        )

    doc = kind.cls.__dict__.get("__doc__") or ""
    fields = sorted(kind.fields, key=lambda info: not info.required)
    return title, " ".join(inspect.cleandoc(doc).split()), ", ".join(map(field, fields))


def commands_page():
    nested = {}
    commands = types.multi_type_info([*get_args(AnyCommand), Undo, Redo, Amend])
    rows = [struct_row(f"`{kind.tag}`", kind, nested) for kind in commands]
    parts = {}
    while waiting := [name for name in nested if name not in parts]:
        for name in waiting:
            kind = nested[name]
            parts[name] = struct_row(f"`kind`: `{kind.tag}`" if kind.tag else name, kind, nested)
    return [
        "# Commands\n",
        "What [`sr54 apply`](command-line.md#apply) reads. Fields in bold are required.\n",
        table(("`do`", "Does", "Fields"), *rows),
        "## Their parts\n",
        table(("Part", "Notes", "Fields"), *parts.values()),
    ]


def screenshot(language, fireball):
    i18n.set_language(language)
    try:
        gm = lessons.demo_gm(7, (120, 38))
        return lessons.picture(gm.type(f"a p⏎ 1↑2⏎ nnnn c {fireball}⏎ b␣h␣g1⏎ 5↓1↓0↓1 →⏎ n ↑↑"))
    finally:
        i18n.set_language("en")


def notes_picture(language, readme):
    """The encounter that a README's notes make."""
    page = (DOCS.parent / readme).read_text("utf-8")
    [notes] = re.findall(r"````markdown\n(.*?)````", page, re.DOTALL)
    i18n.set_language(language)
    with tempfile.TemporaryDirectory() as folder:
        [file] = prepared(written(Path(folder), notes))
        picture = lessons.picture(GM(file, (80, 18)))
    i18n.set_language("en")
    return picture


def pages():
    """All but the tutorial's pictures, which come from playing it."""
    made = {"keys.md": keys_page(), "spells.md": spells_page(), "commands.md": commands_page()}
    made["terms.md"] = terms_page()
    return {name: "\n".join([MADE, *parts]) for name, parts in made.items()} | {
        "pictures/notes.svg": notes_picture("en", "README.md"),
        "pictures/notes.fr.svg": notes_picture("fr", "README.fr.md"),
        "pictures/screenshot.svg": screenshot("en", "f"),
        "pictures/screenshot.fr.svg": screenshot("fr", "boule"),
    }


def write(make, *arguments):
    """Each in an empty data folder, as in the tests."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["SR54_HOME"] = home
        for name, text in make(*arguments).items():
            (DOCS / name).write_text(text, "utf-8")


if __name__ == "__main__":
    os.environ["COLORTERM"] = "truecolor"
    os.environ.pop("NO_COLOR", None)
    write(pages)
    for section in LESSONS.values():
        write(lessons.play, section)
