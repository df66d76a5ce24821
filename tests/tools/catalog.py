"""Bring the French catalog up to date with the source, and compile it.

python -m tests.tools.catalog
"""

import ast
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

import sr54
import tui
from sr54.phones.web.rendering import TEMPLATES
from sr54.words.events import EVENTS, EVENTS_WITHOUT_SERVICE
from sr54.words.grimoire import GRIMOIRE_TEXT
from sr54.words.i18n import LOCALES
from sr54.words.refusals import PROBLEMS, REFUSALS, WARNINGS
from sr54.words.rules import RULES
from sr54.words.terms import TERMS

SOURCES = [Path(package.__file__).parent for package in (sr54, tui)]
PO = LOCALES / "fr/LC_MESSAGES/sr54.po"
MO = PO.with_suffix(".mo")

# What click itself says when it shows help or refuses arguments
CLICK = (
    "Usage:", "Options", "Commands", "Show this message and exit.", "Error: {message}",
    "Try '{command} {option}' for help.", "Missing argument", "No such option {name!r}.",
    "Invalid value for {param_hint}: {message}", "{value} is not in the range {range}.",
    "{value!r} is not a valid {number_type}.",
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
)  # fmt: skip


def _marked(path):
    """Read from the syntax tree, since Babel's extractor misses calls inside f-strings."""
    calls = [n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = [arg.value for arg in call.args if isinstance(arg, ast.Constant)]
        match getattr(call.func, "id", None), texts:
            case "_" | "N_", [message]:
                yield None, message
            case "ngettext", [singular, plural]:
                yield None, (singular, plural)
            case "pgettext", [context, message]:
                yield context, message


def _marked_in_template(path):
    for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
        texts = [arg.value for arg in call.args if isinstance(arg, nodes.Const)]
        match getattr(call.node, "name", None), texts:
            case "_", [message]:
                yield None, message
            case "pgettext", [context, message]:
                yield context, message


def messages():
    """Every (context, message) that the product can ask for."""
    for context, table in TERMS.items():
        yield from ((context, text) for text in table.values())
    yield from (("effect", text) for _, text in GRIMOIRE_TEXT.values())
    for table in (EVENTS, EVENTS_WITHOUT_SERVICE, WARNINGS, REFUSALS, PROBLEMS):
        yield from ((None, s if isinstance(s, str) else s[1:]) for s in table.values())
    yield from ((None, text) for texts in RULES.values() for text in texts)
    for path in sorted(path for source in SOURCES for path in source.rglob("*.py")):
        yield from _marked(path)
    for path in sorted(TEMPLATES.iterdir()):
        yield from _marked_in_template(path)
    yield from ((None, message) for message in CLICK)


def french():
    with PO.open("rb") as stream:
        return read_po(stream)


def compiled(catalog):
    stream = BytesIO()
    write_mo(stream, catalog)
    return stream.getvalue()


def main():
    old, template = french(), Catalog()
    for context, message in messages():
        template.add(message, context=context)
    old.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in old:
        message.flags.clear()
    with PO.open("wb") as stream:
        write_po(stream, old, width=100, no_location=True, ignore_obsolete=True)
    MO.write_bytes(compiled(french()))
    missing = [m for m in old if m.id and not all(m.string if m.pluralizable else [m.string])]
    print(f"{len(missing)} messages to translate in {PO.name}")


if __name__ == "__main__":
    main()
