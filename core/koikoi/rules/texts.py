"""The names and descriptions in a variant, made ready for readers of any language.

An author gives plain text, or a mapping by language. The bundled files are in plain English, and
the catalogues translate a text that stands unchanged at its own key. A saved game holds a copy of
its rules, so it is translated too, whichever release saved it.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from koikoi.util.languages import ENGLISH, languages, primary_code
from koikoi.util.messages import Text, catalogued, render, translated
from koikoi.util.text import fold

# PyYAML knows no subclass of `str`, and a program may well dump a variant's name or a diagnostic.
for _dumper in (yaml.SafeDumper, yaml.Dumper):
    _dumper.add_multi_representer(Text, lambda dumper, text: dumper.represent_str(str(text)))

_TOP_KEYS = ("description", "source", "game", "call")
_TABLES = ("yaku", "modifiers", "deal_checks")
_ROW_KEYS = ("name", "description")
# What people write for a language in place of its code. Other YAML parsers read `no` as false.
_OTHER_NAMES = {
    "en": "english eng us gb 英語 영어 英语 英文",
    "ja": "japanese jp jpn 日本語 일본어 日语 日文",
    "ko": "korean kr kor 韓国語 한국어 한글 韩语 韩文",
    "zh": "chinese cn chn chi zho 中国語 중국어 中文 汉语 简体中文",
    "no": "false",
}
_CODES = {name: code for code, names in _OTHER_NAMES.items() for name in names.split()}


def language_code(written: str) -> str | None:
    """The language that an author means by `JA`, `zh-Hans`, `kr` or `japanese`, if any."""
    tag = fold(written)
    code = _CODES.get(primary_code(tag), primary_code(tag))
    # A language, then any script and region
    is_tag = re.fullmatch(r"[^-]+(-[a-z]{4})?(-[a-z]{2}|-[0-9]{3})?", tag)
    return code if is_tag and re.fullmatch("[a-z]{2,3}", code) else None


def in_every_language(text: str) -> dict[str, str]:
    """A text for each of koikoi's languages, and for any other that its author gave."""
    own = getattr(text, "by_language", {})
    known = (*languages(), *own)
    return {lang: str(own[lang]) if lang in own else render(text, lang) for lang in known}


def as_written(text: str) -> str | dict[str, str]:
    """A text as the plain data that a file would have for it, with every language that it knows."""
    others = {lang: words for lang, words in in_every_language(text).items() if words != text}
    return {ENGLISH: str(text), **others} if others else str(text)


def name_in(rules: str | Mapping[str, Any]) -> str:
    """The name of a saved file's rules, which are a bundled name or an unchecked document."""
    if isinstance(rules, str):
        return rules
    texts = {key: rules[key] for key in ("name", "source") if is_text(rules.get(key))}
    name: str = with_texts(texts).get("name") or ""
    return name


def is_text(value: object) -> bool:
    """Whether a value is plain text, or a mapping of languages to text."""
    if not isinstance(value, Mapping):
        return isinstance(value, str)
    return all(language_code(str(lang)) and isinstance(value[lang], str) for lang in value)


def with_texts(rules: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of some rules, whole or not, in which each text knows its other languages."""
    ready = dict(rules) | {key: _text(rules[key], key) for key in _TOP_KEYS if rules.get(key)}
    if rules.get("name"):
        # A user's file may have a bundled one's name by chance, but not its source too.
        ready["name"] = _text(rules["name"], f"name of: {ready.get('source', '')}")
    if rules.get("notes"):
        ready["notes"] = [_text(note, "notes") for note in rules["notes"]]
    if described := rules.get("descriptions"):
        ready["descriptions"] = {key: _text(words, key) for key, words in described.items()}
    for table in filter(rules.get, _TABLES):
        ready[table] = {
            row_id: _row(row, f"{table}.{row_id}") if isinstance(row, Mapping) else row
            for row_id, row in rules[table].items()
        }
    return ready


def _row(row: Mapping[str, Any], place: str) -> dict[str, Any]:
    return dict(row) | {key: _text(row[key], f"{place}.{key}") for key in _ROW_KEYS if row.get(key)}


def _text(written: str | Mapping[str, str], context: str) -> str:
    if isinstance(written, str):
        return catalogued(written, context)
    return translated(
        {lang: catalogued(w, context) if lang == ENGLISH else w for lang, w in written.items()}
    )


def texts_in(value: object) -> Iterator[tuple[str, str]]:
    """The context and the English of each text in what `with_texts` gave, for the catalogues."""
    if context := getattr(value, "context", ""):
        yield context, str(value)
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
