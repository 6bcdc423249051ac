"""Bring the catalogues up to date with the source, and compile them.

Run it after changing a message, and then translate those that it lists. Give it a language's code,
such as `fr`, to start a new catalogue.
"""

import ast
import json
import re
import sys
from pathlib import Path

import jinja2
import yaml
from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from koikoi.editor.controls.labels import help_of, plugin_title
from koikoi.loader.schema.validation import defaults
from koikoi.rules.plugin_code import rule_name, summary_in
from koikoi.rules.texts import texts_in, with_texts
from koikoi.util.build_catalogues import compile_folder

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "core" / "koikoi" / "catalogues"
TAG = "Translators:"
HEADER = """\
# koikoi's messages in this language. docs/languages.md explains the placeholders.
# The translations are model-written, and have not been checked by native players.
#"""
_STRING = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_STRINGS = rf"{_STRING}(?:\s*\+\s*{_STRING})*"
_SCRIPT_CALL = re.compile(
    rf"\bmsg(?:Nodes)?\(\s*({_STRINGS})(?:,\s*({_STRINGS}))?(?:,\s*\{{\s*context:\s*({_STRING}))?"
)


def from_python(source, path):
    # Babel's own extractors lose a message that is an argument of another.
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "msg":
            context = [word.value for word in node.keywords if word.arg == "context"]
            if not all(isinstance(part, ast.Constant) for part in (*node.args, *context)):
                raise ValueError(f"{path}:{node.lineno}: msg takes its text as a literal")
            yield node.lineno, [a.value for a in node.args], context[0].value if context else None


def from_plugin(source, path):
    """Its name, and the docstrings that a rule sheet or `koikoi plugins` may show."""
    name = path.parent.name if path.stem == "__init__" else path.stem
    for context, text in texts_in([plugin_title(name), rule_name(name.replace("_", "-"))]):
        yield 0, [text], context
    module = ast.parse(source)
    functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
    for node in (module, *functions):
        for context, text in texts_in(summary_in(ast.get_docstring(node) or "")):
            yield getattr(node, "lineno", 0), [text], context


def from_script(source, path):
    for call in _SCRIPT_CALL.finditer(source):
        *forms, context = (
            part and "".join(map(ast.literal_eval, re.findall(_STRING, part)))
            for part in call.groups()
        )
        yield source.count("\n", 0, call.start()) + 1, list(filter(None, forms)), context


def from_template(source, path):
    for node in jinja2.Environment().parse(source).find_all(jinja2.nodes.Call):
        if getattr(node.node, "name", "") == "msg":
            context = next((w.value.value for w in node.kwargs if w.key == "context"), None)
            yield node.lineno, [argument.value for argument in node.args], context


def from_variant(source, path):
    document = {"name": path.stem, **yaml.safe_load(source)}
    for key in ("game", "call"):
        document.setdefault(key, defaults()[key])
    for context, text in texts_in(with_texts(document)):
        yield 0, [text], context


def from_schema(source, path):
    """What the editor shows. The loader's hints quote the descriptions of required keys too."""
    root = json.loads(source)
    texts = [*root["x-sections"]]
    inline = [form for part in root["properties"].values() for form in part.get("anyOf", ())]
    for form in (root, *inline, *root["definitions"].values()):
        required = form.get("else", form).get("required", ())
        for key, part in form.get("properties", {}).items():
            # The control of a formula has the words of the key that holds it.
            if key != "formula":
                texts += [help_of(part), *part.get("x-choices", {}).values()]
                texts += [part.get(keyword) for keyword in ("x-label", "x-add", "x-item")]
                texts += [key in required and part["description"]]
    return ((0, [text], "schema") for text in texts if text)


SOURCES = {
    "core/koikoi/**/*.py": from_python,
    "plugins/**/*.py": from_python,
    "plugins/*/[a-z]*.py": from_plugin,
    "plugins/*/*/__init__.py": from_plugin,
    "core/koikoi/web/**/*.js": from_script,
    "core/koikoi/**/*.html": from_template,
    "variants/**/*.yaml": from_variant,
    "schemas/variant.schema.json": from_schema,
}


def comment_above(lines, number):
    """The comment for translators that ends just above a line, if there is one."""
    comment = []
    for line in reversed(lines[: max(number - 1, 0)]):
        if not (found := re.fullmatch(r"\s*(?:#|//|\{#) (.*?)(?: #\})?", line)):
            break
        comment.insert(0, found[1])
    return [text.strip()] if (text := " ".join(comment).partition(TAG)[2]) else []


def method_for(finder, path):
    """A finder as one of Babel's extraction methods."""

    def method(file, keywords, comment_tags, options):
        source = file.read().decode()
        lines = source.splitlines()
        for number, forms, context in sorted(finder(source, path), key=lambda found: found[0]):
            function = ("n" if len(forms) > 1 else "") + ("p" if context else "") + "gettext"
            texts = (context, *forms) if context else tuple(forms)
            yield number, function, texts, comment_above(lines, number)

    return method


def extracted():
    """A catalogue of every message in the source, with no translations."""
    template = Catalog()
    for pattern, finder in SOURCES.items():
        for path in sorted(ROOT.glob(pattern)):
            place = [(path.relative_to(ROOT).as_posix(), None)]
            with path.open("rb") as file:
                for _, text, comments, context in extract(method_for(finder, path), file):
                    message = template.add(
                        text, None, place, auto_comments=comments, context=context
                    )
                    message.flags.discard("python-format")  # a percent sign is only text here
    return template


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(catalogue, path):
    for message in catalogue:
        message.flags.discard("python-format")
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)


def new_catalogue(locale):
    return Catalog(
        locale,
        project="koikoi",
        version="1",
        header_comment=HEADER,
        msgid_bugs_address=" ",
        last_translator="model-written",
        language_team=" ",
        fuzzy=False,
    )


def main(*new_languages):
    template = extracted()
    for code in new_languages:
        if not (FOLDER / f"{code}.po").exists():
            write(new_catalogue(code), FOLDER / f"{code}.po")
    for path in sorted(FOLDER.glob("*.po")):
        catalogue = read(path)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue, path)
        for message in catalogue:
            if message.id and not all(message.string if message.pluralizable else [message.string]):
                print(f"{path.name} lacks {message.id!r}")
    compile_folder(FOLDER, FOLDER)


if __name__ == "__main__":
    main(*sys.argv[1:])
