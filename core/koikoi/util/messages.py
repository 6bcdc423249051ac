"""Messages as data, which become text at the edge, for one reader.

A message is a whole sentence with named arguments. It is also a `str` that holds its English, so
the library's results and exceptions need no second field. Any operation of `str` on one gives plain
English, and loses the other languages: put it inside another message instead.

>>> said = msg("{who} took {n} card.", "{who} took {n} cards.", who="Aki", n=2)
>>> said == "Aki took 2 cards."
True

`render(said, "ko")` gives it in Korean.
"""

import copy
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, fields, is_dataclass
from functools import lru_cache, partial
from string import Formatter
from typing import Any, TypeVar

from koikoi.util import japanese, korean
from koikoi.util.languages import ENGLISH, catalogue, languages, primary_code

T = TypeVar("T")
# What an author may give wherever people will read it: plain text, or a mapping by language
Wording = str | Mapping[str, str]
# For a language whose words change with what precedes them, the function that makes them agree
_GRAMMARS = {"ja": japanese.agree, "ko": korean.agree}


class _Writer:
    """Collects one text in one language, as spans of words. Some stand for a thing, like a card."""

    def __init__(self, lang: str, is_plain: bool = False) -> None:
        self.lang = lang
        self.is_plain = is_plain
        self.spans: list[dict[str, str]] = [{"text": ""}]
        self.starts_sentence = False
        self._agree = _GRAMMARS.get(lang)

    def own_words(self, words: str) -> None:
        """Add words of a message. Unlike a user's, they follow the language's grammar."""
        if self._agree and "(" in words:
            last = next((span for span in reversed(self.spans) if span["text"]), self.spans[0])
            last["text"], words = self._agree(last["text"], words)
        self.add(words[:1].upper() + words[1:] if self.starts_sentence else words)

    def add(self, text: str) -> None:
        if isinstance(text, Text):
            text.write(self)
        elif text:
            self.spans[-1]["text"] += text
            self.starts_sentence = False


class Text(str):
    """Text that can be given in any language. As a `str`, it is the English."""

    def write(self, writer: _Writer) -> None:
        raise NotImplementedError


class Message(Text):
    """A template with its arguments. See `msg`."""

    template: str
    plural: str
    context: str
    arguments: dict[str, Any]

    def write(self, writer: _Writer) -> None:
        for words, name, spec in _parts(self._template_in(writer.lang)):
            writer.own_words(words)
            if name:
                writer.add(_argument(self.arguments, name, spec))

    def _template_in(self, lang: str) -> str:
        if isinstance(self.template, Translated):
            return self.template.pick(lang)
        found, context = catalogue(lang), self.context
        if self.plural:
            forms = self.template, self.plural, _plural_count(self.arguments)
            return found.npgettext(context, *forms) if context else found.ngettext(*forms)
        return found.pgettext(context, self.template) if context else found.gettext(self.template)


class Translated(Text):
    """An author's own text, such as a yaku's name. See `translated` and `catalogued`."""

    by_language: Mapping[str, str]
    context: str

    def pick(self, lang: str) -> str:
        if self.context:
            return catalogue(lang).pgettext(self.context, str(self))
        # The English may itself be a message, or a bundled text that the catalogues translate.
        return render(self.by_language.get(lang) or self.by_language.get(ENGLISH, str(self)), lang)

    def write(self, writer: _Writer) -> None:
        writer.add(self.pick(writer.lang))


class _ByReader(Text):
    texts: Mapping[str, str]

    def write(self, writer: _Writer) -> None:
        writer.add(self.texts[writer.lang])


class _Joined(Text):
    parts: tuple[str, ...]

    def write(self, writer: _Writer) -> None:
        for part in self.parts:
            writer.add(part)


class _Capitalised(Text):
    inner: str

    def write(self, writer: _Writer) -> None:
        writer.starts_sentence = True
        writer.add(self.inner)


class _Tagged(Text):
    inner: str
    caption: str
    tags: dict[str, str]

    def write(self, writer: _Writer) -> None:
        writer.spans.append({"text": "", **self.tags})
        plain = str(self) if writer.lang == ENGLISH else self.inner
        writer.add(plain if writer.is_plain else self.caption)
        writer.spans.append({"text": ""})


_Kind = TypeVar("_Kind", bound=Text)


def _made(kind: type[_Kind], english: str, **attributes: object) -> _Kind:
    text = kind(english)
    text.__dict__ = attributes
    return text


def msg(template: Wording, plural: str = "", /, *, context: str = "", **arguments: Any) -> Message:
    """A sentence or a label, for each reader to see in their own language.

    The template is English for the catalogues to translate, or else a mapping by language. It has
    the placeholders of `str.format`, by name. `{Who}` is the argument `who` at the start of a
    sentence. With `plural`, the argument `n` chooses the form. `context` tells apart two uses of
    the same English.

    An argument is a number, text, another message, a card, one of koikoi's errors, or a list or a
    set of those, which is joined with "and".
    """
    template = translated(template)
    for name, value in arguments.items():
        if isinstance(value, list | tuple | Set):
            arguments[name] = all_of(value)
        elif not isinstance(value, str | int | float):
            arguments[name] = as_text(value)
    chosen = plural if plural and _plural_count(arguments) != 1 else template
    english = "".join(
        [
            words + _argument(arguments, name, spec) if name else words
            for words, name, spec in _parts(chosen)
        ]
    )
    return _made(
        Message, english, template=template, plural=plural, context=context, arguments=arguments
    )


def as_text(value: object) -> str:
    """A value as `str` would give it, but as a message where it has one, as a card or error has."""
    return value if isinstance(value, str) else getattr(value, "_as_text", value.__str__)()


def _plural_count(arguments: Mapping[str, Any]) -> int:
    count = abs(arguments["n"])
    return int(count) if count == int(count) else 2  # a fraction takes the plural


@lru_cache(maxsize=8192)
def _parts(template: str) -> tuple[tuple[str, str, str], ...]:
    """Each run of words in a template, with the name and the format of the placeholder after it."""
    parsed = Formatter().parse(template)
    return tuple((words, name or "", spec or "") for words, name, spec, _ in parsed)


def _argument(arguments: Mapping[str, Any], name: str, spec: str) -> str:
    value = arguments[name.lower()]
    if not isinstance(value, str):
        return format(value, spec)
    return capitalised(value) if name[0].isupper() else value


def translated(text: Wording) -> str:
    """An author's text, which is plain or a mapping by language.

    A reader with no entry gets the English, or else the first.
    """
    if isinstance(text, str):
        return text
    if not all(isinstance(part, str) for entry in text.items() for part in entry):
        raise TypeError(f'{text!r:.200} must map languages to text, as in {{"en": "a sweep"}}')
    by_language = {primary_code(tag): words for tag, words in text.items() if words}
    english = by_language.get(ENGLISH) or next(iter(by_language.values()), "")
    return _made(Translated, english, by_language=by_language, context="")


def catalogued(text: str, context: str) -> str:
    """Text from a bundled data file, which the catalogues translate. Any other stays as it is."""
    if isinstance(text, Text) or not text:
        return text
    return _made(Translated, text, by_language={}, context=context)


def by_reader(texts: Mapping[str, str]) -> Text:
    """A text for each of `languages()`, where readers are told different things, or nothing."""
    return _made(_ByReader, texts[ENGLISH], texts=texts)


def capitalised(text: str) -> str:
    """A phrase at the start of a sentence. A user's own text keeps its case."""
    if not isinstance(text, Text):
        return text
    writer = _Writer(ENGLISH)
    writer.starts_sentence = True
    writer.add(text)
    initial = "".join(span["text"] for span in writer.spans)[:1]
    return _made(_Capitalised, initial + text[1:], inner=text)


def tagged(text: str, english: str = "", caption: str = "", **tags: str) -> Text:
    """Words that stand for a thing, as in `card="moon"`. They make a span of their own.

    `english` replaces them in plain English, which names some things by their ids. `caption`
    replaces them on a page, which has the thing's picture.
    """
    return _made(_Tagged, english or text, inner=text, caption=caption or text, tags=tags)


def code(text: object) -> Message:
    """Something to type, which is the same in every language: a key, an id, a flag or a path."""
    # Translators: Keep this as it is. It stands for a key, an id or a command.
    return msg("{text}", context="code", text=str(text))


def verbatim(value: object) -> Text:
    """A value's own message if it has one. Any other text, such as Python's, is given as `code`."""
    text = as_text(value)
    return text if isinstance(text, Text) else code(text)


def joined(items: Iterable[object], between: str = "", last: str | None = None) -> Text:
    """Items one after another. Separators that hold words or punctuation should be messages."""
    parts = [part for item in items for part in (between, as_text(item))][1:]
    if last is not None and len(parts) > 1:
        parts[-2] = last
    return _made(_Joined, "".join(parts), parts=tuple(parts))


_COMMA = msg(", ", context="between the items of a list")
_AND = msg(" and ", context="between two items"), msg(" and ", context="before the last of many")
_OR = msg(" or ", context="between two items"), msg(" or ", context="before the last of many")
# A translation cannot be empty, so this one has placeholders around the space that it may lack.
_SPACE = msg("{first} {second}", context="between two sentences", first="", second="")


def listed(items: Iterable[object]) -> Text:
    """`a, b, c`"""
    return joined(items, _COMMA)


def all_of(items: Iterable[object]) -> Text:
    """`a, b and c`"""
    kept = list(items)
    return joined(kept, _COMMA, _AND[len(kept) > 2])


def any_of(items: Iterable[object]) -> Text:
    """`a, b or c`"""
    kept = list(items)
    return joined(kept, _COMMA, _OR[len(kept) > 2])


def clauses(statements: Iterable[str]) -> Text:
    """`a is 1, b is 2 and c is 3`, where each is a sentence that lacks only its full stop."""
    comma = msg(", ", context="between statements that are whole sentences")
    last = msg(" and ", context="between statements that are whole sentences")
    return joined(statements, comma, last)


def paragraph(*sentences: str) -> Text:
    """Whole sentences one after another. Empty ones are left out."""
    return joined(filter(None, sentences), _SPACE)


def substituted(text: str, change: Callable[[str], str | None]) -> str:
    """A text with its arguments, at any depth, replaced by what `change` gives, unless it is None.

    The sentences around them stay whole, in every language.
    """

    def within(part: Any) -> Any:
        return substituted(part, change) if isinstance(part, str) else part

    if (replacement := change(text)) is not None:
        return replacement
    match text:
        case Message(template=template, plural=plural, context=context):
            again = partial(msg, template, plural, context=context)
            return again(**{name: within(value) for name, value in text.arguments.items()})
        case Translated(context=""):
            return translated({lang: within(own) for lang, own in text.by_language.items()})
        case _ByReader():
            return by_reader({lang: within(own) for lang, own in text.texts.items()})
        case _Joined():
            return joined(map(within, text.parts))
        case _Capitalised():
            return capitalised(within(text.inner))
        case _Tagged() if (inner := within(text.inner)) != text.inner:
            return inner  # type: ignore[no-any-return]
    return text


def spans(text: str, lang: str, is_plain: bool = False) -> list[dict[str, str]]:
    """A text for one reader, in pieces. Each has its `text`, and any tags that `tagged` gave it.

    With `is_plain` the pieces add up to what `render` gives, so English has ids.
    """
    writer = _Writer(lang, is_plain)
    writer.add(text)
    return [span for span in writer.spans if span["text"]]


def render(text: str, lang: str) -> str:
    """A text for one reader."""
    if lang == ENGLISH or not isinstance(text, Text):
        return str(text)
    return "".join([span["text"] for span in spans(text, lang, is_plain=True)])


# Translators: Not the word for English, but your own language's name for itself.
_OWN_NAME = msg("English", context="this language, in the language switch")


def language_names() -> dict[str, str]:
    """Each language under its own name, by code."""
    return {lang: render(_OWN_NAME, lang) for lang in languages()}


@dataclass(frozen=True)
class AsSpans:
    """In a document for a page, a text to be sent as its `spans`."""

    text: str


def localized(value: T, lang: str) -> T:
    """A copy of plain data or of a dataclass, with every text in it rendered for one reader."""
    return _localized(value, lang)  # type: ignore[no-any-return]


def _localized(value: Any, lang: str) -> Any:
    if isinstance(value, str):
        return render(value, lang)
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, dict):
        return {_localized(key, lang): _localized(item, lang) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)([_localized(item, lang) for item in value])
    if isinstance(value, AsSpans):
        return spans(value.text, lang)
    if is_dataclass(value) and not isinstance(value, type) and hasattr(value, "__dict__"):
        twin = copy.copy(value)
        if twin is not value:  # one that refuses to be copied is shared, and must not change
            for field in fields(twin):
                vars(twin)[field.name] = _localized(getattr(twin, field.name), lang)
        return twin
    return value
