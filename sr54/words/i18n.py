"""Holds the current language, and translates messages with gettext."""

import gettext
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unicodedata import normalize

DOMAIN = "sr54"
LOCALES = Path(__file__).with_name("locale")
LANGUAGES = ("en", "fr")

_DE = re.compile(r"\bde (?=\{(\w+)\})")
_AFTER_A_WORD = re.compile(r"(?<=[^\W\d] )\{(\w+)\}")
_VOWEL = re.compile("[aeiouæœ]", re.IGNORECASE)  # no H or Y: “de Hex”, “de Yann”

_language = "en"


@cache
def _catalog(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALES, [language], fallback=language == "en")


def language() -> str:
    return _language


def set_language(language: str) -> None:
    """Set the language of all later messages, for the whole process, without checking it."""
    global _language
    _language = language


def _windows_locale() -> str:
    """Return the language of Windows' own menus, such as “fr_FR”, or "" on any other system."""
    if sys.platform == "win32":
        from ctypes import windll
        from locale import windows_locale

        return windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def locale_language() -> str:
    """Return the supported language that the environment or Windows asks for, or "en"."""
    names = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"
    wanted = next(filter(None, map(os.environ.get, names)), "") or _windows_locale()
    for locale in wanted.split(":"):  # LANGUAGE is a list, the favorite first
        language = re.split("[_.@-]", locale)[0]
        if language in (*LANGUAGES, "C", "POSIX"):
            return "fr" if language == "fr" else "en"
    return "en"


@contextmanager
def other_language() -> Iterator[None]:
    """Switch to the other language for a block, so that pickers can match names in both."""
    current = _language
    set_language("fr" if current == "en" else "en")
    try:
        yield
    finally:
        set_language(current)


class Noun(str):
    """A name with a second form, `within`, that has the article French needs in a sentence.

    For example: “Au tour de l'Esprit du feu”.
    """

    within: str

    @classmethod
    def of(cls, alone: str, within: str) -> "Noun":
        """Return a name that reads `alone` by itself, and `within` inside a sentence."""
        noun = cls(alone)
        noun.within = within
        return noun


def within_a_sentence(text: str) -> str:
    """Return a name in the form that it takes inside a sentence."""
    return text.within if isinstance(text, Noun) else text


class _French(str):
    """A message whose “de {who}” becomes “d'Elsamilie” or “de l'Esprit” when it is filled in."""

    def format(self, *args: object, **values: object) -> str:
        """Fill in the message, giving a `Noun` its article after a word, and eliding “de”."""

        def with_article(found: re.Match[str]) -> str:
            if not isinstance(noun := values.get(found[1]), Noun):
                return found[0]
            values[f"the_{found[1]}"] = noun.within
            return f"{{the_{found[1]}}}"

        def elided(found: re.Match[str]) -> str:
            value = str(values.get(found[1], ""))
            return "d'" if _VOWEL.match(normalize("NFD", value)) else found[0]

        # Edit the message before the values go in, so that the user's text is never altered.
        text = _DE.sub(elided, _AFTER_A_WORD.sub(with_article, str(self)))
        return text.format(*args, **values)


def _with_french_grammar(text: str) -> str:
    """Wrap a French message so that `format` adds articles and elisions."""
    return _French(text) if _language == "fr" and " {" in text else text


def _(message: str) -> str:
    return _with_french_grammar(_catalog(_language).gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _with_french_grammar(_catalog(_language).ngettext(singular, plural, abs(count)))


def pgettext(context: str, message: str) -> str:
    return _with_french_grammar(_catalog(_language).pgettext(context, message))


def N_(message: str) -> str:
    """Mark a message that is translated later, where it is shown."""
    return message
