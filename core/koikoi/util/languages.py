"""The languages that koikoi speaks, and the choice of one for a reader.

Each but English is a gettext catalogue in `catalogues/`, which is compiled at install time.
"""

import gettext
import locale
import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

ENGLISH = "en"
# Tests name a folder of their own, which adds a pseudo-language.
CATALOGUES = Path(os.environ.get("KOIKOI_CATALOGUES") or Path(__file__).parents[1] / "catalogues")


@cache
def languages() -> tuple[str, ...]:
    """The code of each language, with English first."""
    return ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.mo"))


@cache
def catalogue(lang: str) -> gettext.NullTranslations:
    """The translations for one of `languages()`."""
    if lang == ENGLISH:
        return gettext.NullTranslations()
    with (CATALOGUES / f"{lang}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def language_tag(lang: str) -> str:
    """What HTML's `lang` should be. For Chinese it names the script, which decides the font."""
    return catalogue(lang).info().get("language", lang).replace("_", "-")


def primary_code(tag: str) -> str:
    """The language of a tag or a locale: `zh-Hans` and `zh_CN.UTF-8` both give `zh`."""
    return re.split(r"[-_.@;]", tag.strip().lower())[0]


def best_language(wanted: Iterable[str]) -> str:
    """The first of a reader's tags or locales that koikoi speaks, or else English."""
    return next((code for code in map(primary_code, wanted) if code in languages()), ENGLISH)


def locale_language() -> str:
    """The language that this process's locale asks for, by gettext's order of variables."""
    named = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if named in ("C", "POSIX"):  # how a script asks for English, whatever LANGUAGE says
        return ENGLISH
    if wanted := os.environ.get("LANGUAGE") or named:
        return best_language(wanted.split(":"))
    if sys.platform == "win32":
        from ctypes import windll

        code = windll.kernel32.GetUserDefaultUILanguage()
        return best_language([locale.windows_locale.get(code, ENGLISH)])
    return ENGLISH
